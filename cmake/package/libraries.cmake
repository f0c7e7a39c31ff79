# Which libraries are installed for programs to link, and what each of them needs.

# Those with public headers. What they link is installed with them.
set(wits_public_libraries
  runtime tree utility planner rules rdf pddl formats execution recorder replay studio c c_static)

# The pkg-config modules of each target PACKAGE::NAME of another project, by its NAME.
set(wits_modules_of_Threads "")
set(wits_modules_of_hwy libhwy)
set(wits_modules_of_yaml-cpp yaml-cpp)
set(wits_modules_of_pugixml pugixml)
set(wits_modules_of_SSL openssl)
set(wits_modules_of_wits_rdf serd-0 re2 libutf8proc libxxhash nettle zlib)
set(wits_modules_of_wits_zstd libzstd)
set(wits_modules_of_wits_httplib cpp-httplib)

# wits_closure(libraries others names...) gives the named libraries that this build has and all that
# a program links through them, each before those that it uses; and the other projects' targets.
function(wits_closure libraries_out others_out)
  set(libraries "")
  set(others "")
  set(queue ${ARGN})
  while(queue)
    list(POP_FRONT queue name)
    if(NOT TARGET wits_${name})
      continue()
    endif()
    list(REMOVE_ITEM libraries ${name})
    list(APPEND libraries ${name})
    get_property(links TARGET wits_${name} PROPERTY INTERFACE_LINK_LIBRARIES)
    if(BUILD_SHARED_LIBS)
      # Programs do not link these, but they are loaded.
      get_property(loaded TARGET wits_${name} PROPERTY LINK_LIBRARIES)
      list(FILTER loaded INCLUDE REGEX ^wits::)
      list(APPEND links ${loaded})
    endif()
    list(FILTER links EXCLUDE REGEX "_INTERFACE:|^::@")
    list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
    foreach(link IN LISTS links)
      string(REGEX REPLACE ".*::" "" short ${link})
      if(link MATCHES "^wits(::|_)(.*)")
        list(APPEND queue ${CMAKE_MATCH_2})
      elseif(DEFINED wits_modules_of_${short})
        list(APPEND others ${link})
      elseif(NOT link STREQUAL CMAKE_DL_LIBS)
        message(FATAL_ERROR "wits::${name} links ${link}: add that to cmake/package/")
      endif()
    endforeach()
  endwhile()
  list(REMOVE_DUPLICATES others)
  set(${libraries_out} ${libraries} PARENT_SCOPE)
  set(${others_out} ${others} PARENT_SCOPE)
endfunction()

# What a C compiler leaves out when it links C++ code.
set(wits_cxx_library ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER wits_cxx_library INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES wits_cxx_library)
