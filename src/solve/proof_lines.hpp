#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/text.hpp"
#include "games/open.hpp"

namespace lasker {

// The lines of a proof that are not empty or comments, each as its first word and the rest.
class ProofLines {
public:
    explicit ProofLines(std::string_view text) : text_(text), line_end_(text.find('\n') == text.npos ? '\r' : '\n') {
        advance();
    }

    void advance() {
        for (line_ = {}; !text_.empty() && (line_.empty() || line_.starts_with('#')); ++number_) {
            const std::size_t end = std::min(text_.find(line_end_), text_.size() - 1) + 1;
            line_ = trim(text_.substr(0, end));
            text_.remove_prefix(end);
        }
    }
    bool at_end() const { return line_.empty() || line_.starts_with('#'); }
    u64 number() const { return std::max<u64>(number_, 1); }
    std::string_view word() const { return line_.empty() ? line_ : split_words(line_).front(); }
    std::string_view rest() const { return trim(line_.substr(word().size())); }
    bool begins(std::string_view keyword) const { return lower_case(word()) == keyword; }
    std::string words_after(std::string_view keyword) const {
        if (!begins(keyword)) throw InputError("a line that begins with '{}' should stand here", keyword);
        const auto words = split_words(rest());
        return join({words.begin(), words.end()});
    }
    // Whether this line is that, in any case and spacing.
    bool says(std::string_view signature) const {
        return begins("lasker") && "lasker " + lower_case(words_after("lasker")) == signature;
    }
    // Reads the lines `game` and `position`, which follow the signature.
    std::unique_ptr<GameState> read_position() {
        advance();
        auto state = open_game(read_spec(lower_case(words_after("game"))));
        advance();
        state->set_position(words_after("position"));
        advance();
        return state;
    }

private:
    std::string_view text_;
    char line_end_;
    std::string_view line_;
    u64 number_ = 0;
};

}  // namespace lasker
