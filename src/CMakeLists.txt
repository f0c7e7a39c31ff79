find_package(Threads REQUIRED)

wits_library(core FOLDERS core)

if(WITS_FORMATS)
  find_package(yaml-cpp REQUIRED)
  wits_library(yaml FOLDERS formats/yaml PUBLIC wits::core PRIVATE yaml-cpp EXCEPTIONS)
endif()
