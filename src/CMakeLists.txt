hitmark_module(base USES glm::glm fmt::fmt tl::expected PRIVATE ICU::i18n ICU::uc)
hitmark_module(motion USES hitmark_base)
hitmark_module(geometry USES hitmark_base)
hitmark_module(rig USES hitmark_motion hitmark_geometry PRIVATE PkgConfig::hwy)
hitmark_module(builtin USES hitmark_rig)
hitmark_module(set USES hitmark_geometry PRIVATE PkgConfig::bullet Recast::Recast)
hitmark_module(scene USES hitmark_motion)
hitmark_module(stage USES hitmark_scene hitmark_builtin hitmark_set PRIVATE Flite::Flite TBB::tbb)
hitmark_module(sim USES hitmark_stage PRIVATE PkgConfig::bullet PkgConfig::hwy TBB::tbb)
hitmark_module(edit USES hitmark_stage)
# tinygltf must come before Assimp, whose Draco exports another version of it under the same names.
hitmark_module(io USES hitmark_sim PRIVATE TinyGLTF::TinyGLTF assimp::assimp nlohmann_json::nlohmann_json
               PkgConfig::sndfile PkgConfig::stb TBB::tbb tinyxml2::tinyxml2 LibXml2::LibXml2
               PkgConfig::draco meshoptimizer::meshoptimizer PkgConfig::mpg123 PkgConfig::webp ZLIB::ZLIB)
hitmark_module(render USES hitmark_stage PRIVATE meshoptimizer::meshoptimizer PkgConfig::epoxy TBB::tbb)
hitmark_module(output USES hitmark_io hitmark_render Qt6::Gui)
hitmark_module(api USES hitmark_edit hitmark_output nlohmann_json::nlohmann_json)
hitmark_module(editor USES hitmark_edit hitmark_output PRIVATE Qt6::Multimedia)
hitmark_module(ui USES hitmark_editor Qt6::Widgets PRIVATE Qt6::Concurrent Qt6::Svg)
set_target_properties(hitmark_editor hitmark_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)

# Posing is loops over a few legs and GLM's small vectors, which this unrolls. It changes no result.
target_compile_options(hitmark_rig PRIVATE $<$<CONFIG:Release>:-O3>)
# Highway's kernels include themselves, once for each instruction set.
set_source_files_properties(rig/skeleton/pose_kernels.cpp sim/crowd/steering.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Flite's headers have macros with everyday names.
set_source_files_properties(stage/features/say/scratch_speech.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The pose kernels work four numbers at a time, and these vectors have no fixed size.
target_compile_options(hitmark_rig PRIVATE "-DHWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

file(GLOB_RECURSE resources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/*" "${PROJECT_SOURCE_DIR}/scenes/*")
qt_add_resources(hitmark_ui resources BASE "${PROJECT_SOURCE_DIR}" PREFIX / FILES ${resources})

add_library(hitmark_modules INTERFACE)
target_link_libraries(hitmark_modules INTERFACE hitmark_edit hitmark_io)
add_library(hitmark::core ALIAS hitmark_modules)

# In a program this replaces the C library's. The installed library keeps it to itself.
add_library(hitmark_maths OBJECT app/portable_maths.cpp)
target_link_libraries(hitmark_maths PUBLIC PkgConfig::sleef)
target_compile_options(hitmark_maths PRIVATE -fno-builtin)
hitmark_set_warnings(hitmark_maths)

file(GLOB app_sources CONFIGURE_DEPENDS app/*.cpp)
list(FILTER app_sources EXCLUDE REGEX "_maths.cpp$")
add_executable(hitmark ${app_sources})
target_link_libraries(hitmark PRIVATE hitmark_maths hitmark_api hitmark_ui CLI11::CLI11)
hitmark_set_warnings(hitmark)
install(TARGETS hitmark)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/scenes" DESTINATION "${CMAKE_INSTALL_DATADIR}/hitmark")
