cmake_minimum_required(VERSION 3.25)
project(game CXX)

if(DEFINED URL)
  include(FetchContent)
  FetchContent_Declare(wits GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(wits)
else()
  find_package(wits ${VERSION} REQUIRED ${COMPONENTS})
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE wits::tree)

if(TARGET wits::studio AND NOT DEFINED URL)
  add_executable(everything everything.cpp)
  target_link_libraries(everything PRIVATE wits::formats wits::recorder wits::studio)
endif()
