# shellcheck shell=bash
# ./dev consumers [PART...]      use the library from outside: installed, shared, subproject, fetch, languages, hosts, newest
# shellcheck source=scripts/parts/debian_sources.sh
source "${root:?}/scripts/parts/debian_sources.sh"
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
release=$root/build/release
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root/tests/consumer/project" "$work"
cd "$work" || exit
passed=0 failed=0

# check DESCRIPTION COMMAND...: shows the command's output only if it fails.
check() {
    local status
    set +e
    (set -e && "${@:2}") >log 2>&1
    status=$?
    set -e
    if ((status == 0)); then
        echo "ok      $1" && ((++passed))
    else
        cat log && echo "FAILED  $1" && ((++failed))
    fi
}

# consume FOLDER OPTION...: configures, builds and runs the consumer there.
consume() {
    cmake -S project -B "$1" -G Ninja -DFLIPSHEET_FETCH=OFF "${@:2}"
    cmake --build "$1"
    "$1/consumer"
}

# consume_prefix PREFIX OPTION...
consume_prefix() {
    local folder
    folder=$(mktemp -d -p .)
    consume "$folder" -Dflipsheet_ROOT="$work/$1" "${@:2}"
    grep "^flipsheet_DIR:PATH=$work/$1/" "$folder/CMakeCache.txt"
}

# names PACKAGES COMMAND...: the command must fail with one error, which names each of the packages.
names() {
    local package said
    said=$("${@:2}" 2>&1) && return 1
    echo "$said"
    [[ $(grep -c '^CMake Error' <<<"$said") == 1 ]]
    for package in $1; do
        grep -qwF -- "$package" <<<"$said"
    done
}

without() { printf -- '-DCMAKE_DISABLE_FIND_PACKAGE_%s=ON\n' "$@"; }
mapfile -t no_programs < <(without glfw3 GTest cxxopts)
mapfile -t no_importers < <(without nlohmann_json pugixml ZLIB GIF)
mapfile -t nothing < <(without glm hwy glfw3 GTest cxxopts nlohmann_json pugixml ZLIB GIF)
# CMake finds no header, library, package or glad, as on a machine with only a compiler.
bare=(-DCMAKE_FIND_ROOT_PATH="$work/nowhere" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY"
    -DFLIPSHEET_GLAD=OFF)

# install_and_move BUILD PREFIX
install_and_move() {
    cmake --install "$1" --prefix "$work/installed"
    mv installed "$2"
}

