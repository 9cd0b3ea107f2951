find_package(PkgConfig REQUIRED)
pkg_check_modules(cli_packages REQUIRED IMPORTED_TARGET jansson libwebsockets libenet)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(tread-cli ${sources})
tread_target_options(tread-cli)
set_target_properties(tread-cli PROPERTIES
    OUTPUT_NAME tread RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
target_compile_definitions(tread-cli PRIVATE _XOPEN_SOURCE=700)
set_source_files_properties(web/sandbox.c PROPERTIES
    COMPILE_DEFINITIONS INSTALLED_SANDBOX="${to_data}/tread/sandbox")
target_link_libraries(tread-cli PRIVATE tread::io arena PkgConfig::cli_packages m)
target_include_directories(tread-cli PRIVATE .)
