#pragma once

#include "jobs/journal.hpp"

namespace lasker {

// For writing a whole journal at once: its heading, and then each record in its frame.
std::string journal_heading(const JobIdentity& identity);
std::string framed_record(std::string_view record);

}  // namespace lasker
