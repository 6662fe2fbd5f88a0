#include "laska_records/proof/certificate.hpp"

#include <xxhash.h>

#include <atomic>
#include <map>
#include <mutex>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "games/laska/notation.hpp"
#include "games/typed_state.hpp"
#include "solve/proof_lines.hpp"

namespace lasker::certificate {
namespace {

using laska::Laska;
using laska::Position;
using laska::Tower;

constexpr std::size_t most_potentials = 16;
constexpr int kinds = 25;  // of what a square can hold
constexpr i32 greatest_number = 1 << 24;
constexpr int most_plies = 250;
constexpr int opening_plies = 8;

struct Fault {
    std::string text;
};

// One number for each potential.
using Amounts = std::array<i32, most_potentials>;

// Tells that a position cannot last so many plies without a promotion. Each move of a side lowers each potential by at
// least that side's fall, and no potential is ever negative, so it must hold enough for all the moves to come.
class Potentials {
public:
    // After the line `potential`: a row for each square, with a number for each kind.
    void read(ProofLines& lines) {
        if (count_ == most_potentials) throw InputError("a certificate has at most {} potentials", most_potentials);
        for (auto& of_square : numbers_) {
            lines.advance();
            const std::string row = fmt::format("{} {}", lines.word(), lines.rest());
            const auto words = split_words(row);
            if (words.size() != kinds) throw InputError("a potential has 25 rows of {} numbers", kinds);
            for (int kind = 0; kind < kinds; ++kind) {
                const i32 number = parse_number<i32>(words[kind]).value_or(-1);
                if (number < 0 || number > greatest_number)
                    throw InputError("{} is no number from 0 to {}", excerpt(words[kind]), greatest_number);
                of_square[kind][count_] = number;
            }
        }
        ++count_;
    }

    // What a step or a jump does to a potential depends only on the squares that it touches, so it is played with
    // nothing else on the board. A private's capture goes forwards, and so is a series of such jumps over different
    // towers: as none of them raises a potential, the whole lowers it by no less than its first.
    void measure_falls(const Laska& game) {
        for (Amounts& falls : falls_) falls.fill(greatest_number / 4);
        for (const Side side : {Side::white, Side::black})
            for (const int from : each_bit(game.geometry().squares))
                each_tower(laska::stones_a_side, laska::stones_a_side, [&](Tower mover) {
                    Position alone{};
                    alone.side = side;
                    alone.place(from, side, mover);
                    measure_moves(game, alone);
                    for (const int over : each_bit(game.geometry().squares)) {
                        if (std::abs(laska::file_of(over) - laska::file_of(from)) != 1 ||
                            std::abs(laska::rank_of(over) - laska::rank_of(from)) != 1)
                            continue;
                        each_tower(laska::stones_a_side - mover.prisoners(), laska::stones_a_side - mover.own(),
                                   [&](Tower victim) {
                                       Position both = alone;
                                       both.place(over, opponent(side), victim);
                                       if (game.is_forced(both)) measure_moves(game, both);
                                   });
                    }
                });
    }

    bool allow(const Position& position, int plies) const {
        const Amounts held = of(position);
        const Amounts& own = falls_[index_of(position.side)];
        const Amounts& other = falls_[index_of(opponent(position.side))];
        i32 short_of = 0;
        for (std::size_t lane = 0; lane < most_potentials; ++lane)
            short_of |= held[lane] < own[lane] * ((plies + 1) / 2) + other[lane] * (plies / 2);
        return short_of == 0;
    }

private:
    template <class Sink>
    static void each_tower(int most_own, int most_prisoners, Sink sink) {
        for (int own = 1; own <= most_own; ++own)
            for (int prisoners = 0; prisoners <= most_prisoners; ++prisoners) sink(Tower(own, prisoners, 0));
    }

    Amounts of(const Position& position) const {
        Amounts sums{};
        for (int square = 0; square < laska::square_count; ++square) {
            const Tower tower = position.towers[square];
            const int kind = 1 + 12 * int(position.owner(square)) + 4 * (std::min(tower.own(), 3) - 1) +
                             std::min(tower.prisoners(), 3);
            const Amounts& numbers = numbers_[square][tower.own() > 0 ? kind : 0];
            for (std::size_t lane = 0; lane < most_potentials; ++lane) sums[lane] += numbers[lane];
        }
        return sums;
    }

