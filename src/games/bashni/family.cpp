#include "games/bashni/family.hpp"

#include "games/typed_state.hpp"

namespace lasker::bashni {

std::unique_ptr<GameState> Family::open(const GameSpec& spec, std::string_view /*position*/) {
    if (!spec.rules.empty() ||
        (!spec.board.empty() && read_board_size(spec.board) != BoardSize{board_size, board_size}))
        throw InputError("Bashni has no other board or rules");
    return std::make_unique<TypedState<BashniNotation>>(BashniNotation());
}

}  // namespace lasker::bashni
