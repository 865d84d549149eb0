#!/usr/bin/env python3
"""Writes the fonts in tests/media/fonts. It needs fontTools.

At size 10 each glyph is a bar one pixel wide, whose height says which glyph it is, and then a pixel of space.
"""

from pathlib import Path
from typing import TypeVar

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

Pen = TypeVar("Pen", TTGlyphPen, T2CharStringPen)

PIXEL = 100
HEIGHTS = {".notdef": 9, "space": 0, "A": 1, "B": 2, "alef": 3, "bet": 4, "beh": 5, "beh.init": 6, "beh.fina": 7, "sun": 8}
LETTERS = {" ": "space", "A": "A", "B": "B", "א": "alef", "ב": "bet", "ب": "beh", "日": "sun"}
JOINING = """
languagesystem arab dflt;
feature init { sub beh by beh.init; } init;
feature fina { sub beh by beh.fina; } fina;
"""


def bar(pen: Pen, height: int) -> Pen:
    if height > 0:
        pen.moveTo((0, 0))
        for corner in [(0, height * PIXEL), (PIXEL, height * PIXEL), (PIXEL, 0)]:
            pen.lineTo(corner)
        pen.closePath()
    return pen


def write(path: Path) -> None:
    font = FontBuilder(10 * PIXEL, isTTF=path.suffix == ".ttf")
    font.updateHead(created=0, modified=0)
    font.font.recalcTimestamp = False
    font.setupGlyphOrder(list(HEIGHTS))
    font.setupCharacterMap({ord(letter): glyph for letter, glyph in LETTERS.items()})
    if font.isTTF:
        font.setupGlyf({name: bar(TTGlyphPen(None), height).glyph() for name, height in HEIGHTS.items()})
    else:
        pens = {name: bar(T2CharStringPen(2 * PIXEL, None), height) for name, height in HEIGHTS.items()}
        font.setupCFF("Bars", {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    font.setupHorizontalMetrics(dict.fromkeys(HEIGHTS, (2 * PIXEL, 0)))
    font.setupHorizontalHeader(ascent=10 * PIXEL, descent=0)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    font.setupPost()
    font.addOpenTypeFeatures(JOINING)
    font.save(path)


for name in ["bars.ttf", "bars.otf"]:
    write(Path(__file__).parent.parent / "tests/media/fonts" / name)
