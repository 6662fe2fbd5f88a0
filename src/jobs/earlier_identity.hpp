#pragma once

#include "jobs/journal.hpp"

namespace lasker {

// Empty if there is no journal at that path. What is wrong with a file there is said when the job opens it.
JobIdentity stored_identity(const std::filesystem::path& journal);

// The identity with one more entry, unless the journal at that path was begun without it. So a job can be told from
// others by something new, and the checkpoints that an earlier version left still resume.
inline JobIdentity with_added_entry(JobIdentity identity, const std::filesystem::path& journal, const std::string& name,
                                    const std::string& value) {
    if (const JobIdentity stored = stored_identity(journal); stored.empty() || stored.contains(name))
        identity[name] = value;
    return identity;
}

}  // namespace lasker
