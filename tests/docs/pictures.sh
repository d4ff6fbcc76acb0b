#!/usr/bin/env bash
# pictures.sh BUILD_FOLDER: renders the tutorial's pictures in docs/images. The target tutorial_steps must be built.
set -euo pipefail
steps=$(cd "$1/tests/docs" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../../examples"
for step in 1 2 3 4 5 6; do
    picture=../docs/images/tutorial-$step.png
    cat "$here/keys/step$step.txt" - <<<"$picture" | "$steps/tutorial_step$step"
    convert "$picture" -strip -alpha off "$picture"
done
