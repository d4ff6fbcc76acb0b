# shellcheck shell=bash
# ./dev art                      redraw examples/art from the scripts in examples/art/source
need python3-pil
# Debian's own interpreter is the one that sees its packages.
PATH=/usr/bin:$PATH python3 -B "${root:?}/examples/art/source/draw.py"
