find_package(PkgConfig REQUIRED)
pkg_check_modules(io_packages REQUIRED IMPORTED_TARGET libfyaml jansson assimp)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(tread-io ${sources})
add_library(tread::io ALIAS tread-io)
tread_target_options(tread-io)
target_include_directories(tread-io PRIVATE .)
target_compile_definitions(tread-io PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(tread-io
    PUBLIC tread
    PRIVATE PkgConfig::io_packages ${MESHOPTIMIZER_LIBRARY} ${DRACO_LIBRARY} m)
# For O_TMPFILE and sendmmsg, where the system has them.
set_source_files_properties(file/output.c net/udp.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
# The tests compress their own glTF files.
target_link_libraries(tread-io INTERFACE $<$<BOOL:${TREAD_TESTS}>:${MESHOPTIMIZER_LIBRARY}>)
