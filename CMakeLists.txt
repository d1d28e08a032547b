cmake_minimum_required(VERSION 4.4)
project(pronk VERSION 0.1.0 LANGUAGES C DESCRIPTION "A character-controller runtime for modders")

include(GNUInstallDirs)
include(engine/cmake/Compiler.cmake)
include(engine/cmake/Layers.cmake)
include(engine/cmake/Lua.cmake)

enable_testing()
add_subdirectory(engine)
