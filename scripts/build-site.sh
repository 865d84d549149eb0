#!/usr/bin/env bash
# Builds the editor for a browser into OUT, a folder that any web server can serve as it is.
# It needs Rust with its WebAssembly target. FASTLOOP_PLAYER may name a web player that is built already.
set -euo pipefail

readonly TARGET=wasm32-unknown-unknown
readonly MOST_GZIPPED_BYTES=8000000

fail() {
    echo "$*" >&2
    exit 1
}

[ $# = 1 ] || fail "usage: $0 OUT"
[ -d "$(rustc --print target-libdir --target $TARGET)" ] || fail "Rust cannot build for the web yet. Run: rustup target add $TARGET"
mkdir -p "$1"
out=$(cd "$1" && pwd)
[ -z "$(ls -A "$out")" ] || [ -d "$out/editor" ] || fail "$1 holds something else than an earlier site. Choose an empty folder."
app=$(mktemp -d)
trap 'rm -rf "$app"' EXIT
[ -z "${FASTLOOP_PLAYER:-}" ] || cp "$FASTLOOP_PLAYER" "$app/player.wasm"
cd "$(dirname "$0")/.."

[ -f "$app/player.wasm" ] || scripts/build-player.sh "$app/player.wasm"
# The site is published, so it must not spell out the builder's home folder.
CARGO_ENCODED_RUSTFLAGS="${CARGO_ENCODED_RUSTFLAGS---remap-path-prefix=$HOME=~}" \
    cargo build --locked --profile site --target $TARGET -p fastloop-site --lib
cargo run --locked -p fastloop-site --features bind --bin bind -- \
    "${CARGO_TARGET_DIR:-target}/$TARGET/site/fastloop_site.wasm" "$app"
cp crates/site/web/*.js src/bin/fastloop/icon/icon.svg "$app"
cp LICENSE "$app/LICENSE.txt"
cp crates/editor/fonts/OFL.txt "$app"

gzipped=0
for file in "$app"/*.js "$app"/*.wasm; do
    gzipped=$((gzipped + $(gzip -c "$file" | wc -c)))
done
[ $gzipped -le $MOST_GZIPPED_BYTES ] || fail "The site is $gzipped bytes gzipped, which is past its limit of $MOST_GZIPPED_BYTES."

# The folder is named after its contents, so that no cache mixes the files of two versions.
version=editor/$(cat "$app"/* | cksum | cut -d ' ' -f 1)
mkdir -p "$out/$version"
cp "$app"/* "$out/$version"
# Named at the top, they are fetched together, and not as each imports the next.
scripts=$(cd "$app" && printf "<link rel=\"modulepreload\" href=\"$version/%s\" />" *.js)
sed "s|@@app@@|$version|g; s|@@scripts@@|$scripts|" crates/site/web/index.html >"$out/index.html"
echo "Built the site in $out. It is $gzipped bytes gzipped, without the examples and the manual."
