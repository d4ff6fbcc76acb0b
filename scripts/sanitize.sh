# shellcheck shell=bash
# ./dev sanitize [threads]       run every test under ASan and UBSan, or the parallel update under ThreadSanitizer
if [[ ${1:-} == threads ]]; then
    build threads parallel_tests
    # Older ThreadSanitizers cannot start where the kernel scatters addresses widely.
    setarch "$(uname -m)" --addr-no-randomize "${root:?}/build/threads/tests/scene/parallel_tests"
else
    build sanitize
    ctest --test-dir "$root/build/sanitize" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure
fi
