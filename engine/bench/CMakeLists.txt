pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)

# The part of the benchmarks that goes through the C API. It links libpronk.so, as a game does.
file(GLOB sources CONFIGURE_DEPENDS probe/*.c)
add_executable(pronk_probe ${sources})
target_link_libraries(pronk_probe PRIVATE pronk::pronk PkgConfig::glib m)
target_compile_options(pronk_probe PRIVATE -fno-plt)
set_target_properties(pronk_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
