lasker_library(generate lasker_tables PkgConfig::highway)
lasker_vector_kernels(chess/tile_kernels.cpp)
lasker_hot_loops(sliced/sliced_ending.cpp rows/row_builder.cpp)
