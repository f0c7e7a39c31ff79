# WITS_PRECOMPILE: targets with the same flags share one precompiled header. Folders defer the
# call to their end, when all flags are known.

# wits_precompile(target headers... [LINK libraries...]), with the libraries that the headers need.
function(wits_precompile target)
  cmake_parse_arguments(arg "" "" LINK ${ARGN})
  # Some libraries bring this flag, and Clang refuses a header that was compiled without it.
  target_compile_options(${target} PRIVATE -pthread)
  get_target_property(type ${target} TYPE)
  get_target_property(options ${target} COMPILE_OPTIONS)
  get_property(independent TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE)
  string(MD5 group "${type};${options};${independent};${ARGN}")
  set(holder headers-${group})
  if(NOT TARGET ${holder})
    set(source ${PROJECT_BINARY_DIR}/headers.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "int main() {}\n")
    if(type STREQUAL EXECUTABLE)
      add_executable(${holder} ${source})
    else()
      add_library(${holder} ${source})
    endif()
    wits_configure(${holder})
    set_target_properties(${holder} PROPERTIES
      COMPILE_OPTIONS "${options}" POSITION_INDEPENDENT_CODE "${independent}")
    target_link_libraries(${holder} PRIVATE ${arg_LINK})
    target_precompile_headers(${holder} PRIVATE
      ${PROJECT_SOURCE_DIR}/cmake/standard_headers.hpp ${arg_UNPARSED_ARGUMENTS})
  endif()
  target_precompile_headers(${target} REUSE_FROM ${holder})
endfunction()

# Does so for each C++ target of the present folder whose name matches `pattern`.
function(wits_precompile_matching pattern)
  if(NOT WITS_PRECOMPILE)
    return()
  endif()
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  list(FILTER targets INCLUDE REGEX ${pattern})
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(c_sources ${target} SOURCES)
    list(FILTER c_sources INCLUDE REGEX "\\.c$")
    if(type MATCHES "EXECUTABLE|STATIC_LIBRARY" AND NOT c_sources)
      wits_precompile(${target} ${ARGN})
    endif()
  endforeach()
endfunction()
