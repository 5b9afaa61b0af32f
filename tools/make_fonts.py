#!/usr/bin/env python3
"""Cuts the embedded fonts in assets/fonts from Debian's fonts-inter and fonts-noto-cjk.

Needs fontTools. Run it again when a translation uses a character that the fonts lack.
"""

from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
SOURCES = Path("/usr/share/fonts/opentype")
SIMPLIFIED_CHINESE_FACE = 2

LATIN_GREEK_CYRILLIC = [*range(0x20, 0x250), *range(0x384, 0x460), *range(0x1EA0, 0x1EFA)]
SYMBOLS = [*range(0x2010, 0x203B), *map(ord, "−←↑→↓✓€")]
CJK_PUNCTUATION = [*range(0x3000, 0x3018), *range(0xFF01, 0xFF21)]


def common_hanzi() -> Iterable[int]:
    """The 3,755 characters of GB 2312's first level."""
    for row in range(0xB0, 0xD8):
        for column in range(0xA1, 0xFF if row < 0xD7 else 0xFA):
            yield ord(bytes([row, column]).decode("gb2312"))


def translated_hanzi() -> Iterable[int]:
    for catalogue in ROOT.glob("ui/lang/*/LC_MESSAGES/*.po"):
        yield from (ord(c) for c in catalogue.read_text(encoding="utf-8") if c >= "\u3000")


def use_tabular_digits(font: TTFont) -> None:
    """Keeps a running clock from shifting sideways; Slint cannot ask for the feature."""
    gsub = font["GSUB"].table
    feature = next(f.Feature for f in gsub.FeatureList.FeatureRecord if f.FeatureTag == "tnum")
    lookup = gsub.LookupList.Lookup[feature.LookupListIndex[0]].SubTable[0]
    tabular = getattr(lookup, "ExtSubTable", lookup).mapping
    for table in font["cmap"].tables:
        for digit in map(ord, "0123456789"):
            if table.cmap.get(digit) in tabular:
                table.cmap[digit] = tabular[table.cmap[digit]]


def cut(font: TTFont, characters: Iterable[int], name: str) -> None:
    options = subset.Options(hinting=False, layout_features=["kern"], name_IDs=[0, 1, 2, 13, 14])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.recalcTimestamp = False
    font.save(ROOT / "assets" / "fonts" / name)


def main() -> None:
    for weight in ("Regular", "Bold"):
        inter = TTFont(SOURCES / f"inter/Inter-{weight}.otf")
        if weight == "Bold":
            use_tabular_digits(inter)
        cut(inter, LATIN_GREEK_CYRILLIC + SYMBOLS, f"inter-{weight.lower()}.otf")

        noto = TTFont(
            SOURCES / f"noto/NotoSansCJK-{weight}.ttc", fontNumber=SIMPLIFIED_CHINESE_FACE
        )
        hanzi = [*CJK_PUNCTUATION, *common_hanzi(), *translated_hanzi()]
        cut(noto, hanzi, f"noto-sans-sc-{weight.lower()}.otf")


if __name__ == "__main__":
    main()
