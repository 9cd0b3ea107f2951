# A user's project. It fetches Tread from REPOSITORY if that is set, and else finds it installed.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(tread GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(tread)
else()
    find_package(tread 0.1 REQUIRED COMPONENTS ${COMPONENTS})
endif()

add_executable(game ${PROGRAM})
target_link_libraries(game PRIVATE tread::tread)

if(TARGET tread::io)
    add_executable(count_triangles ../../examples/count_triangles.c)
    target_link_libraries(count_triangles PRIVATE tread::io)
endif()
