cmake_minimum_required(VERSION 3.25)
project(SolvePath LANGUAGES CXX)

find_package(Hitmark 0.1 REQUIRED)
add_executable(solve_path solve_path.cpp)
target_link_libraries(solve_path PRIVATE hitmark::core)
