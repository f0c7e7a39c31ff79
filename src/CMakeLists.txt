find_package(Threads REQUIRED)
# With a precompiled header, GCC 12 optimises differently, and gives false warnings.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  cmake_language(DEFER CALL wits_precompile_matching ^wits_)
endif()

wits_library(core FOLDERS core)
if(WIN32) # It includes windows.h, whose macros other files must not see.
  set_source_files_properties(core/paths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
wits_library(runtime FOLDERS memory runtime PUBLIC wits::core PRIVATE Threads::Threads)
wits_library(tree FOLDERS tree PUBLIC wits::runtime)
wits_library(utility FOLDERS utility PUBLIC wits::runtime)
if(WITS_HIGHWAY)
  find_package(hwy REQUIRED)
  target_link_libraries(wits_utility PRIVATE hwy::hwy)
else()
  set_source_files_properties(utility/kernels_vector.cpp PROPERTIES HEADER_FILE_ONLY ON)
  set_source_files_properties(utility/kernels_scalar.cpp PROPERTIES COMPILE_DEFINITIONS WITS_ONLY_SCALAR)
endif()
# Highway includes the one again and again, and the other is to stay scalar.
set_source_files_properties(utility/kernels_vector.cpp utility/kernels_scalar.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
  # Without the second, GCC runs a kernel's chains one after the other.
  COMPILE_OPTIONS "$<$<NOT:$<BOOL:${MSVC}>>:-fno-tree-vectorize>;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-ter>")
wits_library(planner FOLDERS planner PUBLIC wits::runtime)
include(rules/solver/targets.cmake)
wits_library(rules FOLDERS rules/brain PUBLIC wits::runtime wits::asp)

if(WITS_FORMATS)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(wits_rdf REQUIRED IMPORTED_TARGET GLOBAL ${wits_modules_of_wits_rdf})
  find_package(nlohmann_json REQUIRED)
  wits_library(sparql FOLDERS rdf/store rdf/sparql
    PUBLIC wits::core PRIVATE PkgConfig::wits_rdf $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  set_source_files_properties(rdf/store/json_ld.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  wits_library(rdf FOLDERS rdf/beliefs rdf/leaves PUBLIC wits::runtime wits::sparql)
  wits_library(ajan FOLDERS rdf/ajan PUBLIC wits::rdf)
  find_package(yaml-cpp REQUIRED)
  wits_library(yaml FOLDERS formats/yaml PUBLIC wits::core PRIVATE yaml-cpp EXCEPTIONS)
  wits_library(pddl FOLDERS formats/pddl PUBLIC wits::planner)
  find_package(pugixml REQUIRED)
  wits_library(formats FOLDERS formats/load formats/brain formats/draw formats/xml formats/ajan
    PUBLIC wits::ajan wits::pddl wits::rdf wits::rules wits::tree wits::utility wits::yaml PRIVATE pugixml::pugixml)
  wits_library(execution FOLDERS execution PUBLIC wits::formats)
  pkg_check_modules(wits_zstd REQUIRED IMPORTED_TARGET GLOBAL ${wits_modules_of_wits_zstd})
  wits_library(recorder FOLDERS recording/reel recording/record
    PUBLIC wits::runtime PRIVATE PkgConfig::wits_zstd Threads::Threads)
  wits_library(replay FOLDERS recording/replay PUBLIC wits::recorder wits::formats)
endif()
