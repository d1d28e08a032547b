# The part of the benchmarks that goes through the C API. It sees only the public header.
file(GLOB sources CONFIGURE_DEPENDS probe/*.c)
add_executable(pronk_probe ${sources})
target_link_libraries(pronk_probe PRIVATE pronk_public PkgConfig::support_packages)
set_target_properties(pronk_probe PROPERTIES PRONK_WHOLE_PROGRAM TRUE RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
