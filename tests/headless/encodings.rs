//! Records that are not UTF-8.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use proptest::prelude::*;
use tengen::formats::{self, Document, Encoding, Hints, ReadError, common_encodings, preview};
use tengen::game::{Record, Warning};
use tengen::language::Language;

use crate::support::seeded;

fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Document {
    formats::read_with(bytes, Hints { encoding, ..Hints::default() }).unwrap()
}

fn black(document: &Document) -> String {
    document.first.info("PB").unwrap_or_default().into()
}

fn moves(document: &Document) -> String {
    let record = &document.first;
    record.walk().filter_map(|node| record.get(node, "B").or(record.get(node, "W"))).collect()
}

#[test]
fn a_declared_encoding_is_believed() {
    let cases = [
        (GBK, "CA[gb2312]", "五子棋"),
        (SHIFT_JIS, "CA[Shift_JIS]", "能勢ソウ"),
        (SHIFT_JIS, "CA[CP932]", "表"),
        (WINDOWS_1252, "CA[ISO8859_1]", "¿¿¿Åsa"),
        (EUC_KR, "CA[MS949]", "이"),
        (BIG5, "ca[big5]", "功"),
        (BIG5, "CA [cp950]", "功"),
        (UTF_8, "CA[ISO-8859-1]", "Jörg 棋"),
    ];
    for (encoding, declaration, name) in cases {
        let text = format!("(;PB[{name}]{declaration};B[aa])");
        let document = read(&encoding.encode(&text).0, None);
        assert_eq!((black(&document).as_str(), document.warnings), (name, Vec::new()));
    }
}

#[test]
fn a_declared_encoding_outlasts_a_character_that_was_cut() {
    let document = read(b"(;CA[GBK]PB[\xC6\xE5\xCA];B[aa])", None);
    assert_eq!((black(&document).as_str(), moves(&document).as_str()), ("棋\u{fffd}", "aa"));
    assert_eq!(document.warnings, [Warning::GuessedEncoding("GBK"), Warning::Undecodable("GBK")]);
}

#[test]
fn declared_utf_8_outlasts_a_character_that_was_cut() {
    let bytes =
        ["(;CA[UTF-8]PB[山田太郎]C[".as_bytes(), &"た".as_bytes()[..2], b"];B[aa])"].concat();
    let document = read(&bytes, None);
    assert_eq!((black(&document).as_str(), moves(&document).as_str()), ("山田太郎", "aa"));
    assert!(document.warnings.contains(&Warning::Undecodable("UTF-8")));
}

#[test]
fn a_file_in_its_declared_encoding_reads_as_it_does_in_utf_8() {
    let cases = [
        (WINDOWS_1252, ";B[cc]C[[olé\\] ;)\nbob [2k\\]: hi];W[gg];B[ee])"),
        (WINDOWS_1252, ";B[cc]C[[café\\]\nAL[3k\\]: hi];W[gg])"),
        (GBK, ";B[cc]C[好]；W[gg];B[ee])"),
        (GBK, "PB[张三]\u{3000}PW[李四];B[cc])"),
        (GBK, ";B[cc]C[好])\n\n1. Second [x]\n(;SZ[9];B[aa])"),
    ];
    for (encoding, rest) in cases {
        let text = format!("(;CA[{}]{rest}", encoding.name());
        let [plain, encoded] = [text.as_bytes(), &encoding.encode(&text).0].map(|bytes| {
            let document = read(bytes, None);
            (document.games().map(formats::sgf::write).collect::<Vec<_>>(), document.warnings)
        });
        assert_eq!(encoded, plain);
    }
}

#[test]
fn a_wrong_declaration_costs_no_move_and_is_doubted() {
    let document = read(&SHIFT_JIS.encode("(;CA[ISO-8859-1];B[aa]C[表];W[bb])").0, None);
    assert_eq!(moves(&document), "aabb");
    assert_eq!(document.warnings, [Warning::GuessedEncoding("windows-1252")]);
}

#[test]
fn a_guess_is_announced() {
    let cases = [
        (GBK, "CA[UTF-8]", "浙江五子棋教室的对局", Language::English),
        (WINDOWS_1251, "CA[]", "Иван Петров", Language::English),
        (WINDOWS_1252, "CA[UTF-16]", "Jörg Müller", Language::English),
        (SHIFT_JIS, "", "表", Language::Japanese),
        (GBK, "", "小李", Language::Chinese),
        (BIG5, "PW[吳清源]", "林海峰", Language::Chinese),
        (EUC_KR, "", "이", Language::Korean),
    ];
    for (encoding, declaration, name, language) in cases {
        let text = format!("(;{declaration}PB[{name}];B[aa])");
        let hints = Hints { language, ..Hints::default() };
        let document = formats::read_with(&encoding.encode(&text).0, hints).unwrap();
        assert_eq!(black(&document), name);
        assert_eq!(document.warnings, [Warning::GuessedEncoding(encoding.name())]);
    }
}

