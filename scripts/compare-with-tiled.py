#!/usr/bin/env python3
"""Draws maps with fastloop and with Tiled's tmxrasterizer, and says where they differ.

usage: scripts/compare-with-tiled.py [--fastloop PROGRAM] [--keep FOLDER] [MAP_OR_FOLDER ...]

Needs Debian's `tiled` and `python3-pil`. With no maps, it takes the examples in the first. Each map is drawn from its own
file, and again as Tiled converts it to JSON. Shapes and text are left out of Tiled's picture: a game does not show them.

Three kinds of map differ, and are right as fastloop draws them. Debian's tmxrasterizer 1.8 leaves out an image layer that
repeats, and ignores a tint's transparency on a picture that has none of its own. And a stretched, turned or flipped tile
that lies half a pixel off the grid may be rounded the other way.
"""

import argparse
import base64
import gzip
import math
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as xml
import zlib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageChops

BACKGROUND = "#c911b7"
# Tiled blends in premultiplied colours, and a layer's opacity here is a whole percentage.
ROUNDING = 4
# Tiled steps through a stretched or turned tile in fixed point, so a pixel right on an edge can fall to the other side.
SHARE_ON_EDGES = 0.002
LARGEST_SCREEN = 8192
LAYERS = ("layer", "objectgroup", "imagelayer", "group")


class Failure(Exception):
    pass


def run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    if done.returncode != 0:
        raise Failure(f"{Path(command[0]).name}: {' '.join(done.stderr.splitlines()[:2])}")


def layers(parent: xml.Element, x: float = 0, y: float = 0) -> Iterator[tuple[xml.Element, float, float]]:
    """Each with its offset, which includes those of its groups."""
    for layer in parent:
        if layer.tag in LAYERS:
            own = (x + float(layer.get("offsetx", 0)), y + float(layer.get("offsety", 0)))
            yield from layers(layer, *own) if layer.tag == "group" else [(layer, *own)]


def drawn_by_tiled(path: Path, work: Path) -> tuple[Image.Image, tuple[int, int]] | None:
    """The picture, and where its top left is in the level. None if the map is not orthogonal."""
    copy = work / "copy.tmx"
    run("tiled", "--export-map", "tmx", "--detach-templates", path, copy)
    tree = xml.parse(copy)
    root = tree.getroot()
    if root.get("orientation") != "orthogonal":
        return None
    for group in root.iter("objectgroup"):
        for shape in [each for each in group.findall("object") if "gid" not in each.attrib]:
            group.remove(shape)
    tree.write(copy)
    run("tmxrasterizer", "--no-smoothing", copy, work / "tiled.png")
    picture = Image.open(work / "tiled.png").convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, BACKGROUND), picture).convert("RGB")

    # The picture has room for layers that are moved left or up, and that of an infinite map starts at its first chunk.
    left = min([0] + [math.floor(x) for _, x, _ in layers(root)])
    top = min([0] + [math.floor(y) for _, _, y in layers(root)])
    if chunks := [(chunk, gids(data, chunk)) for data in root.iter("data") for chunk in data.iter("chunk")]:
        left += first_chunk(chunks, "x") * int(root.get("tilewidth", 0))
        top += first_chunk(chunks, "y") * int(root.get("tileheight", 0))
    return picture, (left, top)


def gids(data: xml.Element, chunk: xml.Element) -> list[int]:
    if data.get("encoding") == "csv":
        return [int(gid) for gid in (chunk.text or "").split(",")]
    if data.get("encoding") is None:
        return [int(tile.get("gid", 0)) for tile in chunk]
    if data.get("compression") == "zstd":
        raise Failure("to compare an infinite map, save it in a layer format other than zstd")
    packed = base64.b64decode(chunk.text or "")
    return [gid for (gid,) in struct.iter_unpack("<I", zlib.decompress(packed, 47) if data.get("compression") else packed)]


def first_chunk(chunks: list[tuple[xml.Element, list[int]]], axis: str) -> int:
    """In cells, from the level's edge. A level starts at 0, or at its first tile if that is before 0."""
    first_tile = 0
    for chunk, cells in chunks:
        width = int(chunk.get("width", 0))
        for at, gid in enumerate(cells):
            if gid != 0:
                first_tile = min(first_tile, int(chunk.get(axis, 0)) + (at % width if axis == "x" else at // width))
    return min(int(chunk.get(axis, 0)) for chunk, _ in chunks) - first_tile


def drawn_by_fastloop(fastloop: Path, path: Path, size: tuple[int, int], work: Path) -> Image.Image:
    written = str(path).replace('"', '""')
    sheet = f'screen {size[0]} x {size[1]}\nbackground {BACKGROUND}\nlevel "L"\n    map "{written}"\nend level\n'
    (work / "game.sheet").write_text(sheet, encoding="utf-8")
    (work / "fastloop.png").unlink(missing_ok=True)
    run(fastloop, "run", work / "game.sheet", "--frames", "1", "--screenshot", work / "fastloop.png")
    return Image.open(work / "fastloop.png").convert("RGB")


def compare(fastloop: Path, path: Path, work: Path) -> float | None:
    """The share of pixels that differ, in whichever of its two forms has more. None if the map is not orthogonal."""
    drawn = drawn_by_tiled(path, work)
    if drawn is None:
        return None
    theirs, (left, top) = drawn
    size = (min(theirs.width + left, LARGEST_SCREEN), min(theirs.height + top, LARGEST_SCREEN))
    both = (max(left, 0), max(top, 0), *size)
    theirs = theirs.crop((both[0] - left, both[1] - top, both[2] - left, both[3] - top))
    run("tiled", "--export-map", "json", path, work / "copy.tmj")
    shares = []
    for form in (work / "copy.tmj", path):
        red, green, blue = ImageChops.difference(theirs, drawn_by_fastloop(fastloop, form, size, work).crop(both)).split()
        counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
        shares.append(sum(counts[ROUNDING + 1 :]) / sum(counts))
    return max(shares)


def examples(scratch: Path) -> Path:
    """A copy of Tiled's examples, as Debian packs the larger files."""
    folder = Path(shutil.copytree("/usr/share/doc/tiled/examples", scratch / "examples"))
    for packed in list(folder.rglob("*.gz")):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description="Compares fastloop's pictures of maps with tmxrasterizer's.")
    parser.add_argument("maps", nargs="*", type=Path)
    parser.add_argument("--fastloop", type=Path, default=Path(__file__).parent.parent / "target/debug/fastloop")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the pictures")
    arguments = parser.parse_args()
    verdicts = []
    with tempfile.TemporaryDirectory() as scratch:
        maps = []
        for given in arguments.maps or [examples(Path(scratch))]:
            maps += sorted(given.rglob("*.tm[xj]")) if given.is_dir() else [given]
        for number, path in enumerate(maps):
            work = (arguments.keep or Path(scratch)).resolve() / f"{number}-{path.stem}"
            work.mkdir(parents=True, exist_ok=True)
            try:
                share = compare(arguments.fastloop, path.resolve(), work)
            except Failure as failure:
                verdicts.append(False)
                print(f"FAILED    {path}: {failure}")
                continue
            if share is None:
                print(f"skipped   {path}: not orthogonal")
                continue
            verdicts.append(share <= SHARE_ON_EDGES)
            print(f"{'agrees   ' if verdicts[-1] else 'DIFFERS  '} {path}: {share:.3%} of its pixels differ")
    print(f"{sum(verdicts)} of {len(verdicts)} maps agree")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
