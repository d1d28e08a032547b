pronk_layer(script USES world input lua PACKAGES jansson)

# The Lua side of the API and the stock mod are compiled in, so that the library needs no file.
set(scripts ${PROJECT_SOURCE_DIR}/scripts)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${scripts} ${scripts}/base/* ${scripts}/pronk/*.lua
     ${scripts}/template/*.lua)
list(FILTER embedded EXCLUDE REGEX "^base/tests/|^pronk/meta/|/\\.|~$")
list(TRANSFORM embedded PREPEND ${scripts}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_scripts.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${scripts} "-DFILES=${embedded}" -DOUTPUT=embedded_scripts.c -P
          ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${embedded_paths} embed.cmake
  VERBATIM)
target_sources(pronk_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_scripts.c)
