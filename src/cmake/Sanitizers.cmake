set(HITMARK_SANITIZE "" CACHE STRING "Sanitizers to build everything with, such as address,undefined or thread")

if(HITMARK_SANITIZE)
  # Without the second flag, undefined behaviour is printed but fails no test.
  add_compile_options(-fsanitize=${HITMARK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${HITMARK_SANITIZE})
endif()
