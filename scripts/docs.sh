# shellcheck shell=bash
# ./dev docs                     the API reference, from the headers, in build/docs; fails on a function with no comment
need doxygen python3
cd "${root:?}" || exit
rm -rf build/docs build/docs-xml
mkdir -p build
FLIPSHEET_VERSION=$(sed -n 's/^project(flipsheet VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt) doxygen cmake/Doxyfile
python3 cmake/undocumented.py build/docs-xml
echo "wrote build/docs/index.html"
