#include "explorer/names.hpp"

#include <gtest/gtest.h>

namespace lasker::explorer {
namespace {

TEST(ExplorerNames, FitInAnyCaseSpellingAndOrder) {
    struct Row {
        const char* asked;
        const char* name;
        NameFit fit;
    };
    constexpr Row rows[] = {
        {"Ton Sijbrands", "Sijbrands, Ton", NameFit::whole},
        {"SIJBRANDS,TON", "Ton Sĳbrands", NameFit::whole},
        {"Ton Sijbrands", "Sijbrands,T.", NameFit::whole},
        {"T. Sijbrands", "Sijbrands, Ton", NameFit::whole},
        {"sijbrands", "Sijbrands, Ton", NameFit::whole},
        {"sijb", "Sijbrands, Ton", NameFit::beginning},
        {"reti", "Réti, Richard", NameFit::whole},
        {"Re\xcc\x81ti", "RETI", NameFit::whole},
        {"Łukasz Bøe", "boe, lukasz", NameFit::whole},
        {"weiss", "Weiß, Isidore", NameFit::whole},
        {"алексей чижов", "Чижов, А.", NameFit::whole},
        {"Ковалев", "КОВАЛЁВ", NameFit::whole},
        {"Ndiaye", "N'Diaye, Macodou", NameFit::whole},
        {"van den Akker", "Akker,van den,J.", NameFit::whole},
        {"Harm Sijbrands", "Sijbrands, Ton", NameFit::none},
        {"Sijbrands", "S. Jansen", NameFit::none},
        {"T. Sijbrands", "T. S. Jansen", NameFit::none},
        {"brands", "Sijbrands", NameFit::none},
        {"Jan Jan", "Jan Smit", NameFit::none},
        {"Smit", "", NameFit::none},
    };
    NameFolder folder;
    for (const auto& [asked, name, fit] : rows)
        EXPECT_EQ(fit_of(folder.fold(asked), folder.fold(name)), fit) << asked << " in " << name;
}

}  // namespace
}  // namespace lasker::explorer
