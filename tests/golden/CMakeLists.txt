file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(golden ${sources})
tread_target_options(golden)
target_link_libraries(golden PRIVATE arena)

set(TREAD_PILE_UP every CACHE STRING "The lanes that the short scripts are checked in: every, each, or one")
set(TREAD_LONG_DRIVE each CACHE STRING
    "The lanes that the 100,000-tick script is checked in: every, each, or one set such as best")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS hashes.txt)
function(tread_golden_test script mode)
    file(STRINGS hashes.txt line REGEX "^${script} ")
    string(REPLACE "${script} " "" hash "${line}")
    add_test(NAME golden/${script}/${mode} COMMAND golden ${script} ${mode} ${hash} ${ARGN})
    set_tests_properties(golden/${script}/${mode} PROPERTIES TIMEOUT 900)
endfunction()

tread_golden_test(pile-up ${TREAD_PILE_UP})
tread_golden_test(long-drive ${TREAD_LONG_DRIVE})
tread_golden_test(deathmatch ${TREAD_PILE_UP})

# Every build saves a snapshot and resumes from it, or from that of another build if one is given.
set(TREAD_GOLDEN_SNAPSHOT "" CACHE FILEPATH "The pile-up.snapshot of another build, to resume from")
if(TREAD_GOLDEN_SNAPSHOT)
    # WebAssembly can open files in its working folder alone.
    get_filename_component(folder ${TREAD_GOLDEN_SNAPSHOT} DIRECTORY)
    get_filename_component(name ${TREAD_GOLDEN_SNAPSHOT} NAME)
    tread_golden_test(pile-up resume ${name})
    set_tests_properties(golden/pile-up/resume PROPERTIES WORKING_DIRECTORY ${folder})
else()
    tread_golden_test(pile-up save pile-up.snapshot)
    tread_golden_test(pile-up resume pile-up.snapshot)
    set_tests_properties(golden/pile-up/save PROPERTIES FIXTURES_SETUP snapshot)
    set_tests_properties(golden/pile-up/resume PROPERTIES FIXTURES_REQUIRED snapshot)
endif()
