# The C API: wits::c is the shared library, and wits::c_static the static one.

# wits_c_objects(name sources...) compiles a part of it.
function(wits_c_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  wits_configure(${name})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name} PRIVATE WITS_C_BUILDING WITS_VERSION="${PROJECT_VERSION}")
endfunction()

# Only the C API leaves the library. On Windows, WITS_API sees to that.
function(wits_c_exports target)
  set(map ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-exported_symbol,_wits_*)
  elseif(NOT WIN32)
    target_link_options(${target} PRIVATE LINKER:--version-script=${map})
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${map})
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
wits_c_objects(wits_c_core ${sources})
wits_c_objects(wits_c_without_formats without/formats.cpp)
wits_c_objects(wits_c_without_tools without/tools.cpp)
set(parts wits_c_core)
set(libraries wits::planner wits::rules wits::tree wits::utility)

if(WITS_FORMATS)
  wits_sources_of(sources formats)
  wits_c_objects(wits_c_formats ${sources})
  list(APPEND parts wits_c_formats)
  list(APPEND libraries wits::replay)
else()
  list(APPEND parts wits_c_without_formats)
endif()

if(WITS_TOOLS)
  wits_sources_of(sources ${PROJECT_SOURCE_DIR}/tools/capi)
  wits_c_objects(wits_c_tools ${sources})
  target_link_libraries(wits_c_tools PRIVATE wits::insight)
  list(APPEND parts wits_c_tools)
  list(APPEND libraries wits::insight wits::studio)
else()
  list(APPEND parts wits_c_without_tools)
endif()

list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(wits_c SHARED ${parts})
add_library(wits_c_static STATIC ${parts})
foreach(name c c_static)
  add_library(wits::${name} ALIAS wits_${name})
  target_include_directories(wits_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(wits_${name} PRIVATE ${libraries})
  set_target_properties(wits_${name} PROPERTIES OUTPUT_NAME wits LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endforeach()
if(MSVC)
  set_target_properties(wits_c_static PROPERTIES OUTPUT_NAME wits_static)  # wits.lib is the DLL's.
endif()
# The C API only grows, so this number stays.
set_target_properties(wits_c PROPERTIES SOVERSION 1)
wits_c_exports(wits_c)

# wits_c_program(name library sources...) makes bin/name from strict C99.
function(wits_c_program name library)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF
    COMPILE_WARNING_AS_ERROR ${WITS_WARNINGS_AS_ERRORS} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wstrict-prototypes -ffp-contract=off)
  target_link_libraries(${name} PRIVATE ${library})
endfunction()
