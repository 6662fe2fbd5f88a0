pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(highway_sort REQUIRED IMPORTED_TARGET libhwy-contrib libhwy)
# Clang warns that 16-byte atomics go through libatomic, which is intended.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-atomic-alignment>)
lasker_library(explore lasker_games lasker_jobs PkgConfig::zstd PkgConfig::highway_sort atomic)
# Short keys gain from inlining. The vector code is for long inputs, and makes GCC 12 warn falsely.
target_compile_definitions(lasker_explore PRIVATE XXH_INLINE_ALL XXH_VECTOR=XXH_SCALAR)
lasker_embed(lasker_explore laska_records ${PROJECT_SOURCE_DIR}/data/laska-records.tsv)
