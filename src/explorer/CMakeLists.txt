pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
lasker_library(explorer OPTIMISE -O2 lasker_game_files)
target_link_libraries(lasker_explorer PRIVATE PkgConfig::sqlite PkgConfig::xxhash)
