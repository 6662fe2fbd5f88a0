find_package(nlohmann_json REQUIRED)
lasker_library(json OPTIMISE -O1 lasker_coach lasker_explorer lasker_studies lasker_mining lasker_learn lasker_retro
  lasker_laska_records nlohmann_json::nlohmann_json)
