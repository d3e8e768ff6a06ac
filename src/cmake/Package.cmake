# What is installed besides the program, and the .deb.
include(CMakePackageConfigHelpers)

# The modules that `target` is made of, itself included.
function(hitmark_modules_of target result)
  set(found ${target})
  get_target_property(used ${target} LINK_LIBRARIES)
  list(FILTER used INCLUDE REGEX "^hitmark_")
  foreach(module IN LISTS used)
    hitmark_modules_of(${module} below)
    list(APPEND found ${below})
  endforeach()
  list(REMOVE_DUPLICATES found)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Installed, hitmark::core is one shared library, so a program that uses it needs none of the modules' own dependencies.
hitmark_modules_of(hitmark_api core_modules)
list(TRANSFORM core_modules REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE core_objects)
add_library(hitmark_core SHARED ${core_objects} src/app/library_maths.cpp)
target_link_libraries(hitmark_core PRIVATE hitmark_maths ${core_modules} INTERFACE glm::glm)
target_include_directories(hitmark_core INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
# It is never unloaded, since other libraries then call its mathematics.
set(exported "${CMAKE_CURRENT_LIST_DIR}/exported.map")
target_link_options(hitmark_core PRIVATE "LINKER:--version-script=${exported}" LINKER:-z,nodelete)
set_target_properties(hitmark_core PROPERTIES LINK_DEPENDS "${exported}")
hitmark_set_warnings(hitmark_core)
target_compile_features(hitmark_core INTERFACE cxx_std_20)
set_target_properties(hitmark_core PROPERTIES EXPORT_NAME core OUTPUT_NAME hitmark-core VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set_target_properties(hitmark hitmark_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# All that is installed, without the tests.
add_custom_target(product DEPENDS hitmark hitmark_core)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Hitmark")
write_basic_package_version_file(HitmarkConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS hitmark_core EXPORT HitmarkTargets)
install(EXPORT HitmarkTargets NAMESPACE hitmark:: DESTINATION "${config_folder}")
install(FILES src/cmake/HitmarkConfig.cmake "${PROJECT_BINARY_DIR}/HitmarkConfigVersion.cmake"
        DESTINATION "${config_folder}")
install(DIRECTORY include/hitmark TYPE INCLUDE)

set(doc_folder "${CMAKE_INSTALL_DATADIR}/doc/hitmark")
install(FILES resources/hitmark.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES resources/icons/hitmark.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES docs/hitmark.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES docs/scene.xsd scripts/open_in_blender.py DESTINATION "${CMAKE_INSTALL_DATADIR}/hitmark")
install(FILES LICENSE DESTINATION "${doc_folder}" RENAME copyright)
install(FILES README.md DESTINATION "${doc_folder}")
install(DIRECTORY docs DESTINATION "${doc_folder}" PATTERN hitmark.1 EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME hitmark)
set(CPACK_PACKAGE_CONTACT "The Hitmark authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Drop marks on the floor and say how fast a character passes each. Hitmark\nsolves the path, plants the feet, and exports the animation.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libgl1, libegl1, libegl-mesa0, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libglm-dev)
include(CPack)
