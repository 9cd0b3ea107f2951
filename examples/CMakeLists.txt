add_executable(first_car first_car.c)
tread_target_options(first_car)
target_link_libraries(first_car PRIVATE tread::tread)
