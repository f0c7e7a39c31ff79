find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
cmake_language(DEFER CALL wits_precompile_matching ^test-
  <filesystem> <gmock/gmock.h> LINK GTest::gmock)

# The programs that have tests named *Threads*, which also run under ThreadSanitizer.
add_custom_target(threaded-tests)

# wits_tests(folder [THREADED] libraries...) makes bin/test-folder from the sources in tests/folder.
function(wits_tests folder)
  cmake_parse_arguments(arg THREADED "" "" ${ARGN})
  wits_program(test-${folder} FOLDERS ${folder}
    LINK ${arg_UNPARSED_ARGUMENTS} GTest::gmock GTest::gtest_main rapidcheck)
  if(arg_THREADED)
    add_dependencies(threaded-tests test-${folder})
  endif()
  target_include_directories(test-${folder} PRIVATE
    ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(test-${folder} PRIVATE WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising test bodies costs more build time than it saves in running them.
  target_compile_options(test-${folder} PRIVATE -O0)
  if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    # Nor are they fuzzed, and checks that are calls compile faster than inline ones.
    target_compile_options(test-${folder} PRIVATE
      -fno-sanitize=fuzzer-no-link -fsanitize-address-outline-instrumentation)
  endif()
  gtest_discover_tests(test-${folder} DISCOVERY_MODE PRE_TEST
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES TIMEOUT 300)
endfunction()

wits_tests(core wits::tree)
wits_tests(tree wits::tree)
wits_tests(docs wits::tree)
add_test(NAME DocsExcerpts COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/excerpts.py)
add_test(NAME DocsLinks COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/links.py)
add_test(NAME DocsLimits COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/limits.py)
add_test(NAME Layers COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/layers/test_layers.py)
wits_tests(planner wits::planner)
wits_tests(asp THREADED wits::asp)

if(WITS_FORMATS)
  find_package(nlohmann_json REQUIRED)
  wits_tests(pddl wits::pddl nlohmann_json::nlohmann_json)
  wits_tests(runtime THREADED wits::formats)
  wits_tests(yaml wits::yaml)
  wits_tests(ajan THREADED wits::execution wits::replay)
  wits_tests(sparql THREADED wits::sparql nlohmann_json::nlohmann_json)
  wits_tests(utility THREADED wits::formats)
  wits_tests(formats wits::formats nlohmann_json::nlohmann_json)
  wits_tests(planning THREADED wits::formats)
  wits_tests(history THREADED wits::replay)
  target_sources(test-history PRIVATE tree/describe.cpp tree/sketch.cpp tree/troupe.cpp)
  wits_tests(rules THREADED wits::replay)
  wits_tests(beliefs THREADED wits::replay)
  add_subdirectory(bindings)
  add_test(NAME Schemas COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/formats/validate_schemas.py)
endif()

if(WITS_TOOLS)
  find_package(nlohmann_json REQUIRED)
  add_test(NAME EmbedExample COMMAND embed WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples/embed)
  set_tests_properties(EmbedExample PROPERTIES
    PASS_REGULAR_EXPRESSION "^0: grazes\n61: grazes\n90: flees from x = 12\n211: grazes\n$")
  include(capi/targets.cmake)
  add_test(NAME GuardGame COMMAND guard-game WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples/guard)
  set_tests_properties(GuardGame PROPERTIES PASS_REGULAR_EXPRESSION
    "Ann investigate.*Ann chase.*Bob rush.*Ann rush.*Ann search.*Ann patrol")
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_test(NAME GuardScene COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/stage/guard.py)
    set_tests_properties(GuardScene PROPERTIES ENVIRONMENT WITS=$<TARGET_FILE:wits>)
  endif()
  wits_tests(scenario wits::scenario)
  wits_tests(http THREADED wits::http)
  foreach(part execution sparql ajan thrift mosim)
    add_test(NAME Serve.${part} COMMAND /usr/bin/python3 -B -m unittest test_${part}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/serve)
    set_tests_properties(Serve.${part} PROPERTIES
      ENVIRONMENT WITS=$<TARGET_FILE:wits> TIMEOUT 600)
  endforeach()
  wits_tests(studio THREADED wits::studio wits::formats wits::http wits::recorder)
  foreach(part guards steering watching)
    add_test(NAME StudioApi.${part} COMMAND /usr/bin/python3 -B -m unittest test_${part}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/studio)
    set_tests_properties(StudioApi.${part} PROPERTIES ENVIRONMENT WITS=$<TARGET_FILE:wits> TIMEOUT 600)
  endforeach()
  find_package(pugixml REQUIRED)
  wits_tests(xml wits::scenario pugixml::pugixml nlohmann_json::nlohmann_json)
  target_sources(test-xml PRIVATE ${PROJECT_SOURCE_DIR}/examples/nav2/controls.cpp)
  target_include_directories(test-xml PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  add_test(NAME Nav2Example COMMAND nav2 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Nav2Example PROPERTIES
    PASS_REGULAR_EXPRESSION "stuck.*clears.*stuck.*spins.*stops spinning.*backs up.*Arrived")
  wits_tests(stage THREADED wits::stage wits::replay)
  wits_tests(why THREADED wits::stage wits::insight wits::replay)
  wits_tests(cli wits::sparql nlohmann_json::nlohmann_json)
  add_dependencies(test-cli wits)
  target_compile_definitions(test-cli PRIVATE WITS_PROGRAM="$<TARGET_FILE:wits>")
  set_target_properties(test-cli PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_subdirectory(fuzz)
  endif()
  add_subdirectory(unreal)
  if(WITS_INSTALL AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_subdirectory(packages)
  endif()
endif()

if(WITS_TOOLS AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_test(NAME PythonPackage COMMAND /usr/bin/python3 -B
    ${CMAKE_CURRENT_SOURCE_DIR}/python/install_and_test.py ${PROJECT_BINARY_DIR})
  set_tests_properties(PythonPackage PROPERTIES TIMEOUT 900 COST 100)
endif()
