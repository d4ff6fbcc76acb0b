# shellcheck shell=bash
# ./dev cross [PLATFORM...]      run the tests on windows (Wine), arm (QEMU), web (Chromium), zink and softpipe
cross=${root:?}/build/cross
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# shellcheck source=scripts/parts/debian_sources.sh
source "$root/scripts/parts/debian_sources.sh"

# configure PLATFORM: builds the dependencies, then configures build/cross/PLATFORM from the preset of that name.
configure() {
    local dependencies=$cross/$1-dependencies toolchain=$root/cmake/toolchains/$1.cmake
    need cmake ninja-build dpkg-dev python3-glad googletest libglm-dev libstb-dev nlohmann-json3-dev libcxxopts-dev \
        libxxhash-dev libfast-float-dev libutfcpp-dev
    fetch_sources zlib giflib pugixml highway glfw3
    cmake -S "$root/tests/cross/dependencies" -B "$dependencies" -G Ninja --toolchain "$toolchain" -Wno-dev \
        --install-prefix "$cross/$1-prefix" -DSOURCES="$sources" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_INSTALL_MESSAGE=NEVER --log-level=WARNING >/dev/null
    cmake --build "$dependencies" --parallel "$jobs" --target install
    cmake -S "$root" --preset "$1" --log-level=WARNING >/dev/null
}

# build_programs PLATFORM LEFT_OUT TARGET...: builds the targets, and every test program but those that LEFT_OUT
# matches. It lists the test programs in `programs`.
build_programs() {
    configure "$1"
    mapfile -t programs < <(ninja -C "$cross/$1" -t targets all |
        sed -n 's/^\([a-z]*_tests\): phony$/\1/p' | grep -Ev "^($2)_tests")
    cmake --build "$cross/$1" --parallel "$jobs" --target "${programs[@]}" "${@:3}"
}

# run PLATFORM NAME COMMAND...: adds what the command prints to the platform's log, and shows it on failure.
run() {
    local said status=0
    said=$("${@:3}" 2>&1 | tr -d '\r') || status=$?
    echo "$said" >>"$cross/$1.log"
    echo "$1: $2: $(grep -c '^\[ *OK \]' <<<"$said") passed"
    if ((status != 0)); then
        grep -Ev '^(\[ *(RUN|OK|-+) *\]|$)' <<<"$said" || true
        failures+=("$1/$2")
    fi
}

# must_show PLATFORM PATTERN...: the point of the run must not have been left out.
must_show() {
    local pattern
    for pattern in 'OK ] Pinned.TheScriptedScene' 'OK ] Pinned.TheStoredSnapshot' 'OK ] Pinned.TheSceneWithTweens' \
        'OK ] Pinned.APoseHasTheSameBits' "${@:2}"; do
        grep -qF "$pattern" "$cross/$1.log" || failures+=("$1/missing '$pattern'")
    done
}

# The tool with a non-ASCII argument, and a hidden window in place of EGL.
windows_tool() {
    local folder="$cross/windows/Zoë's 絵"
    rm -rf "$folder" && mkdir "$folder" && cp "$root"/examples/art/fox.{json,png} "$folder" &&
        wine "$cross/windows/bin/flipsheet.exe" render "Z:$folder/fox.json" --clip walk_right --at 0 \
            --out "Z:$folder/лиса.png" &&
        [[ -s $folder/лиса.png ]] && echo "[       OK ] Tool.RendersFromANonAsciiPath"
}

cross_windows() {
    need g++-mingw-w64-x86-64-posix wine wine64 xvfb libgl1 libglx-mesa0 libgl1-mesa-dri
    # A program's own operator new does not reach into DLLs, so it cannot count their allocations.
    build_programs windows memory flipsheet_tool
    local -x WINEPREFIX=$cross/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8 WINEPATH DISPLAY
    local library program
    for library in libstdc++-6.dll libwinpthread-1.dll; do
        WINEPATH+="Z:$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=$library)");"
    done
    coproc display { exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 640x480x24 2>/dev/null; }
    # shellcheck disable=SC2064,SC2154 # coproc sets it, and it is wanted as it is now.
    trap "kill $display_PID" EXIT
    read -ru "${display[0]}" DISPLAY
    DISPLAY=:$DISPLAY
    wineboot --init >/dev/null 2>&1
    for program in "${programs[@]}"; do
        run windows "$program" wine "$cross/windows/bin/$program.exe"
    done
    run windows tool windows_tool
    wineserver --wait
    must_show windows 'OK ] NonAsciiPaths.ADescriptor' 'OK ] Geometry.ATrimmedFrame'
}

