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

from make_fonts import BIG5, GB_2312, JP, NAME_CHARACTERS, ROOT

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
TRADITIONAL_SURNAMES = "鍾蕭范余于"
# Dictionaries leave out most readings that kanji have in names.
JAPANESE_NAMES = """
a亜阿安 ai愛藍相 aka赤 aki明昭秋晶彰 akira明晃彰 ama天 an安杏 ao青蒼 aoi葵 ara荒新 ari有 asa朝浅麻
atsu敦篤 aya彩綾 ayumi歩 ba場葉 baru原 bashi橋 bata畑 bayashi林 be部辺邊邉 bori堀 buchi渕
chi千智知地 chika近 da田 dai大 dani谷 de出 do戸土 dou藤堂 e江恵絵枝惠 ei英栄永榮 en遠 fu富 fuji藤
fuka深 fuku福 fumi文史 funa船 furu古 ga賀十 gami上 gata形 gawa川 gi木 go後吾悟 gou郷剛 guchi口
guro黒 ha葉羽波長服 hagi萩 hama浜濱 hana花華 hara原 haru春晴陽治 haruka遥 hashi橋 hata畑畠 hatsu初
haya早隼 hayashi林 hayate颯 hei平 hi日陽 hide秀英 higashi東 hikaru光 hiko彦 hira平
hiro広博弘浩宏裕大廣寛 hiroshi博浩弘 hisa久 hito人仁 hon本 hori堀 hoshi星 hoso細 i井伊衣五 ichi一市
ie家 ii飯 ike池 ima今 ina稲 ino井猪 ishi石 iso磯 iwa岩 izumi泉 ji二治司次 jima島嶋 jun純淳順
ka加香佳花華夏 kage影 kai海 kame亀 kami上神 kana金奏 kane金 kaori香 kata片 katsu勝克 kawa川河
kazu和一 kei圭恵慶啓 ken健賢謙憲 ki木紀樹希輝貴季喜 kiku菊 kimi君公 kino木 kita北 kiyo清 ko小子古
kon近今 kou浩幸光孝康高 koto琴 ku久工 kubo窪 kuma熊 kuni国邦國 kura倉 kuri栗 kuro黒 kuwa桑 kyou京恭
ma真麻間馬眞 machi町 mae前 mai舞 maki牧真 makoto誠真 maru丸 masa正雅昌政 masu増 matsu松 megumi恵
mi美三実海見 michi道通 midori緑 mina南 minami南 mine峰 mitsu光 miya宮 mizu水 mochi望 momo桃 mori森守
moto本元 mu武 mura村 na奈菜那 nabe辺邊邉鍋 naga長永 naka中仲 nami波 nana七 nao直尚 nari成 natsu夏
ne根音 nishi西 no野乃之 nobu信伸 nori紀典則 numa沼 o小尾雄夫男央 ogi荻 oka岡 oku奥 oo大太 rashi嵐
ri里理莉梨 riku陸 rin凛凜 rou郎朗 rei玲礼麗 ren蓮 ryou亮良涼遼 ryuu竜龍隆 sa佐々沙紗早 sachi幸
sai斎斉西齋齊 saka坂酒 saki崎咲﨑 sakura桜櫻 sasa笹 sato里聡智 sawa沢澤 se瀬谷 sei誠聖清 seki関
shi志司史清 shiba柴芝 shige茂重 shima島嶋 shimo下 shin真新伸慎信 shino篠 shio塩 shira白 shita下
shou翔正昭祥 shun俊 shuu修秀 sora空 sou颯聡 su須 suga菅 sugi杉 suke介輔助 sumi澄 sumire菫 suzu鈴
ta田太多 tada忠 tai太大泰 taka高隆孝貴崇髙 takashi隆 take竹武 takeshi武剛 taku拓卓 tama玉 tani谷
tatsu達竜 tera寺 teru輝照 tetsu哲徹 to人斗戸翔 toku徳 tomi富 tomo智友朋 tori鳥 ttori部 toshi俊敏利
tou藤東 toyo豊 tsu津 tsuchi土 tsuji辻 tsuka塚 tsuki月 uchi内 ue上植 ume梅 ura浦 wa和 waka若 wara原
wata渡 ya也哉谷屋矢八 yama山 yanagi柳 yasu安康泰 yo代世与 yoko横 yone米 yoshi吉義良芳佳 you陽洋
yu由優友結 yuki幸雪之行 yutaka豊 yuu裕優雄悠祐勇 zaka坂 zaki崎﨑 zawa沢澤 zu津 zuka塚 zumi住
"""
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


def pinyin_table(characters: Iterable[str], own: set[str], names: str, unihan: Fields) -> Table:
    """The characters of the other script come last."""
    table: Table = defaultdict(dict)
    for character in characters:
        counted = re.findall(r"(\S+)\((\d+)\)", unihan["kHanyuPinlu"].get(character, ""))
        usual = {toneless(it) for it in unihan["kMandarin"].get(character, "").split()}
        listed = re.findall(r":(\S+)", unihan["kTGHZ2013"].get(character, ""))
        simplified = [character, *variants(character, unihan["kSimplifiedVariant"])]
        rank = min((names.index(it) for it in simplified if it in names), default=None)
        for reading in (
            usual | {toneless(it) for it in listed} | {toneless(it[0]) for it in counted}
        ):
            weight = sum(float(count) for it, count in counted if toneless(it) == reading)
            weight += commonness(character, unihan) * (100 if reading in usual else 1)
            if rank is not None and (reading in usual or character == "曾"):
                weight += 1e6 - 1000 * rank
            table[reading][character] = weight - (0 if character in own else 1e7)
    table["lue"], table["nue"] = table["lve"], table["nve"]
    # Interjections such as "n" and "hm" would hide the syllables that begin so.
    return {reading: it for reading, it in table.items() if re.search("[aeiouv]", reading)}


def hiragana(romaji: str) -> str | None:
    kana = {
        row + vowel: letter
        for row, letters in KANA_ROWS.items()
        for vowel, letter in zip("aiueo", letters, strict=True)
    }
    kana |= {"shi": "し", "chi": "ち", "tsu": "つ", "fu": "ふ", "ji": "じ", "wa": "わ", "n": "ん"}
    for vowel, large, small in zip("auo", "やゆよ", "ゃゅょ", strict=True):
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
        for reading in filter(None, map(hiragana, " ".join(known).lower().split())):
            table[reading][character] = commonness(character, unihan)
    for romaji, kanji in re.findall(r"([a-z]+)(\S+)", JAPANESE_NAMES):
        table[hiragana(romaji) or romaji] |= {it: 100 - rank for rank, it in enumerate(kanji)}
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
    names = SURNAMES + GIVEN_NAMES
    chinese = characters & (simplified | BIG5)
    write("simplified", pinyin_table(chinese, simplified, names, unihan))
    write("traditional", pinyin_table(chinese, BIG5, TRADITIONAL_SURNAMES + names, unihan))
    write("kanji", kanji_table(characters & JP.common, unihan))


if __name__ == "__main__":
    main()
