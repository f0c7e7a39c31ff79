cmake_minimum_required(VERSION 3.25)
project(wits VERSION 0.1.0 DESCRIPTION "Decisions for game and simulation characters" LANGUAGES CXX)

option(WITS_FORMATS "Build the file readers (needs yaml-cpp and pugixml)" ON)
option(WITS_TOOLS "Build the stage, the wits command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(WITS_BENCH "Build wits-bench" ${PROJECT_IS_TOP_LEVEL})
option(WITS_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WITS_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ${PROJECT_IS_TOP_LEVEL})

include(cmake/targets.cmake)

add_subdirectory(src)
if(WITS_TOOLS)
  add_subdirectory(tools)
endif()
if(WITS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
