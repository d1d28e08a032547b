# Each folder depends only on those before it.
foreach(folder support arena level physics input world script timeline host app cli tests bench)
  add_subdirectory(${folder})
endforeach()
if(TARGET pronk)
  set_target_properties(pronk PROPERTIES PRONK_WHOLE_PROGRAM TRUE)
endif()