    void measure_moves(const Laska& game, const Position& position) {
        Laska::Moves moves;
        game.moves(position, moves);
        const Amounts before = of(position);
        Amounts& falls = falls_[index_of(position.side)];
        for (const laska::Move move : moves) {
            if (game.promotes(position, move)) continue;
            const Amounts after = of(game.play(position, move));
            for (std::size_t lane = 0; lane < most_potentials; ++lane) {
                if (after[lane] > before[lane]) throw Fault{fmt::format("a move can raise potential {}", lane + 1)};
                falls[lane] = std::min(falls[lane], before[lane] - after[lane]);
            }
        }
    }

    std::size_t count_ = 0;
    std::array<std::array<Amounts, kinds>, laska::square_count> numbers_{};
    std::array<Amounts, 2> falls_{};  // by side
};

// Positions that are known not to last so many plies, in full. It forgets when it is full.
class Failures {
public:
    explicit Failures(std::size_t bytes) : memory_(std::max(bytes, sizeof(Bucket))), buckets_(memory_.as<Bucket>()) {}

    std::size_t place_of(const Laska::Key& key) const {
        const std::size_t place = scale_to(XXH3_64bits(&key, sizeof key), buckets_.size());
        __builtin_prefetch(&buckets_[place]);
        return place;
    }
    bool has(std::size_t place, const Laska::Key& key, int plies) {
        const std::lock_guard lock(locks_[place % locks_.size()]);
        const Bucket& bucket = buckets_[place];
        for (std::size_t slot = 0; slot < slots; ++slot)
            if (bucket.keys[slot] == key && bucket.plies[slot] > 0 && bucket.plies[slot] <= plies) return true;
        return false;
    }
    // The newest takes the first slot, and pushes what was there over the shorter of the other two.
    void add(std::size_t place, const Laska::Key& key, int plies) {
        const std::lock_guard lock(locks_[place % locks_.size()]);
        Bucket& bucket = buckets_[place];
        const std::size_t lesser = bucket.plies[1] <= bucket.plies[2] ? 1 : 2;
        bucket.keys[lesser] = std::exchange(bucket.keys[0], key);
        bucket.plies[lesser] = std::exchange(bucket.plies[0], plies);
    }

private:
    static constexpr std::size_t slots = 3;
    struct alignas(64) Bucket {
        std::array<Laska::Key, slots> keys;
        std::array<int, slots> plies;
    };

    ZeroedMemory memory_;
    std::span<Bucket> buckets_;
    std::array<std::mutex, 256> locks_;
};

class LongerGameSearch {
public:
    LongerGameSearch(const Laska& game, const Potentials& potentials, std::size_t table_bytes, StopToken stop)
        : game_(game), potentials_(potentials), failures_(table_bytes), stop_(stop) {}

    // Whether so many plies, at least one, can be played without a promotion.
    bool lasts(const Position& position, int plies, u64& positions) {
        struct Child {
            Position position;
            Laska::Key key;
            std::size_t place;
        };
        stop_.throw_if_requested();
        MoveList<Child, 12> children;
        each_child(position, plies - 1, positions, [&](const Position& child) {
            const Laska::Key key = mirror_key(child);
            children.push_back({child, key, failures_.place_of(key)});
        });
        if (plies == 1) return !children.empty();
        for (const Child& child : children) {
            if (failures_.has(child.place, child.key, plies - 1)) continue;
            if (lasts(child.position, plies - 1, positions)) return true;
            failures_.add(child.place, child.key, plies - 1);
        }
        return false;
    }

    // The positions after `depth` plies, with one of each mirror pair, that might last for the rest.
    std::vector<Position> openings(const Position& root, int depth, int plies) const {
        std::vector<Position> open{root};
        u64 uncounted = 0;
        for (int ply = 1; ply <= depth; ++ply) {
            std::map<Laska::Key, Position> next;
            for (const Position& position : open)
                each_child(position, plies - ply, uncounted,
                           [&](const Position& child) { next.emplace(mirror_key(child), child); });
            open.clear();
            open.reserve(next.size());
            for (const auto& [key, position] : next) open.push_back(position);
        }
        return open;
    }

private:
    template <class Sink>
    void each_child(const Position& position, int plies_after, u64& positions, Sink sink) const {
        Laska::Moves moves;
        game_.moves(position, moves);
        positions += moves.size();
        for (const laska::Move move : moves) {
            if (game_.promotes(position, move)) continue;
            if (const Position child = game_.play(position, move); potentials_.allow(child, plies_after)) sink(child);
        }
    }

