# CMake knows WASI by name only from 3.31.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# The default stack is 64 KiB and lies above the data, which an overflow would silently overwrite.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576 -Wl,--stack-first")
set(CMAKE_CROSSCOMPILING_EMULATOR
    node --no-warnings ${CMAKE_CURRENT_LIST_DIR}/../../tests/golden/run_wasm.mjs)
