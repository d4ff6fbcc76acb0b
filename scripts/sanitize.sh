# shellcheck shell=bash
# ./dev sanitize [threads]       run every test under ASan and UBSan, or those with threads under ThreadSanitizer
if [[ ${1:-} == threads ]]; then
    build threads parallel_tests
    # Older ThreadSanitizers cannot start where the kernel scatters addresses widely.
    setarch "$(uname -m)" --addr-no-randomize "${root:?}/build/threads/tests/scene/parallel_tests"
else
    build sanitize
    # GCC 12's runtime guesses the bounds of a loaded library's thread-local data, such as the GL driver's. At one
    # address in 256 it guesses wrongly, and the leak check crashes. Leaks are still found without the guess.
    ASAN_OPTIONS=intercept_tls_get_addr=0:${ASAN_OPTIONS:-} \
        ctest --test-dir "$root/build/sanitize" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure
fi
