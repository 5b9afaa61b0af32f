//! Reading and writing SGF, as real programs write it.

mod support;

use proptest::prelude::*;
use support::seeded;
use tengen::formats::{self, Document, ReadError, sgf};
use tengen::game::{Record, Table, Warning};

fn read(bytes: impl AsRef<[u8]>) -> Document {
    formats::read(bytes.as_ref()).unwrap()
}

fn rewritten(text: &str) -> String {
    sgf::write(&read(text).first).replace('\n', "")
}

fn root_text(document: &Document, name: &str) -> String {
    document.first.get(Record::ROOT, name).unwrap().into()
}

#[test]
fn every_node_and_property_survives_in_order() {
    let text = r"(;GM[4]CA[UTF-8]ZZ[a\:b][c:d]AB[aa:bb];B[hh]C[x\]\\](;W[ii](;B[aa])(;B[bb];))(;W[]KT[?]))";
    assert_eq!(rewritten(text), text);
}

#[test]
fn backslashes_pair_up() {
    let document = read(r"(;C[\\]PB[\]]PW[a])");
    assert_eq!(["C", "PB", "PW"].map(|name| root_text(&document, name)), [r"\", "]", "a"]);
}

#[test]
fn oddities_of_old_programs_and_servers_are_read() {
    let cases = [
        (
            "A game (a good one) from [here]:\n(;SiZe[9];Black[aa])\nThanks :)",
            "(;SZ[9]CA[UTF-8];B[aa])",
        ),
        ("(TE[x];B[aa])", "(;TE[x]CA[UTF-8];B[aa])"),
        ("( ; gm [4]\r\n ; b[aa] ))", "(;GM[4]CA[UTF-8];B[aa])"),
        ("(\u{a0};GM[4]\n\u{3000};B[aa])", "(;GM[4]CA[UTF-8];B[aa])"),
        ("(;CA[GBK](;B[aa](;W[bb])))", "(;CA[UTF-8];B[aa];W[bb])"),
    ];
    for (text, expected) in cases {
        assert_eq!(rewritten(text), expected);
        assert_eq!(read(text).warnings, []);
    }
}

#[test]
fn damage_is_passed_over_with_a_warning() {
    let cases = [
        ("(;;B[aa];W[b", "(;CA[UTF-8];B[aa];)", Warning::Truncated),
        ("(;\n;B[aa]?!;W[bb])", "(;CA[UTF-8];B[aa];W[bb])", Warning::StrayText { line: 2 }),
        ("(;;B[aa]W[bb]B[cc])", "(;CA[UTF-8];B[aa];W[bb];B[cc])", Warning::StackedMoves),
        ("(;;B[aa](;C[x])W[bb])", "(;CA[UTF-8];B[aa](;C[x])(;W[bb]))", Warning::StackedMoves),
        ("(;(B[aa])W[bb])", "(;CA[UTF-8](;B[aa])(;W[bb]))", Warning::StackedMoves),
    ];
    for (text, expected, warning) in cases {
        assert_eq!(rewritten(text), expected);
        assert_eq!(read(text).warnings, [warning]);
    }
}

#[test]
fn a_word_too_long_for_a_name_is_not_copied_into_each_value() {
    let text = format!("(;C[a]{}[b][c];B[aa])", "X".repeat(65));
    assert_eq!(rewritten(&text), "(;C[a]CA[UTF-8];B[aa])");
    assert_eq!(read(&text).warnings, [Warning::StrayText { line: 1 }]);
}

#[test]
fn nodes_behind_a_stray_parenthesis_are_missed_but_prose_is_not() {
    for text in ["(;B[aa]C[see (Lee [9p])];W[bb])", "(;B[aa]));B[cc]\n(;B[dd])"] {
        assert_eq!(read(text).warnings, [Warning::StrayText { line: 1 }], "{text}");
    }
    assert_eq!(read("(;B[aa])\nSent from home; see [1] (or not)").warnings, []);
}

#[test]
fn names_are_decoded_whatever_the_file_declares() {
    let cases = [
        (encoding_rs::GBK, "CA[gb2312]", "五子棋"),
        (encoding_rs::GBK, "CA[UTF-8]", "浙江五子棋教室的对局"),
        (encoding_rs::SHIFT_JIS, "CA[Shift_JIS]", "能勢ソウ"),
        (encoding_rs::SHIFT_JIS, "", "井山裕太さん"),
        (encoding_rs::SHIFT_JIS, "", "能勢"),
        (encoding_rs::SHIFT_JIS, "", "黒"),
        (encoding_rs::SHIFT_JIS, "", "表"),
        (encoding_rs::WINDOWS_1252, "", "O’Neill"),
        (encoding_rs::WINDOWS_1251, "", "Иван Петров"),
        (encoding_rs::WINDOWS_1252, "", "Jörg Müller"),
        (encoding_rs::WINDOWS_1252, "CA[ISO8859_1]", "Åsa"),
        (encoding_rs::GBK, "CA[ISO-8859-1]", "浙江五子棋教室的对局"),
        (encoding_rs::SHIFT_JIS, "CA[CP932]", "表"),
        (encoding_rs::EUC_KR, "CA[MS949]", "이"),
        (encoding_rs::BIG5, "CA[cp950]", "功"),
        (encoding_rs::BIG5, "ca[big5]", "功"),
        (encoding_rs::BIG5, "CA [Big5]", "功"),
        (encoding_rs::UTF_8, "CA[ISO-8859-1]", "Jörg 棋"),
    ];
    for (encoding, declaration, name) in cases {
        let text = format!("(;{declaration}PB[{name}];B[aa])");
        assert_eq!(root_text(&read(encoding.encode(&text).0), "PB"), name);
    }
    let utf16: Vec<u8> = "\u{feff}(;PB[天元])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(root_text(&read(utf16), "PB"), "天元");
}

#[test]
fn nesting_of_any_depth_is_read_written_and_dropped() {
    let depth = 100_000;
    let text = format!("(;CA[UTF-8]{}{})", "(;B[aa]".repeat(depth), ")(;W[bb])".repeat(depth));
    assert_eq!(read(&text).first.walk().count(), 2 * depth + 1);
    assert!(rewritten(&text) == text);
}

#[test]
fn too_many_nodes_are_refused() {
    let text = format!("({})", ";".repeat(formats::MOST_NODES + 2));
    assert!(matches!(formats::read(text.as_bytes()), Err(ReadError::TooManyNodes)));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_is_read_can_be_played_and_rewrites_to_itself(
        body in r"(\(|\)|;|;B\[[a-f]{0,2}\]|;W\[[a-z]{2}\]|AB\[[a-z]{2}:cc\]|SZ\[[0-9]{1,2}\]|C\[|\]|\\|棋|\n){0,30}",
    ) {
        let record = read(format!("(;GM[4]{body}")).first;
        let written = sgf::write(&record);
        prop_assert_eq!(&sgf::write(&read(&written).first), &written);
        if let Ok(table) = Table::from_record(record, &mut Vec::new()) {
            prop_assert_eq!(&table.position_after(usize::MAX), table.position());
        }
    }
}

#[test]
fn a_name_never_begins_with_a_digit() {
    assert_eq!(rewritten("(;w9RR[x])"), "(;RR[x]CA[UTF-8])");
}
