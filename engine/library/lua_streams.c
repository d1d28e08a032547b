// The library holds its own hidden copy of Lua, so that `^` is exact and a game may have another Lua beside it.
// Debian compiles that archive for programs, with the standard streams taken to be in the same file as the code.
// The linker's --wrap points it at these, which are.
#include <stdio.h>

extern FILE *__real_stdin, *__real_stdout, *__real_stderr;
FILE *__wrap_stdin, *__wrap_stdout, *__wrap_stderr;

[[gnu::constructor]] static void copy_streams() {
  __wrap_stdin = __real_stdin;
  __wrap_stdout = __real_stdout;
  __wrap_stderr = __real_stderr;
}
