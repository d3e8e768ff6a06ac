cmake_minimum_required(VERSION 3.25)
project(HitmarkExamples LANGUAGES CXX)

find_package(Hitmark 0.1 REQUIRED)
foreach(example IN ITEMS solve_path edit_scene)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE hitmark::core)
endforeach()
