# WebAssembly is downloaded, so only the code that a tick spends its time in is built for speed.
# The rest is built for size, and that includes any new folder. Neither can change a result.
function(tread_build_cold_code_for_size)
    set(hot
        "dynamics/" "geometry/" "character/" "human/" "vehicle/" "walker/" "step/step"
        "pilot/" "traversal/" "world/(entity_input|entity_motion|events|platform|prefetch|table|trigger)"
        "base/(hash|maths|sort)" "save/snapshot" "world/(bounds|crowd_index|crowd_shape|query_)")
    # These run as something is made or tuned, or seldom.
    set(cold_among_them
        "[a-z]+/(model|presets)" "vehicle/(readout|recovery)"
        "geometry/(bvh_build|heightfield|hills|hull|mesh|mesh_edges|piece|primitive)")
    # Unrolling pays only in these, which loop over the three axes.
    set(unrolled "geometry/(manifold|separation)")
    foreach(patterns hot cold_among_them unrolled)
        list(JOIN ${patterns} "|" ${patterns})
    endforeach()

    foreach(source IN LISTS ARGN)
        file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
        if(NOT path MATCHES "^(${hot})" OR path MATCHES "^(${cold_among_them})\\.c$")
            set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -Oz)
        elseif(NOT path MATCHES "^(${unrolled})")
            set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -fno-unroll-loops)
        endif()
    endforeach()
endfunction()
