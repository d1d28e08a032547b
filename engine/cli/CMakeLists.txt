file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
list(FILTER sources EXCLUDE REGEX "/play(_elsewhere)?\\.c$")
add_library(pronk_commands OBJECT ${sources})
target_link_libraries(pronk_commands PUBLIC pronk_analysis)

# Loading SDL's libraries takes longer than most commands do. So pronk has none, and hands `play` to pronk-window.
add_executable(pronk play_elsewhere.c)
target_link_libraries(pronk PRIVATE pronk_commands)
add_executable(pronk-window play.c)
target_link_libraries(pronk-window PRIVATE pronk_commands pronk_app)
if(NOT PRONK_SANITIZE STREQUAL thread) # That build opens no window.
  add_dependencies(pronk pronk-window)
endif()
set_target_properties(pronk pronk-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
