#include "solve/campaign/cost_guide.hpp"

#include <cmath>

namespace lasker {
namespace {

class ProofNumberGuide final : public CostGuide {
    // The figures were fitted on campaigns from late positions of Laska games.
    double nodes_to_prove(const GameState& /*leaf*/, Side /*attacker*/, double proof_number) const override {
        return 1000 + 12 * std::pow(proof_number, 1.3);
    }
};

}  // namespace

const CostGuide& CostGuide::usual() {
    static const ProofNumberGuide guide;
    return guide;
}

}  // namespace lasker