    Laska::Key mirror_key(const Position& position) const {
        return std::min(game_.key(position), game_.key(game_.transform(position, 1)));
    }

    const Laska& game_;
    const Potentials& potentials_;
    Failures failures_;
    StopToken stop_;
};

int read_claimed_plies(const std::string& claim) {
    const auto words = split_words(claim);
    const int plies = words.size() > 2 ? parse_number<int>(words[words.size() - 2]).value_or(-1) : -1;
    if (plies < 0 || plies > most_plies || claim != longest_claim(plies))
        throw InputError("a claim is like '{}' (at most {}), not {}", longest_claim(91), most_plies, excerpt(claim));
    return plies;
}

void require_no_officer(const Position& position, std::string_view fault) {
    if (std::ranges::any_of(position.towers, [](Tower tower) { return tower.officers() != 0; }))
        throw Fault{std::string(fault)};
}

void search_for_longer(const TypedState<laska::LaskaNotation>& state, const Potentials& potentials, int plies,
                       const JobOptions& job, ProofCheck& check) {
    // Memory is slow to touch, and a short game leaves few positions open.
    LongerGameSearch search(state.rules(), potentials,
                            std::min(job.memory, std::size_t{4096} << std::min(plies / 4, 18)), job.stop);
    const int depth = std::min(opening_plies, plies);
    const std::vector<Position> openings =
        search.openings(state.history().entries().front().position, depth, plies + 1);
    // Neighbours share most of their positions, so a shard takes a range.
    const u64 first = openings.size() * (job.shard.number - 1) / job.shard.count;
    const u64 end = openings.size() * job.shard.number / job.shard.count;
    Progress progress(job.progress, "openings", end - first);
    std::atomic<u64> positions = 0;
    parallel_for(end - first, job.threads, [&](std::size_t task, int /*worker*/) {
        u64 own = 0;
        if (search.lasts(openings[first + task], plies + 1 - depth, own))
            throw Fault{"there is a longer game, through " +
                        state.notation().write_position({openings[first + task]}, Style::written)};
        positions += own;
        progress.advance();
    });
    check.positions = positions;
}

void check_all(ProofLines& lines, const JobOptions& job, ProofCheck& check) {
    if (!lines.says(certificate_signature))
        throw InputError("a certificate that this version can read begins with '{}'", certificate_signature);
    const auto state = lines.read_position();
    const auto* const laska_state = dynamic_cast<const TypedState<laska::LaskaNotation>*>(state.get());
    if (!laska_state) throw InputError("such a certificate is for Laska");
    check.game = state->info().spec.text();
    check.position = state->position();
    const int plies = read_claimed_plies(check.claims.emplace_back(lower_case(lines.words_after("claim"))));
    lines.advance();
    const std::string moves = lines.words_after("moves");
    const auto potentials = std::make_unique<Potentials>();
    for (lines.advance(); !lines.at_end(); lines.advance()) {
        lines.words_after("potential");
        potentials->read(lines);
    }

    require_no_officer(laska_state->history().position(), "the position has an officer");
    try {
        state->play_moves(moves);
    } catch (const InputError& error) {
        throw Fault{fmt::format("its game cannot be played ({})", error.what())};
    }
    require_no_officer(laska_state->history().position(), "its game has a promotion");
    if (int(state->played().size()) != plies) throw Fault{fmt::format("its game has {} plies", state->played().size())};
    potentials->measure_falls(laska_state->rules());
    search_for_longer(*laska_state, *potentials, plies, job, check);
}

}  // namespace
}  // namespace lasker::certificate

namespace lasker {

std::string longest_claim(int plies) { return fmt::format("the longest game without a promotion has {} plies", plies); }

bool is_longest_certificate(std::string_view text) {
    const ProofLines lines(text);
    return lines.begins("lasker") && lower_case(lines.rest()).starts_with("longest-game");
}

ProofCheck check_longest_certificate(std::string_view text, std::string_view name, const JobOptions& job) {
    ProofLines lines(text);
    ProofCheck check{.digest = fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()))};
    try {
        certificate::check_all(lines, job, check);
    } catch (const InputError& error) {
        throw InputError("{}, line {}: {}", name, lines.number(), error.what());
    } catch (const certificate::Fault& fault) {
        check.fault = fault.text;
    }
    return check;
}

}  // namespace lasker