cross_arm() {
    need g++-aarch64-linux-gnu qemu-user
    build_programs arm gl
    local program needs_gl='*IsUploadedOnce*:MapPixels.*:CApi.ARenderer*:SavedGames.OneOfFormatVersion1Looks*'
    for program in "${programs[@]}"; do
        # This processor has no SVE, which Highway would prefer to NEON.
        run arm "$program" qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu "$cross/arm/bin/$program" \
            --gtest_filter="-$needs_gl"
    done
    must_show arm 'Highway chooses NEON'
}

# Debian's Emscripten is too old for C++20's ranges, so conda-forge's is used unless EMSDK names another.
use_emscripten() {
    [[ -z ${EMSDK:-} ]] || return 0
    local prefix=$cross/emscripten
    if ! command -v micromamba >/dev/null; then
        echo "dev: the web build needs Emscripten 4: activate an emsdk, or install micromamba to have it fetched" >&2
        exit 1
    fi
    [[ -x $prefix/bin/emcc ]] || micromamba create -y -q -p "$prefix" -c conda-forge emscripten=4.0.9
    export PATH=$prefix/bin:$PATH CONDA_PREFIX=$prefix
}

cross_web() {
    need chromium python3-pil
    local -x PATH=$PATH CONDA_PREFIX=${CONDA_PREFIX:-} # Emscripten's own Python must not reach the other platforms.
    use_emscripten
    build_programs web none crowd check-gpu
    # The page has no threads.
    local left_out='*OnSeveralThreads'
    # Debian's own interpreter is the one that sees its packages.
    local program browser=(/usr/bin/python3 -B "$root/tests/cross/browser.py")
    for program in "${programs[@]}"; do
        run web "$program" "${browser[@]}" test "$cross/web/bin/$program.js" --gtest_filter="-$left_out"
    done
    run web crowd "${browser[@]}" crowd "$cross/web/bin/crowd.html" "$root/examples/art/parade.png" "$cross/crowd.png"
    run web check-gpu "${browser[@]}" check-gpu "$cross/web/bin/check-gpu.html"
    must_show web
}

# gl_tests_on DRIVER VARIABLE=VALUE...: this machine's own GL tests, on another of Mesa's drivers.
gl_tests_on() {
    local api
    # The function `configure` of this script hides the one that `build` needs.
    "$root/dev" test --tests-regex '^Floor.Gl33$' >/dev/null
    mkdir -p "$cross"
    for api in gl33 es30; do
        run "$1" "$api" env FLIPSHEET_TEST_GL=$api FLIPSHEET_TEST_DRIVER="$1" "${@:2}" "$root/build/release/tests/gl/gl_tests"
    done
}

cross_zink() {
    need mesa-vulkan-drivers
    gl_tests_on zink GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1
}

cross_softpipe() { gl_tests_on softpipe GALLIUM_DRIVER=softpipe LIBGL_ALWAYS_SOFTWARE=1; }

(($#)) || set -- windows arm web zink softpipe
for platform in "$@"; do
    if ! declare -F "cross_$platform" >/dev/null; then
        echo "usage: ./dev cross [windows|arm|web|zink|softpipe]..." >&2
        exit 2
    fi
done
failures=() counts=""
for platform in "$@"; do
    rm -f "$cross/$platform.log"
    "cross_$platform"
    counts+="${counts:+, }$platform $(grep -c '^\[ *OK \]' "$cross/$platform.log" || true) passed"
done
echo "cross: $counts; ${failures[*]:+FAILED: }${failures[*]:-none failed}"
((${#failures[@]} == 0))
