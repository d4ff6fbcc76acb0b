# shellcheck shell=bash
# ./dev test [CTEST OPTION...]   build and run every test; needs no display
build release
ctest --test-dir "${root:?}/build/release" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure "$@"
