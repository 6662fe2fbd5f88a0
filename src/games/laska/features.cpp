#include "games/laska/features.hpp"

#include <map>
#include <set>
#include <tuple>

#include "games/laska/laska.hpp"

namespace lasker::laska {

// Towers that move alike, and towers that are alike after a capture or two, threaten the same on the same square.
std::vector<std::vector<int>> Laska::feature_families() {
    enum Likeness { top, guard, has_prisoners, first_prisoner };
    std::map<std::tuple<Likeness, int, u32>, std::set<int>> alike;
    for (int own = 1; own <= 8; ++own)
        for (u32 officers = 0; officers < 1U << std::min(own, 3); ++officers) {
            const int kind = crest_kind(Tower(own, 0, officers));
            alike[{top, 0, officers & 1}].insert(kind);
            if (own > 1) alike[{guard, 0, officers & 3}].insert(kind);
        }
    for (int own = 1; own <= 2; ++own)
        for (int prisoners = 1; prisoners <= 6; ++prisoners)
            for (u32 officers = 0; officers < 1U << std::min(prisoners, 2); ++officers) {
                const int kind = crest_kinds + dungeon_kind(Tower(own, prisoners, officers << own));
                alike[{has_prisoners, own, 0}].insert(kind);
                alike[{first_prisoner, own, officers & 1}].insert(kind);
            }

    std::vector<std::vector<int>> families;
    for (const int first_of_side : {0, tower_kinds})
        for (const auto& [likeness, kinds] : alike) {
            auto& family = families.emplace_back();
            for (const int kind : kinds) family.push_back(first_of_side + kind);
        }
    return families;
}

}  // namespace lasker::laska
