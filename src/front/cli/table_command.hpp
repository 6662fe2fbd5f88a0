#pragma once

#include "front/cli/command.hpp"
#include "generate/catalogue.hpp"
#include "tables/tablebase.hpp"

namespace lasker::cli {

// What the `table` commands share: the choice of a game, a metric and endings.
class TableCommand : public Command {
public:
    int run(const CommonOptions& common) final;

protected:
    virtual int work(const CommonOptions& common) = 0;

    Parameter ending_parameter() {
        return {"ENDING", &names_, "Such as KRBvKR, krbkr or krbkbn_1001; KKKvK in draughts; 3v2 in Laska"};
    }
    Parameter metric_parameter() {
        return {"--metric", &metric_,
                "dtc (to conversion; the default in chess), dtm (to the end), dtz (chess under the 50-move rule) "
                "or wdl (results alone, in Laska and draughts)"};
    }
    // Adds --men and --pawnless.
    Parameters with_men(Parameters parameters, std::string help);

    // Those named, those of up to --men men, or else the position's. None if there is nothing to go by.
    Endings endings() const;
    // The same, but at least one; and exactly one.
    Endings some_endings() const;
    std::unique_ptr<Ending> one_ending() const;
    // For probing. With --metric only that kind is used.
    TablePlaces places(const CommonOptions& common) const;

    std::unique_ptr<GameState> game_;
    TableJob job_;
    std::vector<std::string> names_;
    std::string metric_;
    Wanted wanted_ = Wanted::by_size;
    std::optional<int> men_;
    bool pawnless_ = false;
    bool has_position_ = false;

private:
    // Without --game: by the names, by --men, or with nothing else to go by, by what is on disk.
    bool implies_chess(const CommonOptions& common) const;
};

}  // namespace lasker::cli
