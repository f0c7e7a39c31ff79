foreach(part archive debian git.SmallGame)
  add_test(NAME Packages.${part} COMMAND /usr/bin/python3 -B -m unittest -v test_${part}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Packages.${part} PROPERTIES TIMEOUT 900
    ENVIRONMENT WITS_BUILD=${PROJECT_BINARY_DIR} SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endforeach()

add_test(NAME Scripts.AbsentBuildsDoNotAgree
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/compare-builds absent absent)
add_test(NAME Scripts.AMisspeltUseIsRefused COMMAND ${PROJECT_SOURCE_DIR}/scripts/install-packages pyton)
set_tests_properties(Scripts.AbsentBuildsDoNotAgree Scripts.AMisspeltUseIsRefused PROPERTIES WILL_FAIL ON)
