#include "tables/chess/table_reader.hpp"

#include "tables/chess/small_table.hpp"

namespace lasker::chess {
namespace {

constexpr std::size_t run_bytes = block_words * sizeof(u64);

// In the cache a block of depths has this in front.
struct DepthIndex {
    u32 count;
    std::array<u16, block_words> starts;
};

// In the cache a piece of a small table is one of these for each word, and then 64 low bytes for each word with a win,
// each followed by as many high ones if the piece needs any.
struct PieceEntry {
    Wins wins;
    u32 low, high;  // offsets; 0 for none
};

// What the cache holds of a small table.
enum class Unpacked { stored_run, settled_run, piece, derived_word };

u64 small_key(const Table& table, Unpacked what, std::size_t stream, u64 number) {
    return BlockCache::key_of(*table.blocks, (number * 4 + stream) * 4 + u64(what));
}

StoredWord without_depths(Wins wins) { return {wins.won, wins.cursed()}; }

// From a table's squares back to those of the men that the symmetry took there.
Wins seen_before(int symmetry, Wins stored, Bitboard kings) {
    if (!stored.won) return {};
    const int back = inverse_of(symmetry);
    const Bitboard won = map_squares(back, stored.won) & kings;
    return {won, stored.cursed() ? won & map_squares(back, stored.clean) : won};
}

}  // namespace

void TableReader::keep(std::size_t place, u64 key, const std::function<std::string()>& make) {
    BlockCache::Block block = cache_.get(key, make);
    kept_.resize(kept_count_);
    const std::string_view bytes = *block;
    kept_[place] = {key, bytes, std::move(block)};
}

u64 TableReader::stage_number(const Table& table, const Men& men) {
    const Bitboard white = men.of(Side::white, Kind::pawn);
    const Bitboard black = men.of(Side::black, Kind::pawn);
    const auto look_up = [&] {
        const Stage stage = Stage(white, black).canonical();
        const auto found = std::ranges::lower_bound(table.stages, stage);
        return u64(found != table.stages.end() && *found == stage ? found - table.stages.begin()
                                                                  : std::ssize(table.stages));
    };
    if (!is_for_bulk_) return look_up();
    if (stages_.empty()) stages_.resize(64);
    const u64 identity = table.blocks->identity();
    KnownStage& known = stages_[std::size_t(scale_to(scramble(white * 3 + black + identity), stages_.size()))];
    if (known.table != identity || known.white != white || known.black != black)
        known = {identity, white, black, look_up()};
    return known.number;
}

// A run that White does not win anywhere is stored as an empty block.
std::string TableReader::load_results(const Table& table, u64 number, u64 word) {
    std::string bytes = table.blocks->read(number);
    const auto size =
        std::size_t(std::min(block_words, table.layout.words() - word / block_words * block_words) * sizeof(u64));
    if (bytes.size() % size != 0 || bytes.size() > 2 * size) table.report_misfit(number);
    if (bytes.empty()) return bytes;
    if (bytes.size() > size) bytes.insert(size, run_bytes - size, '\0');
    bytes.resize(bytes.size() > size ? 2 * run_bytes : run_bytes);
    return bytes;
}

TableReader::DepthBytes TableReader::find_depths(const Table& table, u64 number, u64 word) {
    const std::string_view block = block_at_hand(BlockCache::key_of(*table.blocks, number + 1), [&] {
        const std::string_view run = results(table, number, word);
        DepthIndex index{};
        for (std::size_t place = 0; place < block_words; ++place) {
            index.starts[place] = u16(index.count);
            index.count += count_bits(word_in_run(run, place).won);
        }
        const std::string bytes = table.blocks->read(number + 1);
        if (bytes.size() != index.count && bytes.size() != 2 * std::size_t{index.count})
            table.report_misfit(number + 1);
        return std::string(record_of(index)).append(bytes);
    });
    const auto& index = *reinterpret_cast<const DepthIndex*>(block.data());
    const u8* const low = reinterpret_cast<const u8*>(&index + 1) + index.starts[word % block_words];
    return {low, block.size() > sizeof index + index.count ? low + index.count : nullptr};
}

// A run takes long to work out, so only if the cache will keep those of a few slices.
bool TableReader::reads_in_runs(const Table& table) const {
    return table.is_read_all_over && is_for_bulk_ && cache_.bytes() / 64 >= table.layout.words();
}

StoredWord TableReader::small_word(const Table& table, u64 number, Side to_move, bool with_depths) {
    if (with_depths && table.small->form().has_depths(to_move)) return stored_depths(table, number, to_move);
    if (!with_depths && reads_in_runs(table)) return without_depths(settled_wins(table, number, to_move));
    const u64 key = small_key(table, Unpacked::derived_word, index_of(to_move), number);
    if (with_depths && derived_.empty()) derived_.resize(std::min<std::size_t>(8 * kept_count_, 4096));
    Derived* const derived = with_depths ? &derived_[std::size_t(scale_to(scramble(key), derived_.size()))] : nullptr;
    if (!derived || derived->key != key) {
        const auto placed = table.placed(number);
        if (!placed) return {};
        const Spot spot{table, placed->men, placed->material, number};
        if (!derived) return without_depths(small_wins(spot, to_move, placed->men.legal(to_move)));
        derive(spot, to_move, placed->men.legal(to_move), *derived);
        derived->key = key;
    }
    return derived->word();
}

TableReader::Found TableReader::word_at(const Spot& spot, Side to_move, bool with_depths, Bitboard kings) {
    if (!spot.table.small) {
        const Table::Address address = spot.table.address_of(spot.number);
        return {word(spot.table, address.stage, address.slice, address.word, to_move, with_depths), spot.symmetry};
    }
    if (!with_depths && reads_in_runs(spot.table))
        return {without_depths(settled_wins(spot.table, spot.number, to_move)), spot.symmetry};
    if (with_depths && is_for_bulk_) return {small_word(spot.table, spot.number, to_move, true), spot.symmetry};
    if (kings == all_squares) kings = spot.men.legal(to_move);
    if (with_depths && !spot.table.small->form().has_depths(to_move)) {
        derive(spot, to_move, kings, lone_derived_);
        return {lone_derived_.word(), 0};
    }
    const Wins wins = small_wins(spot, to_move, kings);
    if (!with_depths || !wins.won) return {without_depths(wins), 0};
    return {stored_depths(spot.table, spot.number, to_move), spot.symmetry};
}

Wins TableReader::wins_at(const Spot& spot, Side to_move, Bitboard kings) {
    if (spot.table.small && !reads_in_runs(spot.table)) return small_wins(spot, to_move, kings);
    const StoredWord stored = word_at(spot, to_move, false, kings).word;
    return seen_before(spot.symmetry, {stored.won, stored.won & ~stored.cursed}, kings);
}

Wins TableReader::wins_in_stage(const Table& table, u64 stage, const Men& men, const Material& material, Side to_move,
                                Bitboard kings) {
    const auto [slice, word, symmetry] = table.layout.locate(men, material, table.stages[stage]);
    if (!table.small) {
        const u64 block = table.first_block(stage, slice, word) + 2 * index_of(to_move);
        return seen_before(symmetry, word_in_run(results(table, block, word), word), kings);
    }
    const u64 number = table.word_number(stage, slice, word);
    return reads_in_runs(table) ? seen_before(symmetry, settled_wins(table, number, to_move), kings)
                                : small_wins({table, men, material, number, symmetry}, to_move, kings);
}

Bitboard TableReader::with_depths_between(const Spot& spot, Side to_move, Bitboard kings, std::pair<int, int> depths) {
    const auto [stored, symmetry] = word_at(spot, to_move, true, kings);
    for (const int king : each_bit(kings))
        if (const int depth = stored.depth(map_square(symmetry, king)); depth < depths.first || depth > depths.second)
            kings ^= bit(king);
    return kings;
}

Bitboard TableReader::zugzwang_suspects(const Spot& spot) {
    assert(spot.symmetry == 0);
    const SmallTable* const small = spot.table.small.get();
    const Bitboard lost =
        small ? stored_bits(spot, won_stream(Side::black)) : word_at(spot, Side::black, false, all_squares).word.won;
    if (!lost) return 0;
    if (!small) {
        const StoredWord won = word_at(spot, Side::white, false, all_squares).word;
        return lost & (~won.won | won.cursed);
    }
    const Bitboard cursed = small->form().has_curses ? stored_bits(spot, cursed_stream(Side::white)) : 0;
    return lost & (~stored_bits(spot, won_stream(Side::white)) | cursed);
}

Bitboard TableReader::stored_bits(const Table& table, std::size_t stream, u64 number) {
    const SmallTable& small = *table.small;
    const u64 place = small.form().result_orders[stream].place_of(number);
    if (!is_for_bulk_ || table.is_read_here_and_there) return small.result_word(stream, place);
    const u64 run = place / block_words;
    // Along another man's axis, the next word that is asked for is in the next line. So those are put side by side.
    const bool crosswise = small.form().result_orders[stream].axis() > 0;
    const auto index = [](u64 word) {
        return word % coding::line_size * (block_words / coding::line_size) + word % block_words / coding::line_size;
    };
    const auto unpack = [&] {
        const auto words = small.result_run(stream, run);
        if (words == decltype(words){}) return std::string();
        if (!crosswise) return std::string(record_of(words));
        std::array<Bitboard, block_words> across;
        for (std::size_t word = 0; word < block_words; ++word) across[std::size_t(index(word))] = words[word];
        return std::string(record_of(across));
    };
    return word_in_run(block_at_hand(small_key(table, Unpacked::stored_run, stream, run), unpack),
                       crosswise ? index(place) : place)
        .won;
}

Bitboard TableReader::stored_bits(const Spot& spot, std::size_t stream) {
    const Bitboard bits = stored_bits(spot.table, stream, spot.number);
    return bits == 0 || bits == all_squares ? bits : map_squares(inverse_of(spot.symmetry), bits);
}

// With White to move, a bit that is set is true, and one that is clear holds unless a capture wins. With Black to move
// it is the other way round: one that is set holds unless a capture or a move of the king escapes.
Wins TableReader::small_wins(const Spot& spot, Side to_move, Bitboard kings) {
    const SmallForm& form = spot.table.small->form();
    const auto stored = [&](Bitboard won) {
        return Wins{won, won && form.has_curses ? won & ~stored_bits(spot, cursed_stream(to_move)) : won};
    };
    Bitboard won = stored_bits(spot, won_stream(to_move)) & kings;
    if (to_move == Side::white)
        return form.leans_on_captures ? add_white_captures(spot, kings, stored(won)) : stored(won);
    if (!won) return {};
    Wins wins = form.leans_on_captures ? without_black_captures(spot, {won, won}) : Wins{won, won};
    if (!wins.won) return {};
    const Bitboard targets = king_spread(wins.won) & spot.men.legal(Side::white);
    const Wins after = targets ? small_wins(spot, Side::white, targets) : Wins{};
    won = wins.won & ~king_spread(targets & ~after.won);
    return {won, stored(wins.clean & won & ~king_spread(after.cursed())).clean};
}

std::string TableReader::settle_run(const Table& table, u64 run, Side to_move) {
    std::array<std::array<Bitboard, block_words>, 2> planes{};
    Bitboard won = 0;
    Bitboard cursed = 0;
    table.each_placed(run * block_words, block_words, [&](const PlacedWord& placed) {
        const Wins wins =
            small_wins({table, placed.men, placed.material, placed.number}, to_move, placed.men.legal(to_move));
        won |= planes[0][placed.number % block_words] = wins.won;
        cursed |= planes[1][placed.number % block_words] = wins.cursed();
    });
    return std::string(record_of(planes).substr(0, cursed ? 2 * run_bytes : won ? run_bytes : 0));
}

Wins TableReader::settled_wins(const Table& table, u64 number, Side to_move) {
    const u64 run = number / block_words;
    return word_in_run(block_at_hand(small_key(table, Unpacked::settled_run, index_of(to_move), run),
                                     [&] { return settle_run(table, run, to_move); }),
                       number);
}

StoredWord TableReader::stored_depths(const Table& table, u64 number, Side to_move) {
    const DepthForm& form = *table.small->form().depths[index_of(to_move)];
    const u64 place = form.order.place_of(number);
    const u64 piece = place >> form.piece_bits;
    const std::string_view block = block_at_hand(small_key(table, Unpacked::piece, index_of(to_move), piece),
                                                 [&] { return unpack_piece(table, piece, to_move); });
    if (block.empty()) return {};
    const auto* const bytes = reinterpret_cast<const u8*>(block.data());
    const auto entry = coding::load<PieceEntry>(bytes + (place & (form.piece_words() - 1)) * sizeof(PieceEntry));
    return {entry.wins.won, entry.wins.cursed(), all_squares, entry.low ? bytes + entry.low : nullptr,
            entry.high ? bytes + entry.high : nullptr};
}

// The results say which squares have a depth in the file. Those without a win get the depth that no move would choose.
std::string TableReader::unpack_piece(const Table& table, u64 piece, Side to_move) {
    if (!is_for_bulk_) return TableReader(cache_, kept_for_bulk).unpack_piece(table, piece, to_move);
    const SmallForm& form = table.small->form();
    const DepthForm& depth_form = *form.depths[index_of(to_move)];
    const std::size_t count = depth_form.piece_words();
    std::vector<PieceEntry> entries(count);
    std::vector<coding::DepthWord> words(count);
    std::size_t with_wins = 0;
    for (std::size_t place = 0; place < count; ++place) {
        const u64 number = depth_form.order.word_at(piece * count + place);
        if (to_move == Side::black && !stored_bits(table, won_stream(to_move), number)) continue;
        const auto placed = table.placed(number);
        if (!placed) continue;
        const Spot spot{table, placed->men, placed->material, placed->number};
        const Wins wins = entries[place].wins = small_wins(spot, to_move, placed->men.legal(to_move));
        if (!wins.won) continue;
        ++with_wins;
        Bitboard at_once = 0;
        if (to_move == Side::white && form.leaves_out_restarts)
            at_once = decided_by(add_white_pawn_steps(spot, wins.won, add_white_captures(spot, wins.won, {})), wins);
        words[place].cared = wins.won & ~at_once;
        words[place].depths.fill(no_depth(to_move));
        for (const int square : each_bit(at_once)) words[place].depths[square] = restart_depth(wins, square);
    }
    if (with_wins == 0) return {};
    table.small->unpack_piece(to_move, piece, words);

    // Without high bytes, 255 stands for no depth.
    u16 deepest = 0;
    for (std::size_t place = 0; place < count; ++place)
        if (entries[place].wins.won)
            for (const u16 depth : words[place].depths) deepest = std::max(deepest, u16(depth + 1));
    const std::size_t planes = deepest > 255 ? 2 : 1;
    std::string block(count * sizeof(PieceEntry) + with_wins * planes * 64, '\0');
    auto offset = u32(count * sizeof(PieceEntry));
    for (std::size_t place = 0; place < count; ++place) {
        if (!entries[place].wins.won) continue;
        for (std::size_t plane = 0; plane < planes; ++plane, offset += 64) {
            std::array<u8, 64> bytes;
            for (std::size_t square = 0; square < 64; ++square)
                bytes[square] = u8(words[place].depths[square] >> 8 * plane);
            std::memcpy(&block[offset], bytes.data(), bytes.size());
            (plane == 0 ? entries[place].low : entries[place].high) = offset;
        }
    }
    std::memcpy(block.data(), entries.data(), count * sizeof(PieceEntry));
    return block;
}

}  // namespace lasker::chess
