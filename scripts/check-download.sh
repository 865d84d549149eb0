#!/usr/bin/env bash
# Unpacks a download, and uses it with no Rust on the PATH. One for Windows is run by Wine, except on Windows.
#
#   scripts/check-download.sh ARCHIVE [FASTLOOP]
#
# With FASTLOOP, a program built for this system, every replay must also end on the same screen in both.
set -euo pipefail

[ $# = 1 ] || [ $# = 2 ] || { echo "usage: $0 ARCHIVE [FASTLOOP]" >&2; exit 2; }
absolute() { echo "$(cd "$(dirname "$1")" && pwd)/$(basename "$1")"; }
fail() { echo "$1" >&2; exit 1; }

archive=$(absolute "$1")
reference=${2:+$(absolute "$2")}
games=$(cd "$(dirname "$0")/.." && for game in {examples,templates}/*/game.sheet; do basename "$(dirname "$game")"; done)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

runner=(env)
if [[ $archive = *.zip ]]; then
    unzip -q "$archive"
    program=$(echo "$work"/fastloop-*/fastloop.com) suffix=.exe
    [ "$(uname)" != Linux ] || runner=(wine)
else
    tar -xzf "$archive"
    program=$(echo "$work"/fastloop-*/fastloop) suffix=
fi
fastloop() { "${runner[@]}" "$program" "$@"; }

export PATH=/usr/bin:/bin FASTLOOP_DATA=data
! command -v cargo >/dev/null || fail "Rust is installed in /usr/bin, so this would prove nothing."

for game in $games; do
    fastloop new "$game" --from "$game" >/dev/null
    echo "$game: $(fastloop test "$game" | tail -n 1)" | grep ', 0 failed' || fail "$game fails its replays."
    [ -n "$reference" ] || continue
    for replay in "$game"/*.replay; do
        fastloop run "$replay" --screenshot download.png >/dev/null
        "$reference" run "$replay" --screenshot reference.png >/dev/null
        cmp -s download.png reference.png || fail "$replay ends on another screen."
    done
done
! fastloop test nothing-here >/dev/null 2>&1 || fail "A failure has no exit status."

fastloop export lantern -o web
fastloop export lantern -o web --zip
unzip -p web/lantern.zip index.html | cmp - web/index.html
fastloop export lantern -o desktop --desktop
rm -r lantern fastloop-*
"${runner[@]}" "desktop/lantern$suffix" --help | grep 'A game made with fastloop' >/dev/null || fail "The program holds no game."
if command -v xvfb-run >/dev/null; then
    # 124 means that the game was still open when its time was up.
    status=0
    xvfb-run -a timeout 10 "${runner[@]}" "desktop/lantern$suffix" || status=$?
    [ $status = 124 ] || fail "The exported game ended with status $status."
else
    echo "The exported game was not opened, as there is no xvfb-run."
fi
echo "$(basename "$archive"): ok"
