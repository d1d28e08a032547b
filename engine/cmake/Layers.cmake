find_package(PkgConfig REQUIRED)

# pronk_layer(NAME [USES layer...] [PACKAGES pkg-config-module...])
#
# Builds the calling folder as the static library pronk_NAME. A layer's headers are reached through a link that only
# its users have on their include path, so an #include against the direction of dependencies does not compile.
function(pronk_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PACKAGES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.h)
  add_library(pronk_${name} STATIC ${sources})
  set_target_properties(pronk_${name} PROPERTIES LINKER_LANGUAGE C)

  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${name} SYMBOLIC)
  target_include_directories(pronk_${name} PUBLIC ${view} ${PROJECT_SOURCE_DIR}/engine/include)

  # Reading GLib's header is much of the time of compiling a small file. The main build still finds missing includes.
  if(PRONK_SANITIZE)
    target_precompile_headers(pronk_${name} PRIVATE <glib.h>)
  endif()

  list(TRANSFORM layer_USES PREPEND pronk_)
  target_link_libraries(pronk_${name} PUBLIC ${layer_USES} m)
  if(layer_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET GLOBAL ${layer_PACKAGES})
    target_link_libraries(pronk_${name} PUBLIC PkgConfig::${name}_packages)
  endif()
endfunction()
