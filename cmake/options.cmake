# The language level, warnings and floating-point rules of every target in the project.
function(tread_target_options target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise $<$<BOOL:${TREAD_WERROR}>:/WX>)
        return()
    endif()
    # -ffp-contract=off alone is not enough: gcc's vectoriser fuses regardless where it can.
    target_compile_options(${target} PRIVATE
        -ffp-contract=off -fno-tree-vectorize -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wundef -Wformat=2
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${TREAD_WERROR}>:-Werror>)
endfunction()

# A shared library's name changes only with the ABI.
function(tread_name_by_abi target)
    file(STRINGS ${PROJECT_SOURCE_DIR}/include/tread/base.h line REGEX "^#define TREAD_ABI_VERSION ")
    string(REGEX MATCH "[0-9]+$" abi "${line}")
    set_target_properties(${target} PROPERTIES SOVERSION ${abi})
endfunction()
