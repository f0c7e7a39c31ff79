# The C API's tests. They link the shared library, as its users do.

wits_tests(capi THREADED wits::c)
set(abi ${CMAKE_CURRENT_LIST_DIR}/abi)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${abi}/exports.txt)
file(READ ${abi}/exports.txt exports)
string(REGEX REPLACE "[a-z0-9_]+" "WITS_EXPORT(\\0)" exports "${exports}")
file(CONFIGURE OUTPUT generated/capi_exports.inc CONTENT "@exports@" @ONLY)
target_include_directories(test-capi PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The sanitizers' flags reach only C++.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  return()
endif()

# The library as it is with WITS_FORMATS and WITS_TOOLS off.
add_library(wits_c_bare SHARED)
target_include_directories(wits_c_bare INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(wits_c_bare PRIVATE wits_c_core wits_c_without_formats wits_c_without_tools
  wits::planner wits::rules wits::tree wits::utility)
target_link_options(wits_c_bare PRIVATE LINKER:--no-undefined)
wits_c_exports(wits_c_bare)
wits_c_program(test-capi-bare wits_c_bare ${abi}/bare.c)
add_test(NAME CApi.Bare COMMAND test-capi-bare)
wits_c_program(test-capi-warm wits::c ${abi}/warm.c)
add_test(NAME CApi.WarmFrames COMMAND test-capi-warm)
add_test(NAME CApi.Surface COMMAND /usr/bin/python3 ${abi}/check.py
  ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER} $<TARGET_FILE:wits_c> $<TARGET_FILE:wits_c_bare>)

wits_c_program(embed-c wits::c_static ${PROJECT_SOURCE_DIR}/examples/embed/main.c)
add_test(NAME CApi.Example COMMAND embed-c WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples/embed)
set_tests_properties(CApi.Example PROPERTIES
  PASS_REGULAR_EXPRESSION "^0: grazes\n61: grazes\n90: flees from x = 12\n211: grazes\n$")