# with_pkg_config PREFIX MODULE SOURCE LINKER_OPTION...
with_pkg_config() {
    local folder flags compile=("${CXX:-g++}" -std=c++20)
    [[ $3 != *.c ]] || compile=("${CC:-gcc}" -std=c99)
    folder=$(find "$work/$1" -name pkgconfig)
    local -x PKG_CONFIG_PATH=$folder${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    read -ra flags <<<"$(pkg-config --cflags --libs "$2")"
    # shellcheck disable=SC2086 # It is a list of flags.
    "${compile[@]}" "project/$3" ${LDFLAGS:-} "${flags[@]}" "${@:4}" -o by-hand
    LD_LIBRARY_PATH=$folder/.. ./by-hand
}

from_archive() {
    cpack --config "$release/CPackConfig.cmake" -G TGZ
    mkdir archive
    tar -xf flipsheet-*.tar.gz -C archive --strip-components=1
    consume_prefix archive
}

from_deb() {
    cpack --config "$release/CPackConfig.cmake" -G DEB
    dpkg-deb --field flipsheet_*.deb Depends | grep libglm-dev
    apt-get install --simulate ./flipsheet_*.deb
    dpkg-deb --extract flipsheet_*.deb deb
    deb/usr/bin/flipsheet --version
    consume_prefix deb/usr
}

# A repository of the files as they are now, committed or not.
copy_source() {
    [[ ! -d source ]] || return 0
    mkdir source
    tar -C "$root" --exclude=./build --exclude=./.git -c . | tar -C source -x
    git -C source init -q -b main
    git -C source add -A
    git -C source -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm "Copy the source"
}

plain_shared_build() {
    CC=clang CXX=clang++ cmake -S source -B shared-build -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=None \
        -DFLIPSHEET_TESTS=OFF -DFLIPSHEET_EXAMPLES=OFF -DFLIPSHEET_WERROR=ON -DFLIPSHEET_FETCH=OFF
    cmake --build shared-build
    install_and_move shared-build shared
    rm -r shared-build
}

anim_only_install() {
    cmake -S source -B anim-build -DFLIPSHEET_ANIM_ONLY=ON -DCMAKE_BUILD_TYPE=None "${nothing[@]}"
    cmake --build anim-build
    install_and_move anim-build anim
    consume_prefix anim -DANIM_ALONE=ON "${nothing[@]}"
}

with_no_file_left() {
    mv subproject/consumer alone
    rm -rf subproject source
    ./alone
}

# The release build, installed once in the prefix `static`.
static_install() {
    [[ ! -d static ]] || return 0
    local targets=(flipsheet_tool)
    ! ninja -C "$release" -t query flipsheet_c &>/dev/null || targets+=(flipsheet_c)
    build release "${targets[@]}"
    check "static, GCC: install, and move the prefix" install_and_move "$release" static
}

# conda_prefix NAME PACKAGE...: installs conda-forge's packages in build/consumers/NAME, unless that is there.
conda_prefix() {
    local prefix=$root/build/consumers/$1
    [[ ! -f $prefix/conda-meta/history ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "dev: the part '$1' takes packages from conda-forge: install micromamba" >&2
        exit 1
    fi
    micromamba create -y -q -p "$prefix" -c conda-forge "${@:2}"
}

later_version_is_refused() {
    mkdir later
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(later NONE)' \
        'find_package(flipsheet 0.99 REQUIRED COMPONENTS anim)' >later/CMakeLists.txt
    names considered cmake -S later -B later/build -Dflipsheet_ROOT="$work/static"
}

consumers_installed() {
    need clang make dpkg-dev file
    static_install
    check "static: find_package" consume_prefix static "${no_programs[@]}"
    check "static: find_package refuses to stand for a later version" later_version_is_refused
    check "static: a Clang host with GLM_FORCE_* settings" \
        consume_prefix static -DCMAKE_CXX_COMPILER=clang++ -DFORCE_GLM=ON
    check "static: COMPONENTS anim, with no other package" consume_prefix static -DANIM_ALONE=ON "${nothing[@]}"
    check "static: find_package names every missing package" names "libglm-dev libpugixml-dev zlib1g-dev libgif-dev" \
        cmake -S project -B unfound -Dflipsheet_ROOT="$work/static" "${nothing[@]}"
    check "static: and those that are found as files" names "libwebp-dev libzstd-dev libfreetype-dev" \
        cmake -S project -B unfound-files -Dflipsheet_DIR="$(dirname "$(find "$work/static" -name flipsheet-config.cmake)")" \
        "${bare[@]}"
    check "static: pkg-config" with_pkg_config static flipsheet draw.cpp -lEGL
    check "static: pkg-config, anim alone" with_pkg_config static flipsheet-anim anim.cpp
    check "static: the shared C library, with no other package" consume_prefix static -DFROM_C=ON "${nothing[@]}"
    check "static: pkg-config, from C" with_pkg_config static flipsheet-c play.c
    check "static: the CPack archive" from_archive
    check "static: the .deb" from_deb
}

consumers_shared() {
    need clang make git python3
    copy_source
    check "shared, Clang: plain cmake, build, install, and move the prefix" plain_shared_build
    check "shared: a GCC host with GLM_FORCE_* settings, and glm as its only package" \
        consume_prefix shared -DFORCE_GLM=ON "${no_programs[@]}" "${no_importers[@]}" "$(without hwy)"
    check "shared: pkg-config" with_pkg_config shared flipsheet draw.cpp -lEGL
    check "shared: from C" consume_prefix shared -DFROM_C=ON
    check "shared: the tool finds its libraries" shared/bin/flipsheet info "$root/examples/art/fox.json"
    check "shared: exports all that is public, and nothing of glad or stb" \
        python3 "$root/tests/consumer/exports.py" shared
}

consumers_subproject() {
    need make git
    copy_source
    check "configuring with every package installed" cmake -S source -B defaults -DFLIPSHEET_FETCH=OFF
    check "with fetching off, one message names every missing package" \
        names "libglm-dev libstb-dev libxxhash-dev libfast-float-dev libutfcpp-dev libgl-dev nlohmann-json3-dev
            libpugixml-dev zlib1g-dev libgif-dev libcxxopts-dev libglfw3-dev libegl-dev python3-glad libgtest-dev" \
        cmake -S source -B lacking -DFLIPSHEET_FETCH=OFF "${bare[@]}"
    check "FLIPSHEET_ANIM_ONLY: installed, with no other package" anim_only_install
    check "FLIPSHEET_ANIM_ONLY: add_subdirectory, with no other package" \
        consume anim-subproject -DFROM=folder -DSOURCE="$work/source" -DANIM_ALONE=ON "${bare[@]}"

    # The second takes the first's clone and build folder, so the library is compiled once.
    # With no folder for stb, only the host's target can supply it. GL's types come from glad.
    check "FetchContent, with no formats, text or tile maps, and the host's own stb::stb and GLM_FORCE_* settings" \
        consume subproject -DFROM=git -DSOURCE="file://$work/source" -DFLIPSHEET_{IMPORT,TEXT,TILEMAPS}=OFF \
        -DFORCE_GLM=ON -DOWN_STB=/usr/include/stb -DFLIPSHEET_{STB,GL}_DIR=OFF "${no_programs[@]}" "${no_importers[@]}"
    check "add_subdirectory, likewise" consume subproject -DFROM=folder -DSOURCE="$work/subproject/_deps/flipsheet-src"
    check "no file is needed at run time" with_no_file_left
}

# reads_formats BUILD: the consumer reads files that need the libraries for JSON, GIF, XML and zlib.
reads_formats() {
    /usr/bin/python3 "$root/tests/consumer/make_files.py" "$1/files"
    cp "$root"/examples/art/fox.{json,png} "$1/files"
    "$1/reader" "$1/files"
}

# The compiler itself still sees the system's packages, so this looks at what it read and what it linked.
uses_no_system_package() {
    local read linked
    read=$(ninja -C fetched -t deps)
    linked=$(readelf --dynamic fetched/reader)
    grep -q "$sources/glfw3/deps/glad/gl.h" <<<"$read"
    if grep -E '/usr/include/(.*/)?(glm|stb|nlohmann|fast_float|utf8|xxhash|pugi|zlib|zconf|gif_lib|hwy)' <<<"$read" ||
        grep -E 'NEEDED.*lib(z\.|gif|pugixml|hwy)' <<<"$linked"; then
        return 1
    fi
}

fetched_install() {
    install_and_move fetched self-contained
    consume from-fetched -Dflipsheet_DIR="$(dirname "$(find "$work/self-contained" -name flipsheet-config.cmake)")" \
        "${bare[@]}"
    ninja -C from-fetched -t deps | grep "self-contained/.*/glm/vec2.hpp" >/dev/null
    with_pkg_config self-contained flipsheet draw.cpp -lEGL
}

# Sets `stand_ins` to options by which Debian's source packages stand in for the downloads, and none is tried.
stand_in_for_downloads() {
    need git dpkg-dev
    # For these two, the installed headers are laid out as they are in their makers' archives.
    mkdir -p fast_float/include utfcpp
    cp -r /usr/include/fast_float fast_float/include
    cp -r /usr/include/utf8cpp utfcpp/source
    local name
    stand_ins=(-DFETCHCONTENT_FULLY_DISCONNECTED=ON
        "-DFETCHCONTENT_SOURCE_DIR_FLIPSHEET_"{FAST_FLOAT="$work/fast_float",UTFCPP="$work/utfcpp"})
    local -A packages=([GLM]=glm [STB]=libstb [XXHASH]=xxhash [GLFW]=glfw3 [NLOHMANN_JSON]=nlohmann-json3
        [PUGIXML]=pugixml [ZLIB]=zlib [GIF]=giflib [HWY]=highway)
    fetch_sources "${packages[@]}"
    for name in "${!packages[@]}"; do
        stand_ins+=("-DFETCHCONTENT_SOURCE_DIR_FLIPSHEET_$name=$sources/${packages[$name]}")
    done
}

consumers_fetch() {
    need python3-pil
    stand_in_for_downloads
    copy_source
    check "fetch: a subproject on a machine with only a compiler" \
        consume fetched -UFLIPSHEET_FETCH "${stand_ins[@]}" "${bare[@]}" \
        -DFROM=folder -DSOURCE="$work/source" -DFLIPSHEET_{HIGHWAY,INSTALL,C}=ON -DREADER=ON
    check "fetch: it reads JSON, GIF and compressed XML" reads_formats fetched
    check "fetch: it used none of the system's copies" uses_no_system_package
    check "fetch: its install needs no other package" fetched_install
    check "fetch: the static C library, through CMake" consume from-fetched -DFROM_C=ON
    check "fetch: the static C library, through pkg-config" with_pkg_config self-contained flipsheet-c play.c
}

# pip_install FOLDER WHAT: into a new environment, which sees Debian's NumPy and pyglet, and then runs the example.
pip_install() {
    /usr/bin/python3 -m venv --system-site-packages "$1"
    "$1/bin/pip" install --no-index "$2"
    xvfb-run --auto-servernum "$1/bin/python" -B source/examples/python/crowd.py --frames 2 |
        grep "^100000 sprites in 1 draw call"
}

from_wheel() {
    "$root/dev" wheel
    pip_install from-wheel "$root"/build/wheel/*.whl
}

needs_only_the_systems_libraries() {
    local needed
    needed=$(readelf --dynamic from-git/lib/python3*/site-packages/flipsheet/libflipsheet_c.so | grep NEEDED)
    echo "$needed"
    ! grep -Ev '\[(lib[cm]|libdl|libpthread|ld-linux.*)\.so' <<<"$needed"
}

from_rust() {
    rustc --edition 2021 -D warnings source/examples/c/hello.rs -L "$release/src/c" -o hello-rust
    (cd source && LD_LIBRARY_PATH=$release/src/c ../hello-rust) | grep -x "frame 2 at x = 10"
}

# The C example of release 0.2, as it was.
from_earlier_source() {
    git -C "$root" show 03af369:examples/c/hello.c >earlier.c
    "${CC:-gcc}" -std=c99 -Wall -Wextra -Werror earlier.c -I"$root/include" -L"$release/src/c" -lflipsheet_c -lglfw -o earlier
    LD_LIBRARY_PATH=$release/src/c xvfb-run --auto-servernum ./earlier source/examples/art/fox.json walk_right 60 |
        grep "1 draw call"
}

consumers_languages() {
    need python3-venv
    command -v rustc >/dev/null || need rustc
    stand_in_for_downloads
    copy_source
    check "Python: the wheel" from_wheel
    CMAKE_ARGS="-DFLIPSHEET_STANDALONE=ON ${stand_ins[*]}" \
        check "Python: a git URL, built to stand alone" pip_install from-git "git+file://$work/source"
    check "the standalone library needs only the system's" needs_only_the_systems_libraries
    check "Rust" from_rust
    check "C: a program of release 0.2 compiles and runs" from_earlier_source
}

build_hosts() {
    local prefix=$root/build/consumers/hosts
    cmake -S "$root/examples/hosts" -B hosts -G Ninja -Dflipsheet_ROOT="$work/static" \
        -DSDL3_ROOT="$prefix" -DEnTT_ROOT="$prefix" -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror"
    cmake --build hosts
}

consumers_hosts() {
    need libsfml-dev qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins libglx-mesa0 xvfb xauth python3-pil python3-xlib
    conda_prefix hosts sdl3 entt # Debian 12 has neither.
    static_install
    check "hosts: the programs build" build_hosts
    local host
    for host in sdl_gl sdl_renderer sfml qt entt; do
        # Debian's own interpreter is the one that sees its packages.
        check "hosts: $host shows the right pixels, before and after a resize" \
            env -u WAYLAND_DISPLAY xvfb-run --auto-servernum --server-args="-screen 0 800x600x24" \
            /usr/bin/python3 "$root/tests/consumer/host_pixels.py" "hosts/$host" "$root/examples/art" "$root/build"
    done
}

newest_build() {
    cmake -S source -B newest-build -G Ninja -DCMAKE_BUILD_TYPE=None -DFLIPSHEET_FETCH=OFF -DFLIPSHEET_WERROR=ON \
        -DFLIPSHEET_STB_DIR=/usr/include/stb # conda-forge has no stb.
    cmake --build newest-build --target all flipsheet_editor own_entities # The last two exist only if ImGui was found.
    install_and_move newest-build newest
}

newest_consumer() {
    consume newest-consumer -Dflipsheet_ROOT="$work/newest" -DREADER=ON
    reads_formats newest-consumer
}

# in_newest COMMAND...: with conda-forge's compiler, CMake and libraries in place of the system's.
in_newest() {
    local prefix=$root/build/consumers/newest
    local -x PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
    local -x CC CXX LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib,-rpath-link,$prefix/lib" CXXFLAGS="-isystem $prefix/include"
    local -x __EGL_VENDOR_LIBRARY_DIRS=/usr/share/glvnd/egl_vendor.d
    CC=$(uname -m)-conda-linux-gnu-gcc CXX=$(uname -m)-conda-linux-gnu-g++
    "$@"
}

consumers_newest() {
    need git python3-pil
    local platform=linux-64
    [[ $(uname -m) != aarch64 ]] || platform=linux-aarch64
    conda_prefix newest {gcc,gxx}_$platform cmake ninja pkg-config glm nlohmann_json pugixml zlib giflib xxhash \
        fast_float utfcpp libhwy libwebp zstd cxxopts glfw gtest imgui libvulkan-headers libegl-devel libgl-devel
    copy_source
    check "newest: the library, the tool and the examples build and install" in_newest newest_build
    check "newest: every test" in_newest ctest --test-dir newest-build --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" --output-on-failure
    check "newest: find_package, drawing and reading files" in_newest newest_consumer
    check "newest: pkg-config" in_newest with_pkg_config newest flipsheet draw.cpp -lEGL
}

(($#)) || set -- installed shared subproject fetch languages hosts newest
for part in "$@"; do
    if ! declare -F "consumers_$part" >/dev/null; then
        echo "usage: ./dev consumers [installed|shared|subproject|fetch|languages|hosts|newest]..." >&2
        exit 2
    fi
done
configure release # This installs the packages that every part needs.
for part in "$@"; do
    "consumers_$part"
done
echo "consumers: $passed passed, $failed failed"
((failed == 0))
