# Also a project of its own, against an installed Pronk: cmake -S THIS_FOLDER -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 4.4)
project(pronk_examples LANGUAGES C)
set(CMAKE_C_STANDARD 23)

if(NOT TARGET pronk::pronk)
  find_package(pronk REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)

add_executable(own_window own_window.c)
target_link_libraries(own_window PRIVATE pronk::pronk PkgConfig::sdl)

add_executable(rollback rollback.c)
target_link_libraries(rollback PRIVATE pronk::pronk)
