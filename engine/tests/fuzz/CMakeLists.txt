# NAME_fuzz.c is a libFuzzer program that starts from the files in seeds/NAME. Builds without libFuzzer only compile it.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzz.c)
file(GLOB fixtures CONFIGURE_DEPENDS *.c)
list(FILTER fixtures EXCLUDE REGEX "_fuzz\\.c$")

# Only what the fuzzers explore is traced, and comparisons only where text is read, since tracing slows every test.
if(PRONK_FUZZ)
  foreach(layer support level input timeline)
    target_compile_options(pronk_${layer} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  foreach(layer physics world script)
    target_compile_options(pronk_${layer} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  endforeach()
endif()

foreach(source ${fuzzers})
  get_filename_component(target ${source} NAME_WE)
  string(REGEX REPLACE "_fuzz$" "" name ${target})
  if(PRONK_FUZZ)
    add_executable(${target} ${source} ${fixtures})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    # Seeds are named one by one, since libFuzzer would add its finds to a folder, and the next run would differ.
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    list(JOIN seeds , seeds)
    add_test(NAME fuzz_${name}
             COMMAND ${target} -seed=1 -runs=5000 -max_total_time=3 -timeout=30 -verbosity=0 -seed_inputs=${seeds})
  else()
    add_library(${target} OBJECT ${source} ${fixtures})
  endif()
  target_link_libraries(${target} PRIVATE pronk_timeline)
  target_compile_options(${target} PRIVATE -Wno-missing-prototypes)
  target_compile_definitions(${target} PRIVATE PRONK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
