# The module of the JavaScript package: the core, with every public function exported.
add_executable(tread-wasm hooks.c)
tread_target_options(tread-wasm)
set_target_properties(tread-wasm PROPERTIES
    OUTPUT_NAME tread SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The session stays out, for its size: a game links it into a module of its own, with its hooks.
target_link_libraries(tread-wasm PRIVATE "$<FILTER:$<TARGET_OBJECTS:tread>,EXCLUDE,/tread.dir/(./)?session/>" tread)
target_link_options(tread-wasm PRIVATE -mexec-model=reactor
    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all)
