# Designated initialisers leave fields to their defaults on purpose, which is all that the last flag hides.
function(hitmark_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  if(HITMARK_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# A library of every source in src/NAME.
function(hitmark_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;PRIVATE")
  set(target hitmark_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.cpp" "${PROJECT_SOURCE_DIR}/src/${name}/*.h")
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(${target} PUBLIC HITMARK_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${target} PUBLIC ${module_USES} PRIVATE ${module_PRIVATE})
  # A fused multiply-add rounds differently, and a simulation must come out the same on every processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # Posing is many small functions, which these let the compiler inline. Neither changes a result.
  target_compile_options(${target} PRIVATE -fno-math-errno -fno-semantic-interposition)
  hitmark_set_warnings(${target})
endfunction()
