set(oldest_GNU 16)
set(oldest_Clang 22)
if(NOT CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL "${oldest_${CMAKE_C_COMPILER_ID}}")
  message(FATAL_ERROR "Pronk needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, not ${CMAKE_C_COMPILER_VERSION}")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug or Release" FORCE)
endif()

option(PRONK_WERROR "Treat warnings as errors" OFF)
set(PRONK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(PRONK_FUZZ "Build the fuzzers, with Clang and sanitizers" OFF)

add_compile_definitions(_GNU_SOURCE PRONK_VERSION="${PROJECT_VERSION}")
# A fused multiply-add rounds differently, and every build must give the same digests.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wmissing-prototypes)
if(PRONK_WERROR)
  add_compile_options(-Werror)
endif()
if(PRONK_SANITIZE)
  add_compile_options(-fsanitize=${PRONK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PRONK_SANITIZE})
  # A GCC that is not the system's keeps its sanitizers where the loader does not look.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libubsan.so
                    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(REAL_PATH "${runtime}" runtime)
    cmake_path(GET runtime PARENT_PATH CMAKE_BUILD_RPATH)
  endif()
endif()

# Objects hold both machine code and GCC's intermediate form, so only targets with the property PRONK_WHOLE_PROGRAM
# pay for a slow link.
option(PRONK_LTO "Optimise the program and the library at link time, with GCC" OFF)
if(PRONK_LTO AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_compile_options(-flto -ffat-lto-objects)
  add_link_options($<IF:$<BOOL:$<TARGET_PROPERTY:PRONK_WHOLE_PROGRAM>>,-flto=auto,-fno-lto> -ffp-contract=off)
endif()
