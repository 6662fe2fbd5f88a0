#include "json/studies.hpp"

#include "base/text.hpp"

namespace lasker {
namespace {

// The inverse of name_of(), for the values up to the last.
template <class Enumeration>
Enumeration enumerator_named(const Json& json, Enumeration last) {
    const auto name = json.get<std::string>();
    for (int value = 0; value <= int(last); ++value)
        if (cook::name_of(Enumeration(value)) == name) return Enumeration(value);
    throw InputError("{} is not what a checked study holds", excerpt(name));
}

cook::Aim read_aim(const Json& json) {
    for (const Side side : {Side::white, Side::black})
        for (const Result least : {Result::win, Result::draw})
            if (json == describe(cook::Aim{side, least})) return {side, least};
    throw InputError("{} is no stipulation", excerpt(json_text(json)));
}

Json grade_json(std::optional<cook::Grade> grade) { return grade ? Json(name_of(*grade)) : Json(); }

// 0.1.0 had none.
std::optional<cook::Grade> read_grade(const Json& json) {
    const Json grade = json.value("grade", Json());
    return grade.is_null() ? std::nullopt : std::optional(enumerator_named(grade, cook::Grade::major));
}

Json finding_json(const cook::WrittenFinding& finding) {
    Json json{{"ply", finding.ply},
              {"kind", name_of(finding.kind)},
              {"move", finding.ply > 0 && !finding.line.empty() ? Json(finding.line.front()) : Json()},
              {"line", finding.line},
              {"source", finding.source},
              {"position", finding.position},
              {"before", finding.before},
              {"grade", grade_json(finding.grade)},
              {"try", finding.is_try},
              {"text", finding.text}};
    if (!finding.instead.empty()) json["instead"] = finding.instead;
    if (const auto& score = finding.score)
        json.update({{"score", score->mate ? Json() : Json(score->centipawns)},
                     {"mate", or_null(score->mate)},
                     {"depth", score->depth}});
    return json;
}

cook::WrittenFinding read_finding(const Json& json) {
    cook::WrittenFinding finding{.kind = enumerator_named(json.at("kind"), cook::Finding::Kind::side_line_dual)};
    json.at("ply").get_to(finding.ply);
    json.at("position").get_to(finding.position);
    json.at("line").get_to(finding.line);
    json.at("source").get_to(finding.source);
    json.at("try").get_to(finding.is_try);
    json.at("text").get_to(finding.text);
    if (json.contains("instead")) json.at("instead").get_to(finding.instead);
    if (json.contains("before")) json.at("before").get_to(finding.before);
    finding.grade = read_grade(json);
    if (json.contains("depth")) {
        cook::Score& score = finding.score.emplace(cook::Score{.depth = json.at("depth").get<int>()});
        if (json.at("mate").is_null())
            json.at("score").get_to(score.centipawns);
        else
            score.mate = json.at("mate").get<int>();
    }
    return finding;
}

}  // namespace

Json study_json(const cook::StudyResult& study, bool with_pgn) {
    Json json{{"number", study.number},
              {"title", study.title},
              {"verdict", name_of(study.soundness)},
              {"findings", Json::array()},
              {"checked_from_ply", or_null(study.checked_from_ply)},
              {"judgement", name_of(study.judgement)},
              {"opinions", Json::array()}};
    for (const cook::WrittenFinding& opinion : study.opinions) json["opinions"].push_back(finding_json(opinion));
    for (const cook::WrittenFinding& finding : study.findings) json["findings"].push_back(finding_json(finding));
    if (study.is_skipped) json["skipped"] = true;
    if (!study.error.empty()) json["error"] = study.error;
    if (study.is_checked())
        json.update(
            {{"position", study.position},
             {"stipulation", describe(study.aim)},
             {"stipulation_source", study.stipulation_source ? Json(name_of(*study.stipulation_source)) : Json()},
             {"text", study.text},
             {"grade", grade_json(study.grade)},
             {"engine", text_or_null(study.engine)},
             {"sources", study.sources},
             {"wastes_of_time", study.wastes_of_time},
             {"missing_endings", study.missing_endings},
             {"settled_by", study.first_would_settle ? Json(study.missing_endings.front()) : Json()}});
    if (with_pgn && study.pgn) json["pgn"] = *study.pgn;
    return json;
}

cook::StudyResult read_study_result(const Json& json) {
    cook::StudyResult study{.number = json.at("number").get<std::size_t>(),
                            .title = json.at("title").get<std::string>(),
                            .error = json.value("error", ""),
                            .is_skipped = json.value("skipped", false)};
    if (json.contains("pgn")) study.pgn = json.at("pgn").get<std::string>();
    if (!study.is_checked()) return study;

    study.aim = read_aim(json.at("stipulation"));
    if (const Json source = json.value("stipulation_source", Json()); !source.is_null())
        study.stipulation_source = enumerator_named(source, cook::Stipulation::Source::assumed);
    study.soundness = enumerator_named(json.at("verdict"), cook::Soundness::unknown);
    for (const Json& finding : json.at("findings")) study.findings.push_back(read_finding(finding));
    if (const Json& ply = json.at("checked_from_ply"); !ply.is_null()) study.checked_from_ply = ply.get<std::size_t>();
    study.judgement = enumerator_named(json.value("judgement", json.at("verdict")), cook::Soundness::unknown);
    for (const Json& opinion : json.value("opinions", Json::array())) study.opinions.push_back(read_finding(opinion));
    study.grade = read_grade(json);
    if (const Json engine = json.value("engine", Json()); !engine.is_null()) engine.get_to(study.engine);
    json.at("position").get_to(study.position);
    json.at("text").get_to(study.text);
    json.at("wastes_of_time").get_to(study.wastes_of_time);
    json.at("sources").get_to(study.sources);
    json.at("missing_endings").get_to(study.missing_endings);
    study.first_would_settle = !json.at("settled_by").is_null() && !study.missing_endings.empty();
    return study;
}

Json cook_summary_json(const cook::CollectionSummary& summary) {
    using enum cook::Soundness;
    Json endings = Json::array();
    for (const auto& [name, settles, reached] : summary.missing.ranked())
        endings.push_back({{"ending", name}, {"settles", settles}, {"reached", reached}});
    const auto counts = [&](const cook::Tally& tally) {
        return Json{{"cooked", tally.count(cooked)},
                    {"dual", tally.count(dual)},
                    {"sound", tally.count(sound)},
                    {"unknown", tally.count(unknown) + summary.bad + summary.skipped}};
    };
    return {{"verdicts", counts(summary.verdicts)},
            {"judgements", counts(summary.judgements)},
            {"minor_duals", {{"verdicts", summary.verdicts.minor}, {"judgements", summary.judgements.minor}}},
            {"bad", summary.bad},
            {"skipped", summary.skipped},
            {"missing_endings", endings},
            {"built", summary.built},
            {"interrupted", !summary.is_whole},
            {"seconds", summary.seconds}};
}

Json cook_shard_json(const cook::CookShard& shard) {
    Json studies = Json::array();
    for (const cook::StudyResult& study : shard.studies) studies.push_back(study_json(study, true));
    return {{"studies", std::move(studies)}, {"built", shard.built}};
}

cook::CookShard read_cook_shard(const Json& json) {
    cook::CookShard shard{.built = json.at("built").get<std::vector<std::string>>()};
    for (const Json& study : json.at("studies")) shard.studies.push_back(read_study_result(study));
    return shard;
}

}  // namespace lasker
