pronk_layer(physics USES level)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(mesh/walks_wide.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
