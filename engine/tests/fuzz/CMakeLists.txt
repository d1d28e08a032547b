# NAME_fuzz.c is a libFuzzer program that starts from the files in seeds/NAME. Builds without libFuzzer only compile it.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzz.c)
file(GLOB fixtures CONFIGURE_DEPENDS *.c)
list(FILTER fixtures EXCLUDE REGEX "_fuzz\\.c$")

foreach(source ${fuzzers})
  get_filename_component(target ${source} NAME_WE)
  string(REGEX REPLACE "_fuzz$" "" name ${target})
  if(PRONK_SANITIZE MATCHES fuzzer)
    add_executable(${target} ${source} ${fixtures})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    # Seeds are named one by one, since libFuzzer would add its finds to a folder, and the next run would differ.
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    list(JOIN seeds , seeds)
    add_test(NAME fuzz_${name}
             COMMAND ${target} -seed=1 -runs=5000 -max_total_time=4 -timeout=30 -verbosity=0 -seed_inputs=${seeds})
  else()
    add_library(${target} OBJECT ${source} ${fixtures})
  endif()
  target_link_libraries(${target} PRIVATE pronk_timeline)
  target_compile_options(${target} PRIVATE -Wno-missing-prototypes)
  target_compile_definitions(${target} PRIVATE PRONK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
