lasker_library(book lasker_jobs lasker_search lasker_solve PkgConfig::xxhash)
