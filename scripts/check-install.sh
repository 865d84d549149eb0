#!/usr/bin/env bash
# Installs the last commit in both ways that a user can, and tries each install with its source gone.
#
#   scripts/check-install.sh [--debug] [--web]
#
# --debug  builds without optimising. With CARGO_TARGET_DIR set, dependencies that are built there are reused.
# --web    also builds the web player from each install, and exports a game.
set -euo pipefail

profile=() web=false
for argument; do
    case $argument in
        --debug) profile=(--debug) ;;
        --web) web=true ;;
        *) echo "usage: $0 [--debug] [--web]" >&2; exit 2 ;;
    esac
done

repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
clone_name=fastloop-install-check-$$
# Cargo keeps copies of its own of what it installs from git.
remove_git_copies() { rm -rf "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$clone_name"-*; }
trap 'rm -rf "$work"; remove_git_copies' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target}

git clone --quiet "$repository" "$work/$clone_name"
examples=$(cd "$work/$clone_name/examples" && for game in */game.sheet; do dirname "$game"; done)
cd "$work"

cargo install ${profile[@]+"${profile[@]}"} --root from-git --git "file://$work/$clone_name" fastloop

cargo package --workspace --no-verify --manifest-path "$clone_name/Cargo.toml" --target-dir packed
mkdir unpacked
patches=()
for package in packed/package/*.crate; do
    tar -xzf "$package" -C unpacked
    folder=$work/unpacked/$(basename "$package" .crate)
    name=$(basename "${folder%-*}")
    if [ "$name" = fastloop ]; then top=$folder; else patches+=(--config "patch.crates-io.$name.path='$folder'"); fi
done
rm -rf "$clone_name"
remove_git_copies
cargo install ${profile[@]+"${profile[@]}"} --root from-packages --path "$top" "${patches[@]}"
rm -rf packed unpacked

for install in from-git from-packages; do
    fastloop=$work/$install/bin/fastloop
    export FASTLOOP_DATA=$work/$install/data
    mkdir "$work/$install/elsewhere"
    cd "$work/$install/elsewhere"
    "$fastloop" --version
    "$fastloop" completions bash | bash -n
    for example in $examples; do
        "$fastloop" new "$example" --from "$example" >/dev/null
        "$fastloop" test "$example" | tail -n 1
    done
    if command -v xvfb-run >/dev/null; then
        # 124 means that the editor was still open when its time was up.
        status=0
        xvfb-run -a timeout 5 "$fastloop" || status=$?
        [ $status = 124 ] || { echo "$install: the editor ended with status $status" >&2; exit 1; }
    else
        echo "$install: the editor was not opened, as there is no xvfb-run"
    fi
    if $web; then
        "$fastloop" build-player
        "$fastloop" export tutorial -o web
    fi
    echo "$install: ok"
done
