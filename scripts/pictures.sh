# shellcheck shell=bash
# ./dev pictures                 render the pictures in docs/images again
need python3-pil xvfb xauth xdotool imagemagick
build release rpg tutorial_steps flipsheet_tool flipsheet_python
cd "${root:?}" || exit
film=$(mktemp -d)
trap 'rm -r "$film"' EXIT

tests/docs/pictures.sh build/release
PYTHONPATH=build/release/python xvfb-run --auto-servernum /usr/bin/python3 -B tests/docs/feature_pictures.py
build/release/examples/rpg --size 426x240 --frames 560 --film "$film"
PATH=/usr/bin:$PATH python3 examples/art/source/film.py "$film" 380 docs/images/rpg.gif

photograph_viewer() {
    build/release/bin/flipsheet view examples/art/fighter_fox.json &
    xdotool search --sync --onlyvisible --name flipsheet windowmove 0 0 windowfocus mousemove 700 5 sleep 1
    xdotool key --delay 200 space Down Down Down Right Right o sleep 1
    import -window root -strip docs/images/viewer.png
    xdotool key Escape
    wait
}
xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' bash -ec "$(declare -f photograph_viewer); photograph_viewer"
