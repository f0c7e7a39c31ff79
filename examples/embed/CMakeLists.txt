cmake_minimum_required(VERSION 3.25)
project(embed CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(wits REQUIRED COMPONENTS formats)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE wits::formats)
