#include "explorer/names.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace lasker::explorer {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr auto apostrophes = std::to_array<Spelling>({{"'", ""}, {"’", ""}});
// Unicode counts these as letters of their own, but people type them without the stroke.
constexpr auto plain_letters = std::to_array<Spelling>(
    {{"ø", "o"}, {"ł", "l"}, {"đ", "d"}, {"ı", "i"}, {"ß", "ss"}, {"æ", "ae"}, {"œ", "oe"}, {"ĳ", "ij"}, {"ё", "е"}});

std::string respelt(std::string text, std::span<const Spelling> spellings) {
    for (const auto& [from, to] : spellings)
        for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at))
            text.replace(at, from.size(), to);
    return text;
}

Statement prepare_tokenizer(const Database& database) {
    database.run("CREATE VIRTUAL TABLE words USING fts3tokenize(unicode61, 'remove_diacritics=2')");
    return database.prepare("SELECT token FROM words WHERE input = ?");
}

// In the alphabets that have them: a letter of three bytes may be a whole name.
bool is_initial(std::string_view word) { return word.size() == 1 || (word.size() == 2 && u8(word[0]) >= 0xc0); }

}  // namespace

NameFolder::NameFolder()
    : database_(":memory:", Database::Access::write, "reading a name"), words_(prepare_tokenizer(database_)) {}

std::string NameFolder::fold(std::string_view name) {
    std::vector<std::string> words;
    for (words_.with(respelt(std::string(name), apostrophes)); words_.step();) words.emplace_back(words_.text(0));
    return respelt(join(words), plain_letters);
}

NameFit fit_of(std::string_view asked, std::string_view name) {
    std::vector<std::string_view> wanted = split_words(asked);
    if (std::ranges::none_of(wanted, [&](std::string_view word) { return name.find(word) != std::string_view::npos; }))
        return NameFit::none;
    std::vector<std::string_view> left = split_words(name);
    const bool asks_initials = std::ranges::all_of(wanted, is_initial);

    // Takes each pair that agrees from both lists, and says whether a word that was asked for in full is among them.
    const auto pair_off = [&](auto agree) {
        bool has_full_word = false;
        for (std::string_view& word : wanted) {
            const auto other = std::ranges::find_if(left, [&](std::string_view own) { return agree(word, own); });
            if (other == left.end()) continue;
            has_full_word |= !is_initial(word);
            left.erase(other);
            word = {};
        }
        std::erase(wanted, std::string_view());
        return has_full_word;
    };
    const bool has_whole = pair_off(std::equal_to());
    const bool has_beginning = pair_off([](auto word, auto own) { return own.starts_with(word); });
    pair_off([](auto word, auto own) { return is_initial(own) && word.starts_with(own); });
    if (!wanted.empty() || !(has_whole || has_beginning || asks_initials)) return NameFit::none;
    return has_whole && !has_beginning ? NameFit::whole : NameFit::beginning;
}

}  // namespace lasker::explorer
