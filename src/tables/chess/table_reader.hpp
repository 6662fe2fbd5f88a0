#pragma once

#include "tables/chess/table.hpp"
#include "tables/coding/misfit.hpp"

namespace lasker::chess {

// White's wins among the black king's squares.
struct Wins {
    Bitboard won = 0;
    Bitboard clean = 0;  // of those, the ones that are not cursed

    Bitboard cursed() const { return won & ~clean; }
};

// Where some of White's moves, which give the first wins, show the result of the position, which has the second.
inline Bitboard decided_by(const Wins& moves, const Wins& position) {
    return moves.clean | (moves.won & position.cursed());
}
// The depth of a win by a move that restarts the count.
inline u16 restart_depth(const Wins& position, int square) {
    return position.clean & bit(square) ? 1 : fifty_move_plies + 1;
}
// For a square without a win in a small table's word. White takes the least depth after its moves, and Black the
// greatest.
inline u16 no_depth(Side to_move) { return to_move == Side::black ? 0xffff : 0; }

// A word of a table. The bits of illegal positions mean nothing. Depths are as metric.hpp says.
struct StoredWord {
    Bitboard won = 0;
    Bitboard cursed = 0;       // of those, the ones deeper than cursed_after(the metric)
    Bitboard listed = 0;       // the squares that have a byte, among them all that are won
    const u8* low = nullptr;   // null if depths were not asked for
    const u8* high = nullptr;  // may be null if they would all be 0

    int depth(int square) const {
        const int place = count_bits(listed & (bit(square) - 1));
        return low[place] | (high ? high[place] << 8 : 0);
    }
};

// One thread's way into any tables. A word stays valid until the next call.
//
// A small table leaves out what a move or two will tell, so reading it also plays those moves: table_moves.cpp.
class TableReader {
public:
    // It keeps up to `kept` blocks at hand, a power of two, beyond what the cache holds. With kept_for_bulk or more it
    // expects to be asked for neighbouring words, and unpacks them together.
    static constexpr std::size_t kept_for_bulk = 64;
    TableReader(BlockCache& cache, std::size_t kept)
        : cache_(cache), kept_count_(kept), is_for_bulk_(kept >= kept_for_bulk) {}
    // For positions that lie far apart, each with those that a move or two lead to.
    static TableReader for_samples(BlockCache& cache) {
        TableReader reader(cache, 512);
        reader.is_for_bulk_ = false;
        return reader;
    }

    [[gnu::always_inline]] StoredWord word(const Table& table, u64 stage, u64 slice, u64 word, Side to_move,
                                           bool with_depths) {
        if (table.small) return small_word(table, table.word_number(stage, slice, word), to_move, with_depths);
        const u64 number = table.first_block(stage, slice, word) + 2 * index_of(to_move);
        const Wins wins = word_in_run(results(table, number, word), word);
        const auto [low, high] = with_depths && wins.won ? find_depths(table, number, word) : DepthBytes{};
        return {wins.won, wins.cursed(), wins.won, low, high};
    }

    struct Found {
        StoredWord word;
        int symmetry;  // takes the men's squares to the word's
    };
    // Nothing if the table lacks the stage. It is quicker to name the `kings` that matter, which must be legal.
    std::optional<Found> find(const Table& table, const Men& men, const Material& material, Side to_move,
                              bool with_depths, Bitboard kings = all_squares) {
        const u64 stage = table.layout.has_pawns() ? stage_number(table, men) : 0;
        if (stage == table.stages.size()) return std::nullopt;
        const Place place = table.layout.locate(men, material, table.stages[stage]);
        if (!table.small)
            return Found{word(table, stage, place.slice, place.word, to_move, with_depths), place.symmetry};
        const Spot spot{table, men, material, table.word_number(stage, place.slice, place.word), place.symmetry};
        return word_at(spot, to_move, with_depths, kings);
    }

    // The same for results alone, at those squares of the men as they stand.
    std::optional<Wins> find_wins(const Table& table, const Men& men, const Material& material, Side to_move,
                                  Bitboard kings) {
        const u64 stage = table.layout.has_pawns() ? stage_number(table, men) : 0;
        if (stage == table.stages.size()) return std::nullopt;
        return wins_in_stage(table, stage, men, material, to_move, kings);
    }

