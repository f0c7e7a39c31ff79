# It needs no test library, so that it can be built for another machine.
wits_program(wits-portable FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} LINK wits::planner wits::tree wits::utility)
target_sources(wits-portable PRIVATE ../tree/describe.cpp ../tree/sketch.cpp ../tree/troupe.cpp)
target_include_directories(wits-portable PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_compile_options(wits-portable PRIVATE -O0)

if(WITS_PORTABLE_CHECK)
  wits_c_program(wits-portable-c wits::c ../packages/c_game/game.c)
endif()
