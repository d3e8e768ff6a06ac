# The parsers alone, so that a fuzzing build needs none of the other modules.
file(GLOB parser_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/base/*.cpp"
     "${PROJECT_SOURCE_DIR}/src/io/milkshape_*.cpp")
foreach(source IN ITEMS geometry/mesh io/obj_text io/scene_reader io/scene_salvage io/scene_text io/scene_writer
                        rig/skeleton scene/element scene/property scene/scene scene/schema scene/size_limits
                        scene/time_ref scene/validate)
  list(APPEND parser_sources "${PROJECT_SOURCE_DIR}/src/${source}.cpp")
endforeach()
add_library(hitmark_parsers STATIC ${parser_sources})
target_include_directories(hitmark_parsers PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include" ..)
target_link_libraries(hitmark_parsers PUBLIC fmt::fmt glm::glm PRIVATE ICU::uc tinyxml2::tinyxml2)
target_compile_options(hitmark_parsers PUBLIC -fsanitize=fuzzer-no-link)
target_precompile_headers(hitmark_parsers PRIVATE ${HITMARK_COMMON_HEADERS})

add_custom_target(fuzzers)
foreach(name IN ITEMS milkshape_binary milkshape_text obj scene time)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE hitmark_parsers)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
