# Programs behind the scripts here, built only on request.
foreach(program against_syzygy probe_rate probe_texts make_games make_studies train_costs train_proof_costs)
  add_executable(${program} ${program}.cpp)
  target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${program} PRIVATE lasker_learn lasker_mining lasker_studies)
endforeach()
