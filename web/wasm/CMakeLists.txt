# The module of the JavaScript package: the core, with every public function exported.
add_executable(tread-wasm hooks.c)
tread_target_options(tread-wasm)
set_target_properties(tread-wasm PROPERTIES
    OUTPUT_NAME tread SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The session stays out, for its size: a game links it into a module of its own, with its hooks.
target_link_libraries(tread-wasm PRIVATE "$<FILTER:$<TARGET_OBJECTS:tread>,EXCLUDE,/tread.dir/(./)?session/>" tread)
# -O0 keeps clang from running wasm-opt in its own way.
target_link_options(tread-wasm PRIVATE -mexec-model=reactor -O0
    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all,--keep-section=target_features)

# These are the passes of wasm-opt -Os that pay. It would also cut the data into pieces, which gzip
# then packs worse. The low memory is the far end of the stack, so offsets may fold into loads.
find_program(TREAD_WASM_OPT wasm-opt REQUIRED)
add_custom_command(TARGET tread-wasm POST_BUILD VERBATIM
    COMMAND ${TREAD_WASM_OPT} $<TARGET_FILE:tread-wasm> -o $<TARGET_FILE:tread-wasm>
        --low-memory-unused --optimize-level=2 --shrink-level=1
        --duplicate-function-elimination --dae-optimizing --ssa-nomerge --dce --remove-unused-names
        --remove-unused-brs --optimize-instructions --precompute-propagate
        --optimize-added-constants-propagate --code-pushing --simplify-locals-nostructure --vacuum
        --reorder-locals --remove-unused-brs --merge-locals --coalesce-locals --local-cse
        --simplify-locals --vacuum --reorder-locals --coalesce-locals --reorder-locals --vacuum
        --code-folding --merge-blocks --remove-unused-brs --optimize-instructions --rse --vacuum
        --duplicate-function-elimination --generate-stack-ir --optimize-stack-ir)

# The sandbox's own module, from the same objects: the core, the session and Arena.
add_executable(arena-wasm hooks.c arena.c)
tread_target_options(arena-wasm)
set_target_properties(arena-wasm PROPERTIES
    OUTPUT_NAME arena SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(arena-wasm PRIVATE $<TARGET_OBJECTS:tread> arena)
set(arena_exports world_create world_hook world_is_arena input_pack aim_at get_player player_of
    get_pickups get_hulks)
list(TRANSFORM arena_exports PREPEND LINKER:--export=arena_)
target_link_options(arena-wasm PRIVATE -mexec-model=reactor -O0 ${arena_exports}
    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all)
