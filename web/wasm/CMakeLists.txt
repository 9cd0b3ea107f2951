# The module of the JavaScript package: the whole core, with every public function exported.
add_executable(tread-wasm hooks.c)
tread_target_options(tread-wasm)
set_target_properties(tread-wasm PROPERTIES
    OUTPUT_NAME tread SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(tread-wasm PRIVATE -Wl,--whole-archive tread -Wl,--no-whole-archive)
target_link_options(tread-wasm PRIVATE -mexec-model=reactor
    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all)
