#pragma once

#include <filesystem>
#include <vector>

#include "base/files.hpp"
#include "jobs/job.hpp"
#include "solve/compact/part_checker.hpp"
#include "solve/proof_checker.hpp"

// A compact proof is a list of parts, each of which proves one claim from the claims of earlier ones. The last is the
// claim of the whole. So any part can be checked by itself. docs/formats.md gives the layout.
namespace lasker {

constexpr int most_proven_plies = 100'000;

struct ProofHeading {
    std::string game;
    std::string position;
    Side winner = Side::white;
    u64 parts = 0;

    static void fields(auto& self, auto& field) { field(self.game, self.position, self.winner, self.parts); }
};

struct PartHeading {
    WinClaim claim;
    u64 positions = 0;
    std::vector<u64> lemmas;  // the numbers of parts, from 0

    static void fields(auto& self, auto& field) {
        field(self.claim.position, self.claim.measure, self.positions, self.lemmas);
    }
};

// A proof is the first of these, and then the second for each part.
std::string proof_heading_bytes(const ProofHeading& heading);
std::string proof_part_bytes(const PartHeading& heading, std::string_view packed_choices);

// False for a pipe, which is left unread.
bool is_compact_proof(const std::filesystem::path& path);
// Checks the parts that job.shard owns. It holds one part for each thread, and eight bytes for each of the others.
// Throws InputError for a damaged file, or for a part that does not fit the memory.
ProofCheck check_compact_proof(const std::filesystem::path& path, const JobOptions& job);

}  // namespace lasker
