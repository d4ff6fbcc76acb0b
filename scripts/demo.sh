# shellcheck shell=bash
# ./dev demo [FILE]              a crowd of 100,000 sprites, from FILE or our own art; with no display, demo.png
build demo crowd
if [[ $OSTYPE == linux* && -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    set -- --out demo.png --frames 10 "$@"
fi
"${root:?}/build/demo/examples/crowd" "$@"
