# The files for pkg-config.

# wits_pkg_config(module description libraries...), unless this build lacks the first library.
function(wits_pkg_config module description)
  if(NOT TARGET wits_${ARGV2})
    return()
  endif()
  wits_closure(libraries others ${ARGN})
  set(flags "")
  foreach(name IN LISTS libraries)
    get_target_property(type wits_${name} TYPE)
    if(name STREQUAL c_static)
      # By its whole name, as the shared library would be preferred.
      list(APPEND flags "-l:$<TARGET_FILE_NAME:wits_${name}>")
    elseif(NOT type STREQUAL INTERFACE_LIBRARY)
      list(APPEND flags "-l$<TARGET_LINKER_FILE_BASE_NAME:wits_${name}>")
    endif()
  endforeach()
  set(requires "")
  list(TRANSFORM others REPLACE ".*::" "")
  foreach(other IN LISTS others)
    list(APPEND requires ${wits_modules_of_${other}})
  endforeach()
  if(NOT ARGV2 STREQUAL c)
    list(TRANSFORM CMAKE_DL_LIBS PREPEND -l)
    list(TRANSFORM wits_cxx_library PREPEND -l)
    list(APPEND flags -pthread ${CMAKE_DL_LIBS} ${wits_cxx_library})
  endif()
  list(JOIN flags " " flags)
  list(JOIN requires " " requires)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH headers ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(GENERATE OUTPUT ${made}/${module}.pc CONTENT "libdir=\${pcfiledir}/..
includedir=\${pcfiledir}/${headers}

Name: ${module}
Description: ${PROJECT_DESCRIPTION}: ${description}
Version: ${PROJECT_VERSION}
Requires: ${requires}
Cflags: -I\${includedir}
Libs: -L\${libdir} ${flags}
")
  install(FILES ${made}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

wits_pkg_config(wits "the C API" c)
wits_pkg_config(wits-static "the C API, linked statically" c_static)
wits_pkg_config(wits-runtime "the C++20 runtime, trees, utility and planning" tree utility planner)
wits_pkg_config(wits-cxx "all of the C++20 API" formats execution replay studio)
