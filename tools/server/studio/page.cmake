# Builds the front end in STUDIO, unless it is built already, and copies it to PAGE.
# The result is kept in STUDIO, so that all build folders share it.

# Sets `out` to a hash of files, and `out`_is_new to whether the file `stamp` holds another.
function(hash_files out stamp)
  set(hashes "")
  foreach(file IN LISTS ARGN)
    file(SHA256 ${STUDIO}/${file} hash)
    string(APPEND hashes "${file} ${hash}\n")
  endforeach()
  string(SHA256 hash "${hashes}")
  set(known "")
  if(EXISTS ${stamp})
    file(READ ${stamp} known)
  endif()
  string(COMPARE NOTEQUAL "${hash}" "${known}" is_new)
  set(${out} ${hash} PARENT_SCOPE)
  set(${out}_is_new ${is_new} PARENT_SCOPE)
endfunction()

function(npm)
  find_program(npm npm REQUIRED)
  execute_process(COMMAND ${npm} ${ARGN} WORKING_DIRECTORY ${STUDIO} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(LOCK ${STUDIO}/dist/.lock)
hash_files(packages ${STUDIO}/node_modules/.wits-stamp package-lock.json)
file(GLOB_RECURSE sources RELATIVE ${STUDIO} ${STUDIO}/src/*)
hash_files(page ${STUDIO}/dist/.wits-stamp ${sources} build.mjs package-lock.json tsconfig.json)

# Without PAGE it only installs the packages, which lint and the tests need too.
if(packages_is_new AND (page_is_new OR NOT PAGE))
  npm(ci --no-audit --no-fund --loglevel=error)
  file(WRITE ${STUDIO}/node_modules/.wits-stamp ${packages})
endif()
if(NOT PAGE)
  return()
endif()
if(page_is_new)
  npm(run --silent build)
  file(WRITE ${STUDIO}/dist/.wits-stamp ${page})
endif()

file(MAKE_DIRECTORY ${PAGE})
foreach(file index.html studio.js studio.css)
  file(COPY_FILE ${STUDIO}/dist/${file} ${PAGE}/${file})
endforeach()
# Neither the build tool nor a compiler cache sees what the assembler takes in, but they see this.
file(WRITE ${PAGE}/stamp.hpp "static_assert(sizeof(\"${page}\") > 0);\n")
