#!/usr/bin/env bash
# Makes the site and the downloads, each with the web player inside.
#
#   scripts/release.sh [--profile NAME] OUT [site] [linux] [windows] [macos]
#
# With no part named, it makes all that a Linux machine can: site, linux and windows. docs/releasing.md says what each
# needs. FASTLOOP_PLAYER may name a player that scripts/build-player.sh has built from this very source.
set -euo pipefail

usage() {
    echo "usage: $0 [--profile NAME] OUT [site] [linux] [windows] [macos]" >&2
    exit 2
}

profile=release
if [ "${1:-}" = --profile ]; then
    [ $# -ge 2 ] || usage
    profile=$2
    shift 2
fi
[ $# -ge 1 ] || usage
out=$1
shift
[ $# -ge 1 ] || set -- site linux windows

case $(uname) in
    Linux) this_system=linux ;;
    Darwin) this_system=macos ;;
    *) this_system=windows ;;
esac
for part; do
    case $part in
        site | windows | "$this_system") ;;
        linux | macos) echo "The download for $part can only be made on $part." >&2; exit 2 ;;
        *) usage ;;
    esac
done

# As Rust's tools write it, which on Windows is not as bash does.
absolute() { (cd "$1" && if [ "$this_system" = windows ]; then pwd -W; else pwd; fi); }

mkdir -p "$out"
out=$(absolute "$out")
work=$(absolute "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
if [ -n "${FASTLOOP_PLAYER:-}" ]; then
    FASTLOOP_PLAYER=$(absolute "$(dirname "$FASTLOOP_PLAYER")")/$(basename "$FASTLOOP_PLAYER")
fi
cd "$(dirname "$0")/.."
version=$(cargo pkgid -p fastloop | sed 's/.*[#@]//')
targets=${CARGO_TARGET_DIR:-target}
if [ "$profile" = dev ]; then profile_folder=debug; else profile_folder=$profile; fi

if [ -z "${FASTLOOP_PLAYER:-}" ]; then
    FASTLOOP_PLAYER=$work/player.wasm
    FASTLOOP_PLAYER='' scripts/build-player.sh "$work/player.wasm"
fi
export FASTLOOP_PLAYER

# Builds for a system, and sets `built` to Cargo's folder and `name` to the download's, which has all but the programs.
prepare() {
    local system=$1 features=$2 target=${3:-}
    local options=(--locked -p fastloop --features "$features" ${target:+--target "$target"})
    cargo build "${options[@]}" --profile "$profile" --bins
    built=$targets/$target/$profile_folder
    target=${target:-$(rustc --print host-tuple)}
    name=fastloop-$version-$system-${target%%-*}
    mkdir -p "$work/$name/licences"
    cp "scripts/downloads/$system.txt" "$work/$name/README.txt"
    cp LICENSE "$work/$name/licences/fastloop.txt"
    cp crates/assets/fonts/LICENSE.txt "$work/$name/licences/Roboto.txt"
    cp crates/editor/fonts/OFL.txt "$work/$name/licences/Inter.txt"
    cargo tree "${options[@]}" --edges normal --prefix none --format '{p} | {l} | {r}' |
        grep -v '^fastloop' | sed 's/ (\*)$//' | sort -u >"$work/$name/licences/libraries.txt"
}

make_unix() {
    prepare "$this_system" sound,gamepads
    cp "$built/fastloop" "$work/$name/"
    tar -czf "$out/$name.tar.gz" -C "$work" "$name"
    echo "Wrote $out/$name.tar.gz"
}

make_windows() {
    if [ "$this_system" = windows ]; then
        # Not every Windows has Microsoft's C library.
        RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static" prepare windows windowed "$(rustc --print host-tuple)"
    else
        prepare windows windowed x86_64-pc-windows-gnu
    fi
    cp "$built/fastloop.exe" "$work/$name/"
    cp "$built/fastloop-console.exe" "$work/$name/fastloop.com"
    rm -f "$out/$name.zip"
    (cd "$work" && if command -v zip >/dev/null; then zip -qr "$out/$name.zip" "$name"; else 7z a "$out/$name.zip" "$name"; fi)
    echo "Wrote $out/$name.zip"
}

for part; do
    case $part in
        site) scripts/build-site.sh "$out/site" ;;
        windows) make_windows ;;
        *) make_unix ;;
    esac
done
