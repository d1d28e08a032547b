pronk_layer(script USES world input lua PACKAGES jansson)

# The Lua side of the API and the stock mod are compiled in, so that the library needs no file.
set(scripts ${PROJECT_SOURCE_DIR}/scripts)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${scripts} ${scripts}/base/* ${scripts}/pronk/*.lua
     ${scripts}/template/*.lua)
list(FILTER embedded EXCLUDE REGEX "^base/tests/|^pronk/meta/|/\\.|~$")
foreach(path ${embedded})
  string(MAKE_C_IDENTIFIER ${path} name)
  string(APPEND arrays "static const unsigned char ${name}[] = {\n#embed \"${scripts}/${path}\" suffix(,)\n0};\n")
  string(APPEND entries "{\"${path}\", ${name}, sizeof ${name} - 1},\n")
endforeach()
# This word makes ccache run the preprocessor; without that it misses a change in what is embedded.
string(PREPEND arrays "// __TIME__\n")
file(CONFIGURE OUTPUT embedded_scripts.c
     CONTENT "#include \"script/mod.h\"\n${arrays}const embedded_file embedded_scripts[] = {\n${entries}{}};\n" @ONLY)
target_sources(pronk_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_scripts.c)
