# Each exits with a failure unless it comes out as it says.
foreach(example first_car dash_and_swim prediction own_match)
    add_executable(${example} ${example}.c)
    tread_target_options(${example})
    target_link_libraries(${example} PRIVATE tread::tread)
    add_test(NAME examples/${example} COMMAND ${example})
endforeach()

add_executable(count_triangles count_triangles.c)
tread_target_options(count_triangles)
target_link_libraries(count_triangles PRIVATE tread::io)
