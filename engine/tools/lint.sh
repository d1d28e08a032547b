# shellcheck shell=bash disable=SC2154
# ./dev format and ./dev lint.

# Lists the project's files that match any pattern, new ones included, each followed by a zero byte.
sources() {
  local file
  git ls-files -z --cached --others --exclude-standard -- "$@" ':!engine/tests/fuzz/seeds' |
    while IFS= read -rd '' file; do [[ ! -e $file ]] || printf '%s\0' "$file"; done
}

on_c() { sources '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0r "$@"; }
on_lua() { sources '*.lua' | xargs -0r "$@"; }
on_python() { sources '*.py' | xargs -0r "$@"; }
on_shell() { sources dev .ci/run '*.sh' '*.bash' | xargs -0r "$@"; }

command_format() {
  cd "$root" || return
  need "${for_formatting[@]}"
  need_stylua
  on_c clang-format-22 -i
  on_lua stylua
  on_python black --quiet --line-length 120
  on_shell shfmt --write --indent 2
}

check_warnings() { configure build -DPRONK_WERROR=ON && build_optimised; }

check_c() {
  sources '*.c' | xargs -0 -n 4 -P "$cores" clang-tidy-22 -p build --quiet 2>&1 | sed '/^[0-9]* warnings\? generated/d'
}

check_lua_types() (
  need_lua_language_server
  lua-language-server --check scripts --checklevel Warning --configpath "$root/.luarc.json" \
    --logpath "$root/build/lua-types" --metapath "$root/build/lua-types/meta"
)

# check NAME COMMAND...: shows the command's output only if it fails, and then adds NAME to `failed`.
check() {
  local name=$1 start=$SECONDS output
  shift
  if output=$("$@" 2>&1); then
    echo "ok      $name ($((SECONDS - start)) s)"
  else
    printf '%s\nFAILED  %s\n' "$output" "$name"
    failed+=("$name")
  fi
}

command_lint() {
  local failed=()
  cd "$root" || return
  need_to_build "${for_testing[@]}" "${for_formatting[@]}" "${for_linting[@]}"
  need_stylua
  check clang-format on_c clang-format-22 --dry-run --Werror
  check stylua on_lua stylua --check
  check black on_python black --quiet --line-length 120 --check --diff
  check shfmt on_shell shfmt --diff --indent 2
  check luacheck on_lua luacheck --quiet --no-color
  check flake8 on_python flake8
  check shellcheck on_shell shellcheck --external-sources
  check lua-language-server check_lua_types
  check "compiler warnings" check_warnings
  check clang-tidy check_c
  ((${#failed[@]} == 0)) || die "lint failed: ${failed[*]}"
}
