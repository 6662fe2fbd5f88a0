pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
find_package(nlohmann_json REQUIRED)
lasker_library(remote OPTIMISE -O1 lasker_library PkgConfig::curl PkgConfig::sqlite nlohmann_json::nlohmann_json)
add_subdirectory(module)
