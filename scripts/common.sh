# Sourced by the other scripts.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# Installs those of the given Debian or Ubuntu packages that are missing. Other systems are left alone.
need_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The same for the packages that these CMake files name: see cmake/dependencies.cmake.
need_packages_of() {
  local packages
  mapfile -t packages < <(cd "$root" && grep -hoP '^ *weft_need_\w+\(\K\S+' "$@")
  need_packages "${packages[@]}"
}

# Configures build/ with the given CMake options. An existing folder keeps its generator and other settings.
configure() {
  need_packages ninja-build
  need_packages_of CMakeLists.txt cmake/linked_libraries.cmake apps/CMakeLists.txt
  local generator=()
  [[ -f $build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}

build_targets() {
  cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2
}

configure_with_tests() {
  need_packages_of tests/CMakeLists.txt bench/CMakeLists.txt cmake/mpi_libraries.cmake
  configure -DWEFT_TESTS=ON -DWEFT_BENCH=ON -DWEFT_MPI=ON "$@"
}
