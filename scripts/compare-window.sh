#!/usr/bin/env bash
# Compares what the GPU draws in a real window with the software picture. It needs an X display of at least
# 1000 x 750, such as Xvfb's, with xdotool and ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly FASTLOOP="${1:-target/debug/fastloop}"
# A GPU rounds each translucent layer in its own way, and may put a few pixels on the other side of a turned edge.
readonly ROUNDING=3 MOST_STRAY_PIXELS=8
work="$(mktemp -d)"
game=
trap '[ -z "$game" ] || kill "$game"; rm -r "$work"' EXIT

# WAY WIDTH HEIGHT
photograph() {
    FASTLOOP_DRAW="$1" "$FASTLOOP" play "$work/game.sheet" --seed 1 &
    game=$!
    local -r window="$(timeout 60 xdotool search --sync --onlyvisible --pid "$game")"
    xdotool windowmove "$window" 0 0 windowsize "$window" "$2" "$3"
    sleep "${SECONDS_TO_SETTLE:-3}"
    import -window "$window" "$work/$1.png"
    kill "$game"
    wait "$game" || true
    game=
}

# Each has a zoom and angles of its own. The last two windows are no whole multiple of the game's screen.
for case in "4 320 240" "3 640 480" "5 960 720" "14 960 720" "9 480 360" "8 240 180"; do
    read -r stage width height <<<"$case"
    sed "s/^global stage = -1/global stage = $stage/" crates/render/tests/meshes/everything.sheet >"$work/game.sheet"
    photograph gpu "$width" "$height"
    if ((width % 320 == 0)); then
        "$FASTLOOP" run "$work/game.sheet" --seed 1 --frames 5 --screenshot "$work/software.png" >/dev/null
        mogrify -sample "${width}x$height" "$work/software.png"
    else
        photograph software "$width" "$height"
    fi
    count() {
        convert "$work/gpu.png" "$work/software.png" -alpha off -compose difference -composite -separate \
            -evaluate-sequence max -fx "u * 255 > $1 + 0.5" -format '%[fx:round(mean * w * h)]' info:
    }
    strays="$(count "$ROUNDING")"
    echo "Stage $stage at $width x $height: $(count 0) pixels differ at all, and $strays by more than $ROUNDING in 255"
    ((strays <= MOST_STRAY_PIXELS * (width / 320 + 1) ** 2))
done
