# shellcheck shell=bash
# ./dev fuzz [TARGET] [SECONDS]  run one fuzzer of tests/fuzz, or all in turn, for 60 s each by default
targets=()
if [[ ${1:-} == *[!0-9]* && $1 != all ]]; then
    targets=("$1")
    [[ -f ${root:?}/tests/fuzz/$1_fuzz.cpp ]] || {
        echo "dev: there is no tests/fuzz/$1_fuzz.cpp" >&2
        exit 2
    }
else
    for source in "${root:?}"/tests/fuzz/*_fuzz.cpp; do
        targets+=("$(basename "$source" _fuzz.cpp)")
    done
fi
[[ ${1:-} != *[!0-9]* ]] || shift
seconds=${1:-60}

need clang libclang-rt-dev
build fuzz fuzz_seeds "${targets[@]/%/_fuzz}"
work=$root/build/fuzz
"$work/tests/fuzz/fuzz_seeds" "$work/corpus"
mkdir -p "$work/findings"
for target in "${targets[@]}"; do
    # The corpus grows from run to run. A folder of the target's name in tests/fuzz adds seeds.
    corpora=("$work/corpus/$target")
    mkdir -p "${corpora[0]}"
    [[ ! -d $root/tests/fuzz/$target ]] || corpora+=("$root/tests/fuzz/$target")
    "$work/tests/fuzz/${target}_fuzz" -max_total_time="$seconds" -max_len=8192 -timeout=10 -rss_limit_mb=2048 \
        -print_final_stats=1 -artifact_prefix="$work/findings/$target-" "${corpora[@]}"
done
