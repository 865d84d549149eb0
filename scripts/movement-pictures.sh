#!/usr/bin/env bash
# Remakes the pictures in docs/movement.md: the last frame of each replay in sheets/checks/pictures.
#
#   scripts/movement-pictures.sh [PATH-TO-FASTLOOP]
set -euo pipefail

root=$(dirname "$0")/..
for replay in "$root"/sheets/checks/pictures/*.replay; do
    picture=$root/docs/images/movement-$(basename "$replay" .replay).png
    "${1:-fastloop}" run "$replay" --last --scale 2 --screenshot "$picture" >/dev/null
done
