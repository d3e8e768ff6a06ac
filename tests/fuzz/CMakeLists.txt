# Only the modules that parse are instrumented.
foreach(module IN ITEMS base geometry scene io)
  target_compile_options(hitmark_${module} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

add_custom_target(fuzzers)
foreach(name IN ITEMS fountain milkshape_binary milkshape_text obj scene time value)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE hitmark_io)
  target_include_directories(fuzz_${name} PRIVATE ..)
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
