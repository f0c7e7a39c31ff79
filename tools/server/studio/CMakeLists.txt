wits_library(studio FOLDERS core EXCEPTIONS
  PUBLIC wits::runtime PRIVATE wits::http wits::insight wits::replay)
wits_library(studio_scene FOLDERS scene EXCEPTIONS
  PUBLIC wits::stage PRIVATE wits::studio wits::http wits::insight wits::replay)
target_include_directories(wits_studio_scene PUBLIC ${PROJECT_SOURCE_DIR}/tools)
# nlohmann-json is slow to compile, so each library compiles it once.
set_target_properties(wits_studio wits_studio_scene PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(core/page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

string(COMPARE NOTEQUAL "${CMAKE_BUILD_TYPE}" Debug is_for_users)
option(WITS_STUDIO_PAGE "Build Studio's front end into the library (needs npm)" ${is_for_users})
if(NOT WITS_STUDIO_PAGE)
  return()
endif()

set(studio ${PROJECT_SOURCE_DIR}/studio)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${studio}/src/*)
add_custom_command(OUTPUT ${page}/stamp.hpp
  COMMAND ${CMAKE_COMMAND} -DSTUDIO=${studio} -DPAGE=${page} -P ${CMAKE_CURRENT_SOURCE_DIR}/page.cmake
  DEPENDS page.cmake ${sources} ${studio}/build.mjs ${studio}/package-lock.json ${studio}/tsconfig.json
  COMMENT "Building Studio's front end" VERBATIM)
target_sources(wits_studio PRIVATE ${page}/stamp.hpp)
set_source_files_properties(core/page.cpp PROPERTIES
  COMPILE_DEFINITIONS WITS_STUDIO_PAGE="${page}" INCLUDE_DIRECTORIES ${page})
