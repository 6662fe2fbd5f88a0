# Starting MPI takes most of a second, and one machine need not have it; so it is a program of its own.
pkg_check_modules(open_mpi QUIET IMPORTED_TARGET ompi-c)
if(open_mpi_FOUND)
  add_executable(lasker-mpi mpi_main.cpp)
  target_compile_definitions(lasker-mpi PRIVATE OMPI_SKIP_MPICXX)
  target_link_libraries(lasker-mpi PRIVATE lasker_front PkgConfig::open_mpi)
  add_dependencies(programs lasker-mpi)
endif()
