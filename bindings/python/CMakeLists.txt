# The target wits-python makes the package's compiled files in python/wits. setup.py takes them.

if(NOT WITS_PYTHON)
  # For the tests, whatever else is on the PATH.
  set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The interpreter that the module is for")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)

wits_sources_of(sources src)
Python_add_library(wits-python MODULE WITH_SOABI ${sources})
wits_configure(wits-python)
target_link_libraries(wits-python PRIVATE wits::common wits::studio pybind11::headers)
target_compile_definitions(wits-python PRIVATE WITS_VERSION="${PROJECT_VERSION}")
# pybind11 is slow to compile, and the loops over agents are the runtime's own.
target_compile_options(wits-python PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(wits-python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/wits
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT WITS_PYTHON AND NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_target_properties(wits-python PROPERTIES EXCLUDE_FROM_ALL ON)  # It is there for lint.
endif()

# The solver looks for its worker beside the module.
set(worker ${PROJECT_BINARY_DIR}/python/wits/wits-asp-worker)
add_custom_command(OUTPUT ${worker} DEPENDS wits-asp-worker
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:wits-asp-worker> ${worker})
add_custom_target(wits-python-worker DEPENDS ${worker})
add_dependencies(wits-python wits-python-worker)
