# shellcheck shell=bash
# ./dev docs                     the API reference, from the headers, in build/docs
need doxygen
cd "${root:?}" || exit
rm -rf build/docs
mkdir -p build
FLIPSHEET_VERSION=$(sed -n 's/^project(flipsheet VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt) doxygen cmake/Doxyfile
echo "wrote build/docs/index.html"
