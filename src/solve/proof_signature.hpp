#pragma once

#include <string_view>

namespace lasker {

// The first lines of the two formats of proofs.
constexpr std::string_view proof_signature = "lasker proof 1";
constexpr std::string_view compact_proof_signature = "lasker proof 2\n";

}  // namespace lasker
