#!/usr/bin/env python3
"""Cuts the embedded fonts in assets/fonts from Debian's fonts-inter and fonts-noto-cjk.

Needs fontTools. Run it again when a translation uses a character that the fonts lack.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
SOURCES = Path("/usr/share/fonts/opentype")

LATIN_GREEK_CYRILLIC = [*range(0x20, 0x250), *range(0x384, 0x460), *range(0x1EA0, 0x1EFA)]
SYMBOLS = [*range(0x2010, 0x203B), *map(ord, "−←↑→↓✓€⌘⇧⌥⌃⏎⌫⌦⎋⇞⇟↖↘")]
CJK_PUNCTUATION = [*range(0x3000, 0x3018), 0x30FB, 0x30FC, *range(0xFF01, 0xFF21)]

EUC_COLUMNS = [*range(0xA1, 0xFF)]
BIG5_LOW_COLUMNS = [*range(0x40, 0x7F)]
BIG5_COLUMNS = BIG5_LOW_COLUMNS + EUC_COLUMNS


def charset(encoding: str, rows: Iterable[int], columns: list[int]) -> set[str]:
    """The characters in some rows of a two-byte national character set."""
    codes = (bytes([row, column]) for row in rows for column in columns)
    return set("".join(code.decode(encoding, errors="ignore") for code in codes))


# The common characters of each national set. Big5's first level ends halfway through a row.
GB_2312 = charset("gb2312", range(0xB0, 0xD8), EUC_COLUMNS)
JIS_X_0208 = charset("euc_jp", [0xA4, 0xA5, *range(0xB0, 0xD0)], EUC_COLUMNS)
KS_X_1001 = charset("euc_kr", range(0xB0, 0xC9), EUC_COLUMNS)
BIG5 = charset("big5", range(0xA4, 0xC6), BIG5_COLUMNS) | charset("big5", [0xC6], BIG5_LOW_COLUMNS)
# Rarer characters that are common in Chinese names. A model-made list.
NAME_CHARACTERS = (
    "芈闫邝邬郦邰郜缪滕臧佟岑卞奚邸栾冼祁阚覃谌黎璩逯亓仝邴麴濮晁訾蔺嵇钮昝宓荀闵翟靳"
    "昱昊晟晖晔昕旻晗曦炜烨煜熠焱炫灏泓涵淇潇濛沐浠沛洵湉滢澜淼鑫钰铎铮锴钊铠锟骁骐骞骅"
    "玥珏珂琦琪瑜瑾璐璇瑛珺琨玮琰琬珈珑瑄璟瑗琛婷婧妍娅姝媛嫣娴婕妤姗娉梓楠桦楷榕栩杉"
    "芮芸菁萱茜茹薇蓓蕙荃苓莺筱箐睿懿馨倩俪佼侃弈奕宸寰峥嵘岚崧彤彦怡恺悦旖暄曜毓熙皓祺禧"
    "缨绮翊胤臻赟谦轶逸韬颢麒麟黛霖霏雯靓喆堃祎翀桢弢昶烺頔"
)
JAPANESE_NAME_CHARACTERS = "々翔澤凛颯莉邊邉齋齊濱廣國櫻眞榮惠嶋﨑髙遥遼菫昴凜晄苺"
# The letters of Hangul, as they are shown until they make a syllable.
JAMO = set(map(chr, range(0x3131, 0x3164)))


@dataclass
class Script:
    name: str
    catalogue: str
    face: int
    # What the font holds besides its catalogue, for names and comments.
    common: set[str]

    def characters(self) -> set[str]:
        catalogue = ROOT / "ui/lang" / self.catalogue / "LC_MESSAGES/tengen.po"
        key = f".{self.catalogue.replace('_', '-')} = "
        units = (file.read_text(encoding="utf-8") for file in ROOT.glob("assets/course/*.toml"))
        course = [line for text in units for line in text.splitlines() if key in line]
        texts = catalogue.read_text(encoding="utf-8") + "".join(course)
        return self.common | {c for c in texts if c >= "\u3000"}


SC = Script("sc", "zh_CN", 2, GB_2312 | set(NAME_CHARACTERS))
JP = Script("jp", "ja", 0, JIS_X_0208 | set(JAPANESE_NAME_CHARACTERS))
KR = Script("kr", "ko", 1, KS_X_1001 | JAMO)
# To keep the program small, Traditional Chinese falls back on the characters that SC and JP hold.
TC = Script("tc", "zh_TW", 3, (BIG5 - SC.characters() - JP.characters()) | set("繁體中文"))
SCRIPTS = [SC, JP, KR, TC]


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


def take_line_height(font: TTFont, model: TTFont) -> None:
    """A taller fallback lowers the baseline of a mixed line, and Slint then clips descenders."""
    scale = font["head"].unitsPerEm / model["head"].unitsPerEm
    ascent, descent = round(model["hhea"].ascent * scale), round(model["hhea"].descent * scale)
    font["hhea"].ascent, font["hhea"].descent = ascent, descent
    font["OS/2"].usWinAscent, font["OS/2"].usWinDescent = ascent, -descent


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

        for script in SCRIPTS:
            noto = TTFont(SOURCES / f"noto/NotoSansCJK-{weight}.ttc", fontNumber=script.face)
            take_line_height(noto, inter)
            characters = [*CJK_PUNCTUATION, *map(ord, script.characters())]
            cut(noto, characters, f"noto-sans-{script.name}-{weight.lower()}.otf")


if __name__ == "__main__":
    main()
