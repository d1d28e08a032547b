# Each folder depends only on those before it. The core is what libpronk holds.
set(core_layers support arena level physics input world script timeline)
foreach(folder ${core_layers} library host analysis app cli examples bench packaging tests)
  add_subdirectory(${folder})
endforeach()

set_target_properties(pronk PROPERTIES PRONK_WHOLE_PROGRAM TRUE)
if(PRONK_EXPORT_POW)
  # A shared Lua can use the program's pow only if the function behind that name is visible.
  set_target_properties(pronk_support PROPERTIES C_VISIBILITY_PRESET default)
endif()
