# The target pronk_lua: Lua 5.4's headers and library. The static library is the first choice, because it is faster.
find_package(PkgConfig REQUIRED)
pkg_search_module(lua REQUIRED lua5.4 lua-5.4 lua54 lua>=5.4)
list(GET lua_LIBRARIES 0 lua_name)
find_library(PRONK_LUA_LIBRARY NAMES lib${lua_name}.a ${lua_name} HINTS ${lua_LIBDIR} REQUIRED)

add_library(pronk_lua INTERFACE)
target_include_directories(pronk_lua SYSTEM INTERFACE ${lua_INCLUDE_DIRS})
target_link_libraries(pronk_lua INTERFACE ${PRONK_LUA_LIBRARY} pronk_support m ${CMAKE_DL_LIBS})
# Lua's `^` calls pow, and the C library's pow varies by processor.
target_link_options(pronk_lua INTERFACE LINKER:--undefined=exact_pow LINKER:--defsym=pow=exact_pow)
if(NOT PRONK_LUA_LIBRARY MATCHES "\\.a$")
  message(WARNING "There is no static Lua 5.4. The program is unharmed, but in libpronk `^` may vary by processor.")
  set(PRONK_EXPORT_POW TRUE)
endif()
