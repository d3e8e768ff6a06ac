add_library(hitmark_bench OBJECT main.cpp scenes.cpp)
target_include_directories(hitmark_bench PUBLIC ..)
target_compile_definitions(hitmark_bench PUBLIC HITMARK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(hitmark_bench PUBLIC hitmark::core PkgConfig::hwy TBB::tbb)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(benchmarks ${sources})
target_link_libraries(benchmarks PRIVATE hitmark_bench hitmark_maths hitmark_output)

add_executable(editor_benchmarks editor_timings.cpp)
target_link_libraries(editor_benchmarks PRIVATE hitmark_bench hitmark_maths hitmark_ui)

foreach(target IN ITEMS hitmark_bench benchmarks editor_benchmarks)
  hitmark_set_warnings(${target})
endforeach()
