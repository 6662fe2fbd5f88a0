// best_move GAME POSITION [TABLES]: the tables' move if they know the position, and otherwise the search's.

#include <iostream>
#include <lasker/lasker.hpp>

int main(int argc, char** argv) try {
    if (argc < 3) throw std::runtime_error("usage: best_move GAME POSITION [TABLES]");
    const lasker::lib::Game game(argv[1], argv[2]);
    if (game.legal_moves().empty()) throw std::runtime_error("the game is over");

    const auto known = lasker::lib::Tables(game, argc > 3 ? argv[3] : "").probe(game);
    if (known.best_move.empty())
        std::cout << lasker::lib::Searcher().search(game).line.front() << " by search\n";
    else
        std::cout << known.best_move << " from the tables\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
