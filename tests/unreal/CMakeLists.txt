wits_program(unreal-module FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} LINK wits::formats)
target_include_directories(unreal-module PRIVATE engine ${PROJECT_SOURCE_DIR}/examples/unreal)
target_compile_options(unreal-module PRIVATE -O0 -fno-exceptions -fno-rtti)
add_test(NAME Unreal.Module COMMAND unreal-module)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_test(NAME Unreal.Macros COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/macros.py)
endif()
