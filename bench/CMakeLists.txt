find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)

# One folder for each benchmark. Baselines are compiled with the same flags as Wits.
wits_program(wits-bench
  FOLDERS
    beliefs
    deer
    history
    load
    minds
    plan
    rules
    utility
  LINK
    wits::asp
    wits::formats
    wits::stage
    wits::pddl nlohmann_json::nlohmann_json
    wits::sparql
    benchmark::benchmark_main)
target_include_directories(wits-bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(wits-bench PRIVATE WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# What the compiler inlines into one benchmark must not depend on which others share its batch.
set_target_properties(wits-bench PROPERTIES UNITY_BUILD OFF)
if(WITS_TOOLS)
  target_sources(wits-bench PRIVATE studio/attached.cpp why/questions.cpp)
  target_link_libraries(wits-bench PRIVATE wits::http wits::replay wits::studio_scene)
endif()
