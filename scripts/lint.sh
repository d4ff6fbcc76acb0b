# shellcheck shell=bash
# ./dev lint                     check all code with clang-format, clang-tidy, shellcheck and mypy
need git clang-format clang-tidy shellcheck mypy python3-pil python3-numpy pycodestyle libbenchmark-dev libsdl2-dev libsfml-dev
cd "${root:?}" || exit
git ls-files -z '*.[ch]pp' '*.[ch]' | xargs -0 clang-format --dry-run --Werror
# An #include or an editor's tab shows only a header's name, so no two private ones may share it.
if git ls-files 'src/*.hpp' 'tests/*.hpp' | xargs -n 1 basename | sort | uniq -d | grep .; then
    echo "lint: two private headers have each of those names" >&2
    exit 1
fi
git ls-files -z dev .ci/run '*.sh' | xargs -0 shellcheck
git ls-files -z '*.py' | xargs -0 pycodestyle --max-line-length=120
# The Python package is checked with what is generated for it. Tests need no annotations.
python3 -B src/python/tools/generate.py build/lint/python
mypy --strict build/lint/python/flipsheet
git ls-files '*.py' | grep -v '^src/python/flipsheet/\|^tests/python/\|^tests/c/' | xargs dirname | sort -u |
    MYPYPATH=build/lint/python xargs -n 1 mypy --strict

# clang-tidy reads each folder's unity file, and then the sources that are in none, with their neighbours' flags.
configure lint
united=$(sed -n 's|^ *"file": "\(.*/Unity/.*\)".*|\1|p' build/lint/compile_commands.json)
apart=$(comm -23 <(git ls-files '*.cpp' | sort) \
    <(xargs sed -n "s|^#include \"$root/\(.*\)\"|\1|p" <<<"$united" | sort -u) | grep -v '_web.cpp\|^examples/hosts/')
xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 clang-tidy -p build/lint --quiet --config-file=.clang-tidy \
    --extra-arg=-Wno-error --extra-arg="-I$root/src" --extra-arg="-I$root/tests" <<<"$united
$apart" 2> >(grep -v 'warnings\? generated' >&2)