    // Some men, and the word of a table that holds them.
    struct Spot {
        const Table& table;
        const Men& men;
        const Material& material;
        u64 number;
        int symmetry = 0;
    };
    // The table must have their stage.
    Spot spot_of(const Table& table, const Men& men, const Material& material);
    // These answer for the legal squares `kings` alone.
    Found word_at(const Spot& spot, Side to_move, bool with_depths, Bitboard kings);
    Wins wins_at(const Spot& spot, Side to_move, Bitboard kings);
    // Those of some wins whose depths lie in that range, both ends included.
    Bitboard with_depths_between(const Spot& spot, Side to_move, Bitboard kings, std::pair<int, int> depths);
    // At a glance, and so too many: where Black to move may lose while White to move has no clean win.
    Bitboard zugzwang_suspects(const Spot& spot);
    // The wins that White to move has by a capture, added to those known.
    Wins add_white_captures(const Spot& spot, Bitboard kings, Wins known);
    // The same by a pawn's step that restarts the count of the table's metric.
    Wins add_white_pawn_steps(const Spot& spot, Bitboard kings, Wins known);
    // Of the wins against Black to move, those that no capture escapes.
    Wins without_black_captures(const Spot& spot, Wins wins);

private:
    struct Kept {
        u64 key = 0;
        std::string_view bytes;  // of the block, which saves a look at it
        BlockCache::Block block;
    };
    struct DepthBytes {
        const u8* low = nullptr;
        const u8* high = nullptr;
    };
    struct KnownStage {
        u64 table = 0;
        Bitboard white = 0, black = 0;
        u64 number = 0;
    };
    struct Derived {
        u64 key = 0;
        Wins wins;
        std::array<u8, 64> low, high;

        StoredWord word() const { return {wins.won, wins.cursed(), all_squares, low.data(), high.data()}; }
    };
    using Depths = std::array<u16, 64>;

    // A run is empty, or has a word for each place and perhaps as many more for the cursed wins.
    static Wins word_in_run(std::string_view run, u64 word) {
        constexpr std::size_t plane_bytes = block_words * sizeof(u64);
        if (run.empty()) return {};
        const char* const place = run.data() + word % block_words * sizeof(u64);
        const auto won = coding::load<Bitboard>(place);
        return {won, run.size() > plane_bytes ? won & ~coding::load<Bitboard>(place + plane_bytes) : won};
    }
    template <class Make>
    [[gnu::always_inline]] std::string_view block_at_hand(u64 key, const Make& make) {
        const auto place = std::size_t(key * 0x9e3779b97f4a7c15 >> 40) & (kept_count_ - 1);
        if (kept_.empty() || kept_[place].key != key) [[unlikely]]
            keep(place, key, std::cref(make));
        return kept_[place].bytes;
    }
    void keep(std::size_t place, u64 key, const std::function<std::string()>& make);
    Wins wins_in_stage(const Table& table, u64 stage, const Men& men, const Material& material, Side to_move,
                       Bitboard kings);
    u64 stage_number(const Table& table, const Men& men);

    // The plain form.
    std::string_view results(const Table& table, u64 number, u64 word) {
        return block_at_hand(BlockCache::key_of(*table.blocks, number),
                             [&] { return load_results(table, number, word); });
    }
    static std::string load_results(const Table& table, u64 number, u64 word);
    DepthBytes find_depths(const Table& table, u64 number, u64 word);

    // The small form.
    StoredWord small_word(const Table& table, u64 number, Side to_move, bool with_depths);
    bool reads_in_runs(const Table& table) const;
    Bitboard stored_bits(const Table& table, std::size_t stream, u64 number);
    Bitboard stored_bits(const Spot& spot, std::size_t stream);
    Wins small_wins(const Spot& spot, Side to_move, Bitboard kings);
    Wins settled_wins(const Table& table, u64 number, Side to_move);
    std::string settle_run(const Table& table, u64 run, Side to_move);
    StoredWord stored_depths(const Table& table, u64 number, Side to_move);
    std::string unpack_piece(const Table& table, u64 piece, Side to_move);

    // Its moves.
    Wins wins_below(const Table& upper, const Men& men, const Material& material, Side to_move, Bitboard kings);
    Wins without_en_passant(const Spot& after, int passed, Bitboard kings, Wins wins);
    void derive(const Spot& spot, Side to_move, Bitboard kings, Derived& derived);
    Depths depths_at(const Spot& spot, Side to_move);
    Depths best_after_quiet_moves(const Spot& spot, Side mover, Bitboard kings);

    BlockCache& cache_;
    std::size_t kept_count_;
    bool is_for_bulk_;
    std::vector<Kept> kept_;  // all three are made when first needed
    std::vector<Derived> derived_;
    std::vector<KnownStage> stages_;
    Derived lone_derived_;
};

}  // namespace lasker::chess
