# shellcheck shell=bash
# ./dev consumers                build and run a small outside project, in every way of getting the library
build release flipsheet_tool
need clang make git dpkg-dev file python3
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
release=${root:?}/build/release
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
    cmake -S project -B "$1" -G Ninja "${@:2}"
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

# names PACKAGES COMMAND...: the command must fail, and say to install each of the packages.
names() {
    local package said
    said=$("${@:2}" 2>&1 | tr -s ' \n' ' ') && return 1
    echo "$said"
    for package in $1; do
        [[ $said == *"install $package "* ]]
    done
}

without() { printf -- '-DCMAKE_DISABLE_FIND_PACKAGE_%s=ON\n' "$@"; }
mapfile -t no_programs < <(without glfw3 GTest cxxopts)
mapfile -t no_importers < <(without nlohmann_json pugixml ZLIB GIF)
mapfile -t nothing < <(without glm hwy glfw3 GTest cxxopts nlohmann_json pugixml ZLIB GIF)

# install_and_move BUILD PREFIX
install_and_move() {
    cmake --install "$1" --prefix "$work/installed"
    mv installed "$2"
}

# with_pkg_config PREFIX MODULE SOURCE LINKER_OPTION...
with_pkg_config() {
    local -x PKG_CONFIG_PATH
    local flags
    PKG_CONFIG_PATH=$(find "$work/$1" -name pkgconfig)
    read -ra flags <<<"$(pkg-config --cflags --libs "$2")"
    g++ -std=c++20 "project/$3" "${flags[@]}" "${@:4}" -o by-hand
    LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./by-hand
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
    mkdir source
    tar -C "$root" --exclude=./build --exclude=./.git -c . | tar -C source -x
    git -C source init -q -b main
    git -C source add -A
    git -C source -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm "Copy the source"
}

plain_shared_build() {
    CC=clang CXX=clang++ cmake -S source -B shared-build -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=None \
        -DFLIPSHEET_TESTS=OFF -DFLIPSHEET_EXAMPLES=OFF -DFLIPSHEET_WERROR=ON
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

copy_source
check "configuring with no options" cmake -S source -B defaults
check "configuring names every missing package at once" \
    names "libglm-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev libgif-dev libcxxopts-dev libglfw3-dev
        libgtest-dev" cmake -S source -B lacking "${nothing[@]}"

check "static, GCC: install, and move the prefix" install_and_move "$release" static
check "static: find_package" consume_prefix static "${no_programs[@]}"
check "static: a Clang host with GLM_FORCE_* settings" consume_prefix static -DCMAKE_CXX_COMPILER=clang++ -DFORCE_GLM=ON
check "static: COMPONENTS anim, with no other package" consume_prefix static -DANIM_ALONE=ON "${nothing[@]}"
check "static: find_package names every missing package" names "libglm-dev libpugixml-dev zlib1g-dev libgif-dev" \
    cmake -S project -B unfound -Dflipsheet_ROOT="$work/static" "${nothing[@]}"
check "static: pkg-config" with_pkg_config static flipsheet draw.cpp -lEGL
check "static: pkg-config, anim alone" with_pkg_config static flipsheet-anim anim.cpp
check "static: the CPack archive" from_archive
check "static: the .deb" from_deb

check "shared, Clang: plain cmake, build, install, and move the prefix" plain_shared_build
check "shared: a GCC host with GLM_FORCE_* settings, and glm as its only package" \
    consume_prefix shared -DFORCE_GLM=ON "${no_programs[@]}" "${no_importers[@]}" "$(without hwy)"
check "shared: pkg-config" with_pkg_config shared flipsheet draw.cpp -lEGL
check "shared: the tool finds its libraries" shared/bin/flipsheet info "$root/examples/art/fox.json"
check "shared: exports all that is public, and nothing of glad or stb" python3 "$root/tests/consumer/exports.py" shared

check "FLIPSHEET_ANIM_ONLY: installed, with no other package" anim_only_install
check "FLIPSHEET_ANIM_ONLY: add_subdirectory, with no other package" \
    consume anim-subproject -DFROM=folder -DSOURCE="$work/source" -DANIM_ALONE=ON "${nothing[@]}"

# The second takes the first's clone and build folder, so the library is compiled once.
check "FetchContent, with FLIPSHEET_IMPORT=OFF and GLM_FORCE_* settings" \
    consume subproject -DFROM=git -DSOURCE="file://$work/source" -DFLIPSHEET_IMPORT=OFF -DFORCE_GLM=ON \
    "${no_programs[@]}" "${no_importers[@]}"
check "add_subdirectory, likewise" consume subproject -DFROM=folder -DSOURCE="$work/subproject/_deps/flipsheet-src"
check "no file is needed at run time" with_no_file_left

echo "consumers: $passed passed, $failed failed"
((failed == 0))
