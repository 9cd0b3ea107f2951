set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
# Static, so that qemu needs no Arm64 loader.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
# This processor has no SVE, whose long registers make each vector operation slower to emulate.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu neoverse-n1)
