add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE wits::formats)
