# How every Wits target is made.

# The flags that all of Wits is compiled with.
function(wits_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    COMPILE_WARNING_AS_ERROR ${WITS_WARNINGS_AS_ERRORS}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT BUILD_SHARED_LIBS)
    # A game's own shared library then neither exports Wits nor calls it through a table.
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  endif()
  if(MSVC)
    wits_configure_msvc(${target})
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
    # Locals only: in a unity build, other shadowing depends on which files share a unit.
    $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>
    # Fused multiply-adds would make results depend on the processor.
    -ffp-contract=off -fno-math-errno
    # Packing neighbouring fields into vectors stalls on the narrow stores that just wrote them.
    -fno-tree-slp-vectorize
    # See src/runtime/dispatch.hpp.
    -fno-jump-tables
    # GCC 12 reports overlaps inside std::string that cannot happen (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

# The same for cl and clang-cl.
function(wits_configure_msvc target)
  target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj /fp:precise)
  target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
  if(CMAKE_CXX_COMPILER_ID STREQUAL MSVC)
    # It does without GCC's hints: pragmas, attributes and prefetching.
    target_compile_options(${target} PRIVATE /Zc:preprocessor /wd4068 /wd5030)
    target_compile_definitions(${target} PRIVATE __builtin_prefetch=__noop)
  else()
    target_compile_options(${target} PRIVATE /clang:-ffp-contract=off)
  endif()
endfunction()

function(wits_sources_of out)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# wits_library(name FOLDERS ... [PUBLIC ...] [PRIVATE ...] [EXCEPTIONS]) makes wits::name.
# EXCEPTIONS is for code on libraries that throw; none leaves a Wits function.
function(wits_library name)
  cmake_parse_arguments(arg EXCEPTIONS "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  wits_sources_of(sources ${arg_FOLDERS})
  # The C++ API marks nothing for export from a DLL.
  if(WIN32)
    set(BUILD_SHARED_LIBS OFF)
  endif()
  add_library(wits_${name} ${sources})
  add_library(wits::${name} ALIAS wits_${name})
  wits_configure(wits_${name})
  set_target_properties(wits_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    # C++ programs hold inline code of the headers, so they need the libraries of their own version.
    VERSION ${PROJECT_VERSION})
  target_include_directories(wits_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(wits_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(NOT arg_EXCEPTIONS)
    target_compile_options(wits_${name} PRIVATE "$<IF:$<BOOL:${MSVC}>,/GR-,-fno-exceptions;-fno-rtti>")
  endif()
endfunction()

# wits_program(name FOLDERS ... LINK ...) makes bin/name.
function(wits_program name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LINK" ${ARGN})
  wits_sources_of(sources ${arg_FOLDERS})
  add_executable(${name} ${sources})
  wits_configure(${name})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
endfunction()