#[test]
fn a_chosen_encoding_overrules_all_but_a_byte_order_mark() {
    // In GBK the second name happens to be valid UTF-8.
    for (declaration, name) in [("CA[Big5]", "小李"), ("", "毛")] {
        let text = format!("(;{declaration}PB[{name}])");
        let document = read(&GBK.encode(&text).0, Some(GBK));
        assert_eq!((black(&document).as_str(), document.warnings), (name, Vec::new()));
    }
    assert_eq!(black(&read("\u{feff}(;PB[天元])".as_bytes(), Some(GBK))), "天元");
}

#[test]
fn utf_16_needs_its_mark_or_to_be_chosen() {
    let bytes: Vec<u8> = "\u{feff}(;PB[天元])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(black(&read(&bytes, None)), "天元");
    assert_eq!(black(&read(&bytes[2..], Some(UTF_16LE))), "天元");
    assert!(matches!(formats::read(&bytes[2..]), Err(ReadError::ZeroBytes)));
}

#[test]
fn brackets_in_a_comment_stay_in_it() {
    for comment in ["[黒][白]", "ゾ Ann [3k]: 表", "(見よ[図])", "表\\", "ゾー"] {
        let escaped = comment.replace('\\', r"\\").replace(']', r"\]");
        let text = format!("(;CA[SJIS]C[{escaped}];B[aa])");
        let document = read(&SHIFT_JIS.encode(&text).0, None);
        assert_eq!(document.first.get(Record::ROOT, "C").unwrap(), comment);
        assert_eq!((moves(&document).as_str(), document.warnings), ("aa", Vec::new()));
    }
}

#[test]
fn the_preview_shows_the_names_or_else_other_text() {
    let far = format!("(;C[{}对局])", "x".repeat(100_000));
    let cases = [
        ("(;C[对局]PB[小李]PW[Bo])", "小李 – Bo"),
        ("(;PB[Ann]PW[Bo];B[aa]C[Move one: a好棋\nindeed])", "a好棋 indeed"),
        ("\\HS\n\\[GAMEBLACKNAME=小李 (2K)\\]\n\\HE\n", "小李"),
        (&far, "对局])"),
    ];
    for (text, expected) in cases {
        let bytes = GBK.encode(text).0;
        assert_eq!(preview(&bytes, GBK), expected);
        assert_ne!(preview(&bytes, BIG5), expected);
    }
}

/// Text as SGF spells it, rich in characters whose second byte is `\`, `]` or `[`.
fn awkward_text() -> impl Strategy<Value = (&'static Encoding, Vec<String>)> {
    let texts = |pattern| prop::collection::vec(pattern, 4);
    prop_oneof![
        (Just(SHIFT_JIS), texts(r"([表能ソゾ江ー黒 ();a]|\\\]|\\\\){0,6}")),
        (Just(BIG5), texts(r"([功許蓋也包加棋 ();a]|\\\]|\\\\){0,6}")),
        (Just(GBK), texts(r"([乗運嘳乚棋 ();a]|\\\]|\\\\){0,6}")),
        (Just(WINDOWS_1252), texts(r"([“”éß ();a]|\\\]|\\\\){0,6}")),
    ]
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_moves_are_the_same_in_any_encoding((encoding, texts) in awkward_text()) {
        let [a, b, c, d] = &texts[..] else { unreachable!() };
        let text = format!("(;PB[{a}]PW[{b}];B[aa]C[{c}]\n(;W[bb];B[cc])(;W[dd]C[{d}]))");
        let bytes = encoding.encode(&text).0;
        prop_assert_eq!(black(&read(&bytes, Some(encoding))), black(&read(text.as_bytes(), None)));
        let choices = common_encodings().map(|(encoding, _)| Some(encoding));
        for choice in choices.into_iter().chain([None]) {
            let document = read(&bytes, choice);
            prop_assert_eq!(moves(&document), "aabbccdd", "{:?}", choice);
            prop_assert!(document.warnings.iter().all(Warning::is_about_encoding), "{:?}", choice);
        }
    }
}
