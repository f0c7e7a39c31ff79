# wits::asp, and the worker program that is built with whatever links it.

wits_library(asp_code FOLDERS rules/dialect rules/solver
  PUBLIC wits::core PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_library(wits_asp INTERFACE)
add_library(wits::asp ALIAS wits_asp)
target_link_libraries(wits_asp INTERFACE wits::asp_code)

# Libraries that can be installed hold no path of the build.
set(programs ${PROJECT_BINARY_DIR}/bin)
if(WITS_INSTALL)
  set(programs ${CMAKE_INSTALL_FULL_BINDIR})
endif()
file(RELATIVE_PATH way ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
set_source_files_properties(rules/solver/platform_posix.cpp rules/solver/platform_windows.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
  "WITS_PROGRAMS=\"${programs}\";WITS_PROGRAMS_FROM_LIBRARIES=\"${way}\"")

if(UNIX)
  wits_program(wits-asp-worker FOLDERS rules/worker LINK wits::asp_code)
  add_executable(wits::asp_worker ALIAS wits-asp-worker)
  target_include_directories(wits-asp-worker PRIVATE ${PROJECT_SOURCE_DIR}/src)
  add_dependencies(wits_asp wits-asp-worker)
  # So that a clingo built with a newer compiler, such as conda's, can bring its own C++ library.
  if(LINUX AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
    target_link_options(wits-asp-worker PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
