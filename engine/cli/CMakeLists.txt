file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
add_executable(pronk EXCLUDE_FROM_ALL ${sources})
set_target_properties(pronk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(pronk PRIVATE pronk_host $<TARGET_NAME_IF_EXISTS:pronk_app>)
