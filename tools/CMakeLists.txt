find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

wits_library(scenario FOLDERS scenario PUBLIC wits::formats)
target_include_directories(wits_scenario PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

wits_program(wits FOLDERS cli LINK
  wits::core
  wits::pddl
  wits::scenario
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(wits PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(wits PRIVATE WITS_VERSION="${PROJECT_VERSION}")
# CLI11 and nlohmann-json are slow to compile, so each is compiled once.
set_target_properties(wits PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(cli/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
