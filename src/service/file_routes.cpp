#include <algorithm>

#include "game_files/reader.hpp"
#include "game_files/writer.hpp"
#include "games/unclear_game.hpp"
#include "json/game_files.hpp"
#include "service/limits.hpp"
#include "service/sent_file.hpp"

namespace lasker::service {
namespace {

constexpr std::size_t most_games_in_a_whole_list = 100'000;

// Turns a request's flat tree back into lines with variations.
class TreeReader {
public:
    explicit TreeReader(const Json::array_t& tree) : tree_(tree), children_(tree.size() + 1) {
        if (tree.size() > most_moves_in_a_tree)
            throw Refusal(status::too_large, fmt::format("a tree may have at most {} moves", most_moves_in_a_tree));
        for (std::size_t index = 0; index < tree.size(); ++index)
            children_[Fields(tree[index]).whole_number("parent", 0, int(index) - 1).value_or(-1) + 1].push_back(index);
    }

    RecordedLine main_line(GameState& state) const { return read_line(state, children_[0], 0); }

private:
    // The first of the moves begins the line, and the others are its variations.
    RecordedLine read_line(GameState& state, std::span<const std::size_t> moves, int depth) const {
        if (depth > most_nested_variations)
            throw InputError("variations cannot be nested more than {} deep", most_nested_variations);
        RecordedLine line;
        for (; !moves.empty(); moves = children_[moves[0] + 1]) {
            line.push_back(read_move(state, Fields(tree_[moves[0]])));
            for (std::size_t other = 1; other < moves.size(); ++other)
                line.back().variations.push_back(read_line(state, moves.subspan(other, 1), depth + 1));
            state.play(line.back().move);
        }
        for (std::size_t ply = 0; ply < line.size(); ++ply) state.undo();
        return line;
    }

    static RecordedMove read_move(const GameState& state, const Fields& fields) {
        RecordedMove recorded{.move = state.read_move(fields.text("move")),
                              .comment = fields.text("comment"),
                              .comment_before = fields.text("comment_before")};
        for (const Json& nag : fields.list("nags")) {
            if (!nag.is_number_unsigned() || nag < 1 || nag > UINT16_MAX)
                throw InputError("nags are numbers from 1 to {}", UINT16_MAX);
            recorded.glyphs.push_back(nag.get<Glyph>());
        }
        for (const Json& item : fields.list("unread")) {
            const Fields unread(item);
            recorded.unread.push_back(
                {unread.text("text"), unread.whole_number("place", 0, int(most_moves_in_a_tree))});
        }
        return recorded;
    }

    const Json::array_t& tree_;
    std::vector<std::vector<std::size_t>> children_;  // of the first position, then of each move
};

// Reads the file of a request, and keeps the first few things that the reader says.
class Import {
public:
    explicit Import(const Fields& request)
        : wanted_(request.whole_number("number", 1, int(most_import_bytes))),
          lists_all_(request.flag("all").value_or(false)),
          reads_only_wanted_(request.flag("only").value_or(false)),
          reader_(open_reader(request)) {}
    Import(const Import&) = delete;
    Import& operator=(const Import&) = delete;

    Json answer() {
        if (reads_only_wanted_)
            while (reader_.game_number() + 1 < wanted_ && reader_.skip()) continue;
        while (read_game() && !(reads_only_wanted_ && chosen_)) continue;
        if (count_ == 0 && unclear_) throw UnclearGame(*unclear_);
        if (count_ == 0 && !errors_.empty()) throw InputError("{}", errors_.front());
        if (!chosen_) throw InputError("the text has no game {}", wanted_.value_or(1));
        require_size_for_a_tree(chosen_->moves);

        std::vector<std::string> problems = errors_;
        problems.insert(problems.end(), warnings_.begin(), warnings_.end());
        Json json{{"record", game_record_json(*chosen_)},
                  {"problems", problems},
                  {"warnings", warnings_},
                  {"bad_games", bad_games_},
                  {"count", count_}};
        json["games"] = std::move(games_);
        return json;
    }

private:
    GameReader open_reader(const Fields& request) {
        SentFile file(request);
        file.options.warn = [this](const std::string& warning) { note(warnings_, warning); };
        return GameReader::from_text(file.bytes, file.options, file.name);
    }

