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
endif()
