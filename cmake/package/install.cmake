# What `cmake --install` puts where. All of it is found by relative paths, so a prefix may move.

include(CMakePackageConfigHelpers)
set(made ${PROJECT_BINARY_DIR}/package)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wits)

# Lets a target that is installed in `folder` find the shared C++ libraries.
function(wits_find_libraries_from folder target)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH way ${CMAKE_INSTALL_FULL_${folder}} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${way}")
  endif()
endfunction()

# Each target has a file of its own, so that find_package can take some and leave the others.
function(wits_export target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT wits-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT wits-${name} NAMESPACE wits:: FILE targets.cmake DESTINATION ${config_folder}/${name})
endfunction()

wits_closure(exported others ${wits_public_libraries})
set(components "")
set(needs "")
foreach(name IN LISTS exported)
  wits_export(wits_${name} ${name})
  wits_find_libraries_from(LIBDIR wits_${name})
  if(name IN_LIST wits_public_libraries)
    wits_closure(libraries others ${name})
    list(REVERSE libraries)
    list(APPEND components ${name})
    string(APPEND needs "set(_wits_libraries_of_${name} ${libraries})\n")
    string(APPEND needs "set(_wits_others_of_${name} ${others})\n")
  endif()
endforeach()
foreach(prefix wits_rdf wits_zstd wits_httplib)
  string(APPEND needs "set(_wits_modules_of_${prefix} ${wits_modules_of_${prefix}})\n")
endforeach()
if(TARGET wits_c_static)
  foreach(library IN LISTS wits_cxx_library)
    set_property(TARGET wits_c_static APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<INSTALL_INTERFACE:${library}>)
  endforeach()
endif()
if(TARGET wits-asp-worker)
  wits_export(wits-asp-worker asp_worker)
  wits_find_libraries_from(BINDIR wits-asp-worker)
endif()
install(DIRECTORY include/wits TYPE INCLUDE)

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/wits-config.cmake.in ${made}/wits-config.cmake
  INSTALL_DESTINATION ${config_folder} PATH_VARS CMAKE_INSTALL_BINDIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(${made}/wits-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${made}/wits-config.cmake ${made}/wits-config-version.cmake
  ${CMAKE_CURRENT_LIST_DIR}/programs-folder.in DESTINATION ${config_folder})
include(${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake)

install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/wits)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
if(WITS_TOOLS)
  install(TARGETS wits)
  wits_find_libraries_from(BINDIR wits)
  if(BUILD_SHARED_LIBS)
    foreach(name agents mosim outside scenario stage studio_scene)
      install(TARGETS wits_${name} LIBRARY NAMELINK_SKIP)
      wits_find_libraries_from(LIBDIR wits_${name})
    endforeach()
  endif()
  # They lie as in the checkout, so that the manual's links lead on.
  install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/wits
    PATTERN ".*" EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/wits)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/cpack.cmake)
endif()
