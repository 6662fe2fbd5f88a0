cmake_minimum_required(VERSION 3.25)
project(BestMove LANGUAGES CXX)

find_package(Lasker 0.1 REQUIRED)
add_executable(best_move best_move.cpp)
target_link_libraries(best_move PRIVATE Lasker::Lasker)
