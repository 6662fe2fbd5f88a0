#pragma once

namespace lasker::cli {

// Whether mpirun started this process as one of several.
bool has_other_ranks();
// If mpirun started this process as one of several, and it has not joined them, becomes lasker-mpi with these
// arguments.
void join_other_ranks(char** argv);

}  // namespace lasker::cli
