find_package(fmt REQUIRED)
# Debian's Recast has no CMake or pkg-config files.
find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)

wits_library(stage FOLDERS ground scene play keep picture
  PUBLIC wits::runtime wits::recorder
  PRIVATE wits::tree wits::utility wits::formats wits::yaml fmt::fmt Recast Detour DetourCrowd
  EXCEPTIONS)
target_include_directories(wits_stage PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(wits_stage SYSTEM PRIVATE ${RECAST_HEADERS})
