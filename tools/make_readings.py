#!/usr/bin/env python3
"""Writes the on-screen keyboard's tables in assets/readings from the Unihan database.

Needs Debian's unicode-data, and fontTools. Only characters that the fonts have are listed, so run
it after make_fonts.py.
"""

import bz2
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from fontTools.ttLib import TTFont

from make_fonts import BIG5, GB_2312, JIS_X_0208, NAME_CHARACTERS, ROOT

UNIHAN = Path("/usr/share/unicode")
# The keyboard is mostly for names, so what is common in them goes first. Model-made lists.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏"
    "苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵"
    "万钱严赖洪武莫孔汤向常温康施文牛葛聂柯古"
)
GIVEN_NAMES = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚英华玉萍红玲建国志海峰波宇浩然子涵欣怡梓轩婷雨佳"
    "嘉俊鹏飞辉斌鑫慧琳颖晨博睿思琪瑶雪梅洁美晓小一"
)
JAPANESE_NAMES = (
    "田中佐藤山鈴木高橋伊渡辺本村小林加吉井川松野上口大子太郎一美原島石森池宮岡長谷清水崎前後"
    "健翔裕真由花愛香奈菜里恵和正幸明雄介也人樹"
)
# Readings that names have and dictionaries leave out.
NAME_READINGS = {"ta": "太", "ko": "小子", "gawa": "川", "da": "田", "hashi": "橋", "zaki": "崎"}
KANA_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "g": "がぎぐげご", "s": "さしすせそ", "z": "ざじずぜぞ",
    "t": "たちつてと", "d": "だぢづでど", "n": "なにぬねの", "h": "はひふへほ", "b": "ばびぶべぼ",
    "p": "ぱぴぷぺぽ", "m": "まみむめも", "r": "らりるれろ",
}  # fmt: skip

Fields = dict[str, dict[str, str]]
# For each reading, its characters with their weights.
Table = dict[str, dict[str, float]]


def read_unihan() -> Fields:
    fields: Fields = defaultdict(dict)
    for part in ["Readings", "DictionaryLikeData", "Variants"]:
        with bz2.open(UNIHAN / f"Unihan_{part}.txt.bz2", "rt", encoding="utf-8") as lines:
            for code, name, value in (it.strip().split("\t") for it in lines if it[:2] == "U+"):
                fields[name][chr(int(code[2:], 16))] = value
    return fields


def drawable() -> set[str]:
    fonts = (TTFont(path) for path in (ROOT / "assets/fonts").glob("noto-*-regular.otf"))
    return {chr(code) for font in fonts for code in font.getBestCmap()}


def commonness(character: str, unihan: Fields) -> float:
    """From 0 to 1. Unihan grades traditional characters only."""
    forms = [character, *variants(character, unihan["kTraditionalVariant"])]
    return (6 - min(int(unihan["kFrequency"].get(form, 6)) for form in forms)) / 6


def variants(character: str, field: dict[str, str]) -> list[str]:
    return [chr(int(code[2:], 16)) for code in field.get(character, "").split()]


def toneless(pinyin: str) -> str:
    letters = unicodedata.normalize("NFD", pinyin).replace("u\u0308", "v")
    return "".join(filter(str.isascii, letters))


def pinyin_table(characters: Iterable[str], own: set[str], unihan: Fields) -> Table:
    """The characters of the other script come last."""
    table: Table = defaultdict(dict)
    names = SURNAMES + GIVEN_NAMES
    for character in characters:
        counted = re.findall(r"(\S+)\((\d+)\)", unihan["kHanyuPinlu"].get(character, ""))
        usual = {toneless(it) for it in unihan["kMandarin"].get(character, "").split()}
        listed = re.findall(r":(\S+)", unihan["kTGHZ2013"].get(character, ""))
        simplified = [character, *variants(character, unihan["kSimplifiedVariant"])]
        rank = min((names.index(it) for it in simplified if it in names), default=None)
        for reading in usual | {toneless(it) for it in listed} | {toneless(it[0]) for it in counted}:
            weight = sum(int(count) for it, count in counted if toneless(it) == reading)
            weight += commonness(character, unihan) * (100 if reading in usual else 1)
            if rank is not None and (reading in usual or character == "曾"):
                weight += 1e6 - 1000 * rank
            table[reading][character] = weight - (0 if character in own else 1e7)
    # Interjections such as "n" and "hm" would hide the syllables that begin so.
    return {reading: it for reading, it in table.items() if re.search("[aeiouv]", reading)}


def hiragana(romaji: str) -> str | None:
    kana = {
        row + vowel: letter
        for row, letters in KANA_ROWS.items()
        for vowel, letter in zip("aiueo", letters, strict=True)
    }
    kana |= {"shi": "し", "chi": "ち", "tsu": "つ", "fu": "ふ", "ji": "じ", "wa": "わ", "n": "ん"}
    for vowel, (large, small) in zip("auo", ["やゃ", "ゆゅ", "よょ"], strict=True):
        starts = {f"{row}y": letters[1] for row, letters in KANA_ROWS.items() if row}
        starts |= {"sh": "し", "ch": "ち", "j": "じ", "jy": "じ"}
        kana |= {start + vowel: letter + small for start, letter in starts.items()}
        kana[f"y{vowel}"] = large
    syllable = "|".join(sorted(kana, key=len, reverse=True))
    text = re.sub(syllable, lambda it: kana[it[0]], re.sub(r"([kstp])(?=\1)", "っ", romaji))
    return None if re.search("[a-z]", text) else text


def kanji_table(characters: Iterable[str], unihan: Fields) -> Table:
    table: Table = defaultdict(dict)
    for character in characters:
        known = [unihan[field].get(character, "") for field in ["kJapaneseOn", "kJapaneseKun"]]
        known += [reading for reading, found in NAME_READINGS.items() if character in found]
        weight = commonness(character, unihan)
        if character in JAPANESE_NAMES:
            weight += 1000 - JAPANESE_NAMES.index(character)
        for reading in filter(None, map(hiragana, " ".join(known).lower().split())):
            table[reading][character] = weight
    return table


def write(name: str, table: Table) -> None:
    def by(weight: Callable[[str], float]) -> Callable[[str], tuple[float, str]]:
        return lambda it: (-weight(it), it)

    lines = (
        f"{reading} {''.join(sorted(table[reading], key=by(table[reading].__getitem__)))}\n"
        for reading in sorted(table, key=by(lambda it: max(table[it].values())))
    )
    (ROOT / f"assets/readings/{name}.txt").write_text("".join(lines), encoding="utf-8")


def main() -> None:
    unihan, characters = read_unihan(), drawable()
    simplified = GB_2312 | set(NAME_CHARACTERS)
    chinese = characters & (simplified | BIG5)
    write("simplified", pinyin_table(chinese, simplified, unihan))
    write("traditional", pinyin_table(chinese, BIG5, unihan))
    write("kanji", kanji_table(characters & JIS_X_0208, unihan))


if __name__ == "__main__":
    main()
