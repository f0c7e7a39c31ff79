find_package(Threads REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(wits_httplib REQUIRED IMPORTED_TARGET ${wits_modules_of_wits_httplib})

wits_library(http FOLDERS http EXCEPTIONS
  PUBLIC wits::core Threads::Threads PRIVATE PkgConfig::wits_httplib OpenSSL::SSL)
target_include_directories(wits_http PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tools>)

add_subdirectory(studio)
if(NOT WITS_TOOLS)
  return()
endif()

wits_library(outside FOLDERS outside EXCEPTIONS PUBLIC wits::http wits::rdf)

# Thrift's code is generated while configuring, so that lint finds it without a build.
pkg_check_modules(thrift REQUIRED IMPORTED_TARGET thrift)
find_program(WITS_THRIFT thrift REQUIRED)
set(idl ${CMAKE_CURRENT_SOURCE_DIR}/mosim/idl)
set(generated ${PROJECT_BINARY_DIR}/generated/mosim)
file(MAKE_DIRECTORY ${generated})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${idl}/mosim.thrift)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${WITS_THRIFT} -out ${generated}
  --gen cpp:no_skeleton,no_default_operators,no_ostream_operators ${idl}/mosim.thrift)
add_library(wits_mosim_wire OBJECT
  ${generated}/mosim_types.cpp ${generated}/Peer.cpp ${generated}/EventCallback.cpp ${generated}/Ajan.cpp)
target_compile_features(wits_mosim_wire PUBLIC cxx_std_20)
target_compile_options(wits_mosim_wire PRIVATE -O0 -g0 -w)
target_include_directories(wits_mosim_wire SYSTEM PUBLIC ${generated} ${idl})
target_include_directories(wits_mosim_wire PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(wits_mosim_wire PUBLIC PkgConfig::thrift)
set_target_properties(wits_mosim_wire PROPERTIES EXPORT_COMPILE_COMMANDS OFF
  POSITION_INDEPENDENT_CODE "${BUILD_SHARED_LIBS}")

wits_library(mosim FOLDERS mosim EXCEPTIONS PUBLIC wits::outside PRIVATE wits_mosim_wire)
set_target_properties(wits_mosim PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

wits_library(agents FOLDERS agents EXCEPTIONS
  PUBLIC wits::execution wits::mosim PRIVATE nlohmann_json::nlohmann_json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS agents/openapi.yaml)
file(READ agents/openapi.yaml openapi)
file(CONFIGURE OUTPUT generated/agents_openapi.inc CONTENT "R\"wits_file(@openapi@)wits_file\"" @ONLY)
target_include_directories(wits_agents PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
