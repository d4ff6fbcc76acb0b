# shellcheck shell=bash
# ./dev wheel                    the Python package, as a wheel in build/wheel
build release flipsheet_python
rm -rf "${root:?}/build/wheel"
python3 -B "$root/src/python/tools/wheel_backend.py" "$root/build/release" "$root/build/wheel"
