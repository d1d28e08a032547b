# shellcheck shell=bash disable=SC2034,SC2154
# What each command of ./dev needs, and how it is installed.
#
# A need is DEBIAN_PACKAGE=SIGN, where the sign that it is there is a command or a pkg-config module (NAME.pc).
# Commas separate signs that are as good as each other. With no sign, only Debian's package manager can tell.

# GCC runs make to optimise on all cores as it links.
for_building=(
  libc6-dev binutils=ld make=make ninja-build=ninja pkg-config=pkg-config
  "liblua5.4-dev=lua5.4.pc,lua-5.4.pc,lua54.pc,lua.pc"
  libglib2.0-dev=glib-2.0.pc libxxhash-dev=libxxhash.pc libsleef-dev=sleef.pc libjansson-dev=jansson.pc
  libexpat1-dev=expat.pc zlib1g-dev=zlib.pc libzstd-dev=libzstd.pc libzip-dev=libzip.pc libassimp-dev=assimp.pc
  libstb-dev=stb.pc
  libsdl2-dev=sdl2.pc libsdl2-image-dev=SDL2_image.pc libsdl2-ttf-dev=SDL2_ttf.pc libsdl2-mixer-dev=SDL2_mixer.pc
  libepoxy-dev=epoxy.pc libcglm-dev=cglm.pc fonts-dejavu-core
)
for_playing=(libegl1 libgl1 libgl1-mesa-dri)
for_testing=(libcmocka-dev=cmocka.pc python3=python3 xvfb=Xvfb xdotool=xdotool)
for_fuzzing=(clang-22=clang-22 libclang-rt-22-dev llvm-22=llvm-symbolizer-22)
for_formatting=(git=git clang-format-22=clang-format-22 black=black shfmt=shfmt)
for_linting=(clang-tidy-22=clang-tidy-22 lua-check=luacheck flake8=flake8 shellcheck=shellcheck)
for_packaging=(dpkg-dev=dpkg-shlibdeps file=file)
for_peers=(libchipmunk-dev libbox2d-dev luajit=luajit godot3-server=godot3-server)

is_debian() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

is_present() {
  local sign signs=${1#*=}
  if [[ $1 != *=* ]]; then
    ! is_debian || [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>&1) =~ (^|$'\n')installed ]]
    return
  fi
  for sign in ${signs//,/ }; do
    case $sign in
    *.pc) pkg-config --exists "${sign%.pc}" 2>/dev/null && return ;;
    *) command -v "$sign" >/dev/null && return ;;
    esac
  done
  return 1
}

# has_release NAME OLDEST COMMAND...: for tools that are newer than Debian 12's, and that the user installs.
has_release() {
  local found=missing
  [[ $("${@:3}" 2>/dev/null) =~ [0-9]+(\.[0-9]+)* ]] && found=${BASH_REMATCH[0]}
  [[ $found != missing ]] && printf '%s\n' "$2" "$found" | sort --version-sort --check=quiet && return
  echo "dev: this needs $1 $2 or later, and \"$3\" is $found" >&2
  return 1
}

# Debian 12 has Clang 22 only among its security updates, which a minimal system's sources leave out.
clang_source="Debian 12 has it in bookworm-security"
can_have_clang() { command -v clang-22 >/dev/null || { is_debian && apt-cache show clang-22 &>/dev/null; }; }

need_to_build() {
  local is_ready=true
  has_release GCC 16 "${CC:-cc}" -dumpversion || is_ready=false
  has_release CMake 4.4 cmake --version || is_ready=false
  $is_ready || die "install what is named above and put it first on the PATH; CC may name the compiler"
  need "${for_building[@]}" "$@"
}

need() {
  local entry sign packages=() names=() as_root=()
  for entry in "$@"; do
    is_present "$entry" && continue
    sign=${entry#*=} && sign=${sign%%,*}
    packages+=("${entry%%=*}") names+=("${sign%.pc}")
  done
  ((${#packages[@]})) || return 0
  is_debian || die "install these, with their development files, and try again: ${names[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${packages[*]}"
    as_root=(sudo)
  fi

  echo "dev: installing ${packages[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  # One source that cannot be reached fails the update, though the packages may all come from another.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${packages[@]}" >&2 && return
  [[ ${packages[*]} != *clang* ]] || can_have_clang || die "apt's sources lack Clang 22; $clang_source"
  die "could not install ${packages[*]}"
}

# Debian has neither of the next two tools, so they go in .tools. Their versions are fixed, as verdicts vary by them.
has_version() { [[ $("$1" --version 2>/dev/null) == *"$2"* ]]; }

need_stylua() {
  local version=2.5.2
  PATH=$root/.tools/stylua/node_modules/.bin:$PATH
  has_version stylua $version && return
  has_release Node.js 26 node --version || exit
  npm install --silent --no-fund --no-audit --prefix "$root/.tools/stylua" "@johnnymorganz/stylua-bin@$version" >&2
  hash -r
}

need_lua_language_server() {
  local version=3.17.1 prefix=$root/.tools/lua-language-server
  PATH=$prefix/bin:$PATH
  has_version lua-language-server $version && return
  command -v micromamba >/dev/null ||
    die "install lua-language-server $version, or micromamba, which can fetch it; Debian has neither"
  micromamba create -qy -p "$prefix" --override-channels -c conda-forge "lua-language-server=$version" >&2
  hash -r
}
