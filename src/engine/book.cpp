#include "engine/book.hpp"

#include "book/file.hpp"
#include "embedded/international_book.hpp"
#include "embedded/laska_book.hpp"

namespace lasker {
namespace {

template <std::string_view (*Bytes)()>
const Book* embedded_book() {
    static const Book book = read_book(Bytes(), "the built-in book");
    return &book;
}

}  // namespace

const Book* built_in_book(const GameSpec& game) {
    if (game == GameSpec{"laska"}) return embedded_book<embedded::laska_book>();
    return game == GameSpec{"international"} ? embedded_book<embedded::international_book>() : nullptr;
}

std::vector<BookMove> book_moves(const GameState& state, const Book* given) {
    const Book* const book = given ? given : built_in_book(state.info().spec);
    return book ? book->moves(state) : std::vector<BookMove>{};
}

}  // namespace lasker
