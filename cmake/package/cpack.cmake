# `cpack` makes an archive and, on Linux, a Debian package. Both hold what `cmake --install` does.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The Wits authors")
set(CPACK_PACKAGE_CONTACT "The Wits authors <wits@example.org>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Wits runs behaviour trees, state machines, utility, goal planning, answer set
rules and SPARQL beliefs over one memory and one set of actions. This package
has the wits command with Studio, the examples, and the C and C++ libraries.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER wits-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.(git|venv|cache)/" "^${PROJECT_SOURCE_DIR}/build/"
  /node_modules/ /studio/dist/ /__pycache__/)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(LINUX AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# clingo is loaded at run time, which dpkg-shlibdeps does not see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS gringo)
# For drawings, and to link the static libraries.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz pkg-config
  libcpp-httplib-dev libhwy-dev libpugixml-dev libre2-dev libserd-dev libssl-dev libutf8proc-dev
  libxxhash-dev libyaml-cpp-dev libzstd-dev nettle-dev zlib1g-dev)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
