set(brain WITS_DEER_BRAIN="${CMAKE_CURRENT_SOURCE_DIR}/deer.brain.yaml")

add_executable(wits-herd herd.cpp)
wits_configure(wits-herd)
target_link_libraries(wits-herd PRIVATE wits::formats)
target_compile_definitions(wits-herd PRIVATE ${brain})

# The sanitizers' flags reach only C++.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  wits_c_program(wits-herd-c wits::c herd.c)
  target_compile_definitions(wits-herd-c PRIVATE ${brain})
  add_test(NAME Herd.C COMMAND ${CMAKE_COMMAND} -DREFERENCE=$<TARGET_FILE:wits-herd>
    -DTWIN=$<TARGET_FILE:wits-herd-c> -P ${CMAKE_CURRENT_SOURCE_DIR}/same_hash.cmake)
  if(WITS_TOOLS)
    foreach(part library engines)
      add_test(NAME CSharp.${part} COMMAND /usr/bin/python3 -B -m unittest test_${part}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/bindings/csharp/tests)
      set_tests_properties(CSharp.${part} PROPERTIES TIMEOUT 300 ENVIRONMENT
        "WITS_LIBRARY=$<TARGET_LINKER_FILE:wits_c>;WITS_HERD=$<TARGET_FILE:wits-herd>")
    endforeach()
  endif()
endif()
