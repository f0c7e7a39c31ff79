cmake_minimum_required(VERSION 3.25)
project(nav2 CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(wits REQUIRED COMPONENTS formats)
endif()

add_executable(nav2 controls.cpp main.cpp)
target_link_libraries(nav2 PRIVATE wits::formats)
