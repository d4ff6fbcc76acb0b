# shellcheck shell=bash
# ./dev bench [OPTION...]        measure speed beside hand-written code, SDL2 and SFML; --gpu, --json FILE, --rounds N, --chart FILE
need libbenchmark-dev libsdl2-dev libsfml-dev
with=FLIPSHEET_BENCHMARKS build release features_bench frames_bench games_bench growth_bench maps_bench peers_bench \
    recipes_bench scene_bench window_bench flipsheet_python
# Debian's own interpreter is the one that sees NumPy.
PATH=/usr/bin:$PATH python3 -B "${root:?}/tests/bench/run.py" "$root/build/release/tests/bench" "$@"
