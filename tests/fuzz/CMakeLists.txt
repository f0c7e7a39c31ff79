wits_program(wits-fuzz FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} LINK
  wits::asp
  wits::replay
  wits::scenario
  wits::sparql
  wits::stage)
target_include_directories(wits-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(wits-fuzz PRIVATE WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(wits-fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(wits-fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(wits-fuzz PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
# It scans every input, and its own coverage is of no interest.
set_source_files_properties(mutator.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O1;-fno-sanitize=fuzzer,fuzzer-no-link")

file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
foreach(file IN LISTS targets)
  cmake_path(GET file STEM name)
  # Traced comparisons include addresses, with which no two runs would be alike.
  add_test(NAME Fuzz.${name} COMMAND wits-fuzz --target=${name} --work=${name}
    -seed=1 -use_cmp=0 -runs=1000 -max_total_time=4 -timeout=60)
endforeach()
