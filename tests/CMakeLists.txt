find_package(Catch2 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_library(hitmark_testing STATIC support/main.cpp support/testing.cpp)
set_target_properties(hitmark_testing PROPERTIES UNITY_BUILD OFF)
target_include_directories(hitmark_testing PUBLIC .)
target_compile_definitions(hitmark_testing PUBLIC HITMARK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(hitmark_testing PUBLIC Catch2::Catch2 hitmark_base)
# The tests' own code is quick either way, and takes far longer to compile when optimised.
target_compile_options(hitmark_testing PUBLIC -O0)
hitmark_set_warnings(hitmark_testing)

# One program of every source in the given folders, and one test for each folder's tag.
function(hitmark_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "MODULES;USES;LAUNCHER")
  add_executable(${name})
  foreach(module IN LISTS tests_MODULES)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${module}/*.cpp")
    target_sources(${name} PRIVATE ${sources})
    add_test(NAME ${module} COMMAND ${tests_LAUNCHER} $<TARGET_FILE:${name}> --warn NoAssertions "[${module}]")
  endforeach()
  target_link_libraries(${name} PRIVATE hitmark_maths hitmark_testing ${tests_USES})
  hitmark_set_warnings(${name})
endfunction()

hitmark_tests(core_tests MODULES base motion geometry rig builtin set scene stage sim edit io render
              USES hitmark::core hitmark_render Flite::Flite PkgConfig::bullet nlohmann_json::nlohmann_json
                   PkgConfig::hwy TBB::tbb)

add_subdirectory(bench)

find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)
hitmark_tests(editor_tests MODULES editor ui USES hitmark_ui Qt6::Test
              LAUNCHER ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1000x24")
set_tests_properties(editor ui PROPERTIES RESOURCE_LOCK display TIMEOUT 1200)

foreach(suite IN ITEMS app/boards app/commands app/delivery project/structure)
  get_filename_component(name ${suite} NAME)
  add_test(NAME ${name} COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "HITMARK_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

add_subdirectory(release)

# A plain interpreter cannot load a sanitized library.
if(hitmark_served_pythons AND NOT HITMARK_SANITIZE)
  list(GET hitmark_served_pythons 0 python)
  foreach(name IN ITEMS editing guest manual results)
    add_test(NAME python_${name} COMMAND "${python}" -B "${CMAKE_CURRENT_SOURCE_DIR}/python/${name}_test.py")
    set_tests_properties(python_${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
      "MALLOC_PERTURB_=165;HITMARK_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/lib/python3/dist-packages:${CMAKE_CURRENT_SOURCE_DIR}/release")
  endforeach()
endif()

# scripts/test installs these judges.
find_program(BLENDER blender)
if(BLENDER)
  add_test(NAME judges COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/scripts/judge_bakes.py"
                               --build "${PROJECT_BINARY_DIR}" --every 7)
  add_test(NAME light_judges COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/scripts/judge_lights.py"
                                     "${PROJECT_BINARY_DIR}")
endif()
