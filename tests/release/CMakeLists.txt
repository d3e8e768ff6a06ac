# What is promised to someone who installs Hitmark, tested from outside through the program.
file(GLOB suites CONFIGURE_DEPENDS *_test.py)
foreach(suite IN LISTS suites)
  get_filename_component(name "${suite}" NAME_WE)
  string(REPLACE "_test" "" name ${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${suite}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "HITMARK_BUILD=${PROJECT_BINARY_DIR};HITMARK_SANITIZE=${HITMARK_SANITIZE}")
endforeach()

add_test(NAME random COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1000x24"
                             $<TARGET_FILE:editor_tests> "[random]")
set_tests_properties(random PROPERTIES RESOURCE_LOCK display TIMEOUT 1200)
