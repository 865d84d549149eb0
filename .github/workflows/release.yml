# A tag such as v0.2.0 makes a draft release. Run by hand, it makes the same files and releases nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  site:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - run: scripts/build-player.sh player.wasm
      - run: FASTLOOP_PLAYER=player.wasm scripts/release.sh dist site
      - run: cd dist/site && zip -qr ../fastloop-site.zip .
      - uses: actions/upload-artifact@v4
        with:
          name: player
          path: player.wasm
      - uses: actions/upload-artifact@v4
        with:
          name: release-site
          path: dist/fastloop-site.zip

  download:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, as a program needs a C library as new as the one that it was built with.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: player
      - run: rustup toolchain install stable --profile minimal
      - if: matrix.system == 'linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libasound2-dev libudev-dev xvfb libgl1 libgl1-mesa-dri libxkbcommon-x11-0
      - run: FASTLOOP_PLAYER=player.wasm scripts/release.sh dist ${{ matrix.system }}
      - run: scripts/check-download.sh dist/fastloop-*
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.system }}
          path: dist/fastloop-*

  release:
    needs: download
    if: github.ref_type == 'tag'
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum fastloop-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes fastloop-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
