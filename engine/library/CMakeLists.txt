add_library(pronk_shared SHARED)
add_library(pronk::pronk ALIAS pronk_shared)
foreach(layer ${core_layers})
  target_sources(pronk_shared PRIVATE $<TARGET_OBJECTS:pronk_${layer}>)
endforeach()
target_link_libraries(pronk_shared PRIVATE pronk_timeline)
target_include_directories(pronk_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
target_link_options(pronk_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(pronk_shared PROPERTIES
  OUTPUT_NAME pronk EXPORT_NAME pronk LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} PRONK_WHOLE_PROGRAM TRUE
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(PRONK_LUA_LIBRARY MATCHES "\\.a$")
  target_sources(pronk_shared PRIVATE lua_streams.c)
  set_source_files_properties(lua_streams.c PROPERTIES COMPILE_OPTIONS -fno-lto)
  target_link_options(pronk_shared PRIVATE LINKER:--wrap=stdin,--wrap=stdout,--wrap=stderr)
endif()
