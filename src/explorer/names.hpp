#pragma once

#include <string>
#include <string_view>

#include "explorer/database.hpp"

namespace lasker::explorer {

// Turns a name into its words, in lower case and without accents, between spaces: "Réti, R." gives "reti r".
class NameFolder {
public:
    NameFolder();
    std::string fold(std::string_view name);

private:
    Database database_;
    Statement words_;
};

enum class NameFit { none, beginning, whole };

// Of two folded names. Each word that is asked for must be another word of the name, in any order. It may also be the
// beginning of one; and on either side an initial stands for a word, as long as something more than initials agrees.
NameFit fit_of(std::string_view asked, std::string_view name);

}  // namespace lasker::explorer
