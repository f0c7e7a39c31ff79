find_package(Threads REQUIRED)

wits_library(core FOLDERS core)
