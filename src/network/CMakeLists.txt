lasker_library(network lasker_games PkgConfig::highway PkgConfig::xxhash)
lasker_vector_kernels(kernels.cpp)
