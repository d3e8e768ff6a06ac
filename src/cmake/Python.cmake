# The Python package, laid out in the build folder as it is when installed.
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)

set(python_package lib/python3/dist-packages/hitmark)
add_custom_target(hitmark_python ALL)
add_dependencies(product hitmark_python)

foreach(name IN ITEMS __init__.py _native.pyi py.typed)
  set(source "${PROJECT_SOURCE_DIR}/src/python/hitmark/${name}")
  set(copy "${PROJECT_BINARY_DIR}/${python_package}/${name}")
  add_custom_command(OUTPUT "${copy}" COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${copy}" DEPENDS "${source}")
  target_sources(hitmark_python PRIVATE "${copy}")
  install(FILES "${source}" DESTINATION ${python_package})
endforeach()

# One native module for each version of Python, side by side. Those that differ only in their third number share one.
find_program(python_on_path python3 NO_CACHE)
set(HITMARK_PYTHONS /usr/bin/python3 ${python_on_path} CACHE STRING "The interpreters to build the Python module for")
file(RELATIVE_PATH way_to_library "${CMAKE_INSTALL_PREFIX}/${python_package}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set(hitmark_served_pythons "")
foreach(python IN LISTS HITMARK_PYTHONS)
  execute_process(COMMAND "${python}" -c "import sysconfig as s; print(*s.get_config_vars('INCLUDEPY', 'EXT_SUFFIX'), sep=';')"
                  OUTPUT_VARIABLE answers OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  list(POP_FRONT answers headers suffix)
  string(MAKE_C_IDENTIFIER "hitmark_native${suffix}" target)
  if(NOT TARGET ${target} AND EXISTS "${headers}/Python.h")
    add_library(${target} MODULE src/python/native.cpp)
    target_include_directories(${target} SYSTEM PRIVATE "${headers}")
    target_compile_definitions(${target} PRIVATE HITMARK_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PRIVATE hitmark_core pybind11::headers)
    # It only passes calls on, and takes far longer to compile when optimised.
    target_compile_options(${target} PRIVATE -O0)
    hitmark_set_warnings(${target})
    set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME _native SUFFIX "${suffix}"
                          LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${python_package}"
                          CXX_VISIBILITY_PRESET hidden INSTALL_RPATH "$ORIGIN/${way_to_library}")
    add_dependencies(hitmark_python ${target})
    install(TARGETS ${target} LIBRARY DESTINATION ${python_package})
  endif()
  if(TARGET ${target})
    list(APPEND hitmark_served_pythons "${python}")
  else()
    message(WARNING "${python} has no Python.h, so it will not be able to import hitmark")
  endif()
endforeach()