    // Returns false after the last one.
    bool read_game() {
        try {
            auto record = reader_.next();
            if (!record) return false;
            if (++count_ <= (lists_all_ ? most_games_in_a_whole_list : most_games_listed)) list(*record);
            if (!chosen_ && (!wanted_ || wanted_ == reader_.game_number())) chosen_ = std::move(record);
        } catch (const UnclearGame& unclear) {
            if (wanted_ == reader_.game_number()) throw;
            if (!unclear_) unclear_ = unclear;
            ++bad_games_;
            note(errors_, unclear.doubt);
        } catch (const InputError& error) {
            if (wanted_ == reader_.game_number()) throw;
            ++bad_games_;
            note(errors_, error.what());
        }
        return true;
    }

    // A whole list keeps only the tags by which people look for a game. Where they have other names, they come first.
    void list(const GameRecord& record) {
        constexpr std::size_t most_other_tags = 6;
        if (!lists_all_) return games_.push_back(listed_game_json(record, reader_));
        GameRecord heading{.first = record.first, .outcome = record.outcome};
        if (record.tag("White").empty())
            heading.tags.assign(record.tags.begin(),
                                record.tags.begin() + std::ptrdiff_t(std::min(record.tags.size(), most_other_tags)));
        for (const char* name : {"Event", "Site", "Date", "White", "Black", "P1", "P2"})
            if (!record.tag(name).empty()) heading.set_tag(name, record.tag(name));
        games_.push_back(listed_game_json(heading, reader_));
    }

    std::optional<std::size_t> wanted_;
    bool lists_all_;
    bool reads_only_wanted_;
    std::vector<std::string> warnings_;
    std::vector<std::string> errors_;
    GameReader reader_;
    std::optional<UnclearGame> unclear_;
    std::optional<GameRecord> chosen_;
    Json games_ = Json::array();
    std::size_t count_ = 0;
    std::size_t bad_games_ = 0;
};

Json import_games(const Fields& request) { return Import(request).answer(); }

std::vector<std::string> notes_named(const Fields& request, const char* name) {
    std::vector<std::string> notes;
    for (const Json& note : request.list(name)) {
        if (!note.is_string()) throw InputError("{} is a list of texts", name);
        notes.push_back(note.get<std::string>());
    }
    return notes;
}

Json export_game(const Fields& request) {
    const auto state = request.game();
    if (!state->played().empty()) throw InputError("the moves to save go in tree, not in moves");
    GameRecord record{.first = state->clone(),
                      .comment = request.text("comment"),
                      .moves = TreeReader(request.list("tree")).main_line(*state)};
    const Fields tags = request.object("tags");
    // The reader's limit, less room for the tags that the writer adds.
    constexpr std::size_t most_tags = most_tags_in_a_game - 20;
    if (tags.json().size() + request.list("repeated_tags").size() > most_tags)
        throw Refusal(status::too_large, fmt::format("a game may have at most {} tags", most_tags));
    for (const auto& tag : tags.json().items()) record.set_tag(tag.key(), tags.text(tag.key().c_str()));

    for (const Json& tag : request.list("repeated_tags"))
        record.repeated_tags.push_back({Fields(tag).text("name"), Fields(tag).text("value")});
    record.notes_before = notes_named(request, "notes_before");
    record.notes_after = notes_named(request, "notes_after");

    const auto outcome = outcome_named(request.text("result"));
    if (!outcome) throw InputError("result is white, black, draw, neither or null");
    record.outcome = outcome == Outcome::unfinished ? outcome_of(*record.last()) : *outcome;
    return {{"text", write_game(record)},
            {"extension", state->info().file_format == FileFormat::pgn ? ".pgn" : ".pdn"}};
}

}  // namespace

std::size_t require_size_for_a_tree(const RecordedLine& line, std::size_t plies_before) {
    std::size_t moves = line.size();
    for (std::size_t ply = 0; ply < line.size(); ++ply)
        for (const RecordedLine& variation : line[ply].variations)
            moves += require_size_for_a_tree(variation, plies_before + ply);
    if (moves > most_moves_in_a_tree || plies_before + line.size() > most_plies)
        throw Refusal(status::too_large, fmt::format("a game may have at most {} plies, and {} with its variations",
                                                     most_plies, most_moves_in_a_tree));
    return moves;
}

Routes file_routes() {
    return {
        Route::post("/api/import", import_games),
        Route::post("/api/export", export_game),
    };
}

}  // namespace lasker::service
