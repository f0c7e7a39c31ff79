cmake_minimum_required(VERSION 3.25)
project(guard-game CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(wits REQUIRED COMPONENTS formats)
endif()

add_executable(guard-game main.cpp)
target_link_libraries(guard-game PRIVATE wits::formats)
