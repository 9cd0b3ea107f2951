find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

set(sources main.cpp options.cpp cases.cpp rounds.cpp scenes.cpp
    engines/browser.cpp engines/node.cpp engines/peer_car.cpp engines/tread.cpp
    trials/cars.cpp trials/characters.cpp trials/dis.cpp trials/humans.cpp trials/props.cpp
    trials/rays.cpp
    report/chart.cpp report/figures.cpp report/files.cpp report/json.cpp report/markdown.cpp)

# Apart, each of these spends most of its build and lint on the standard headers, so they make one
# unit. Clang's analyser looks into included sources only from a file named "UnifiedSource".
list(TRANSFORM sources REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)")
list(JOIN sources "\n" includes)
file(CONFIGURE OUTPUT UnifiedSource.cpp CONTENT "${includes}\n")

add_executable(tread-bench ${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource.cpp)
target_include_directories(tread-bench PRIVATE .)
add_compile_definitions(
    BENCH_WEB="${PROJECT_SOURCE_DIR}/web"
    BENCH_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
tread_target_options(tread-bench)
target_link_libraries(tread-bench PRIVATE tread::io PkgConfig::jansson)
set_target_properties(tread-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Each peer is one file, with flags of its own. One that is not found is reported as skipped.
function(tread_bench_peer name)
    add_library(bench_${name} OBJECT engines/${name}.cpp)
    target_include_directories(bench_${name} PRIVATE .)
    tread_target_options(bench_${name})
    target_link_libraries(bench_${name} PUBLIC tread ${ARGN})
    target_link_libraries(tread-bench PRIVATE bench_${name})
    string(TOUPPER WITH_${name} macro)
    target_compile_definitions(tread-bench PRIVATE ${macro})
endfunction()

pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
    tread_bench_peer(bullet PkgConfig::bullet)
endif()

find_library(EMBREE_LIBRARY embree3)
if(EMBREE_LIBRARY)
    tread_bench_peer(embree ${EMBREE_LIBRARY})
endif()

set(JOLT_ROOT "" CACHE PATH "The prefix of a Jolt 5.5 that is built as conda-forge's is")
if(JOLT_ROOT)
    if(NOT EXISTS ${JOLT_ROOT}/lib/libJolt.so)
        message(FATAL_ERROR "JOLT_ROOT is ${JOLT_ROOT}, which has no lib/libJolt.so")
    endif()
    # The package's own CMake export sets defines that its library was not built with.
    tread_bench_peer(jolt ${JOLT_ROOT}/lib/libJolt.so)
    target_include_directories(bench_jolt SYSTEM PRIVATE ${JOLT_ROOT}/include)
    target_compile_definitions(bench_jolt PRIVATE
        NDEBUG JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM)
    target_compile_options(bench_jolt PRIVATE -fno-rtti)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
        target_compile_options(bench_jolt PRIVATE -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfpmath=sse)
    endif()
endif()
