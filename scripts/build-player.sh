#!/usr/bin/env bash
# Builds the WebAssembly player that exported pages hold, for the site and the downloads to carry.
set -euo pipefail

[ $# = 1 ] || { echo "usage: $0 OUT.wasm" >&2; exit 2; }
repository=$(cd "$(dirname "$0")/.." && pwd)
cargo run --locked --manifest-path "$repository/Cargo.toml" -p fastloop-player --example build_player -- \
    "$repository/Cargo.lock" "$1"
