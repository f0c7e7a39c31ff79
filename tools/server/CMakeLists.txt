find_package(Threads REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

wits_library(http FOLDERS http EXCEPTIONS
  PUBLIC wits::core Threads::Threads PRIVATE PkgConfig::httplib OpenSSL::SSL)
target_include_directories(wits_http PUBLIC ${PROJECT_SOURCE_DIR}/tools)
