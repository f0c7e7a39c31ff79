find_package(Threads REQUIRED)

wits_library(core FOLDERS core)
wits_library(runtime FOLDERS memory runtime PUBLIC wits::core PRIVATE Threads::Threads)
wits_library(tree FOLDERS tree PUBLIC wits::runtime)
wits_library(planner FOLDERS planner PUBLIC wits::core)

if(WITS_FORMATS)
  find_package(yaml-cpp REQUIRED)
  wits_library(yaml FOLDERS formats/yaml PUBLIC wits::core PRIVATE yaml-cpp EXCEPTIONS)
  wits_library(pddl FOLDERS formats/pddl PUBLIC wits::planner)
  find_package(pugixml REQUIRED)
  wits_library(formats FOLDERS formats/load formats/brain formats/draw formats/xml
    PUBLIC wits::tree wits::yaml PRIVATE pugixml::pugixml)
endif()
