# Fails unless the commands REFERENCE and TWIN print one hash, which depends on the steps.

function(hash_of out steps)
  execute_process(COMMAND ${ARGN} 2500 ${steps} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
  if(NOT printed MATCHES "^([0-9a-f]+) ")
    message(FATAL_ERROR "${ARGN} printed no hash: ${printed}")
  endif()
  set(${out} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

hash_of(earlier 299 ${REFERENCE})
hash_of(expected 300 ${REFERENCE})
hash_of(found 300 ${TWIN})
if(NOT found STREQUAL expected OR earlier STREQUAL expected)
  message(FATAL_ERROR "the twin gave ${found}; C++ gave ${expected}, and ${earlier} a step earlier")
endif()
