pronk_layer(physics USES level)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(mesh/queries_wide.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -mavx2)
endif()
# Wide vectors are passed only to functions that are always inlined, so no calling convention is at stake.
target_compile_options(pronk_physics PRIVATE -Wno-psabi)
