find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
# Little time is spent in here, and this halves the time to compile it.
add_compile_options($<$<CONFIG:Release>:-O1>)

wits_library(scenario FOLDERS scenario PUBLIC wits::formats)
target_include_directories(wits_scenario PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

wits_library(insight FOLDERS insight PUBLIC wits::runtime $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> EXCEPTIONS)
target_include_directories(wits_insight PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)

add_subdirectory(server)

# The work of commands that the Python package does too. It is a part of each, and never installed.
block()
  set(BUILD_SHARED_LIBS OFF)
  wits_library(common FOLDERS common EXCEPTIONS
    PUBLIC wits::formats wits::insight wits::sparql wits::stage PRIVATE fmt::fmt)
endblock()
target_include_directories(wits_common PUBLIC common ${PROJECT_SOURCE_DIR}/src)
if(NOT WITS_TOOLS)
  return()
endif()

find_package(CLI11 REQUIRED)
wits_program(wits FOLDERS cli LINK
  wits::common
  wits::insight wits::replay
  wits::agents
  wits::asp
  wits::pddl
  wits::replay
  wits::scenario
  wits::sparql
  wits::studio_scene
  wits::stage wits::formats
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(wits PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(wits PRIVATE WITS_VERSION="${PROJECT_VERSION}")
# CLI11 and nlohmann-json are slow to compile, so each is compiled once.
set_target_properties(wits PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(cli/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# It finds its data from where it lies, in the build folder as in an installation.
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/wits)
target_compile_definitions(wits PRIVATE WITS_DATA="${data}")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/wits)
foreach(folder docs examples schemas)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/wits/${folder} SYMBOLIC)
endforeach()

# `wits new` carries the examples that are scenes, each file as a string literal.
file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/scene.yaml)
set(entries "")
foreach(scene IN LISTS scenes)
  cmake_path(GET scene PARENT_PATH folder)
  cmake_path(GET folder FILENAME example)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  # What a run leaves in the folder is not part of the scene, and nor is a program in game/.
  list(FILTER files EXCLUDE REGEX "\\.(svg|png)$|(^|/)\\.|^game/")
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
    file(READ ${folder}/${file} contents)
    string(APPEND entries "{\"${example}\", \"${file}\", R\"wits_file(${contents})wits_file\"},\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT generated/example_files.inc CONTENT "@entries@" @ONLY)
target_include_directories(wits PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
