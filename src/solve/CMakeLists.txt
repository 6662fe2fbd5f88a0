pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
lasker_library(solve lasker_jobs lasker_search PkgConfig::zstd PkgConfig::xxhash)
# With the rest, the context makes GCC 12 warn falsely.
lasker_hot_loops(solver.cpp context.cpp)
