//! Reading and writing SGF, as real programs write it.

use proptest::prelude::*;
use tengen::formats::{self, Document, ReadError, RewriteLoss, WriteError, sgf};
use tengen::game::{Record, Table, Warning};

use crate::support::seeded;

fn read(bytes: impl AsRef<[u8]>) -> Document {
    formats::read(bytes.as_ref()).unwrap()
}

/// Less the two properties that every root is given.
fn rewritten(text: &str) -> String {
    sgf::write(&read(text).first).replace('\n', "").replace("FF[4]", "").replace("CA[UTF-8]", "")
}

fn root_text(document: &Document, name: &str) -> String {
    document.first.get(Record::ROOT, name).unwrap().into()
}

#[test]
fn every_node_and_property_survives_in_order() {
    let text = r"(;GM[4]ZZ[a\:b][c:d]AB[aa:bb];B[hh]C[x\]\\](;W[ii](;B[aa])(;B[bb];))(;W[]KT[?]))";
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
        ("A game (a good one) from [here]:\n(;SiZe[9];Black[aa])\nThanks :)", "(;SZ[9];B[aa])"),
        ("(TE[x];B[aa])", "(;TE[x];B[aa])"),
        ("( ; gm [4]\r\n ; b[aa] ))", "(;GM[4];B[aa])"),
        ("(\u{a0};GM[4]\n\u{3000};B[aa])", "(;GM[4];B[aa])"),
        ("(;CA[GBK](;B[aa](;W[bb])))", "(;;B[aa];W[bb])"),
    ];
    for (text, expected) in cases {
        assert_eq!(rewritten(text), expected);
        assert_eq!(read(text).warnings, []);
    }
}

#[test]
fn damage_is_passed_over_with_a_warning() {
    let cases = [
        ("(;;B[aa];W[b", "(;;B[aa];)", Warning::Truncated),
        ("(;\n;B[aa]?!;W[bb])", "(;;B[aa];W[bb])", Warning::StrayText { line: 2 }),
        ("(;;B[aa]W[bb]B[cc])", "(;;B[aa];W[bb];B[cc])", Warning::StackedMoves),
        ("(;;B[aa](;C[x])W[bb])", "(;;B[aa](;C[x])(;W[bb]))", Warning::StackedMoves),
        ("(;(B[aa])W[bb])", "(;(;B[aa])(;W[bb]))", Warning::StackedMoves),
    ];
    for (text, expected, warning) in cases {
        assert_eq!(rewritten(text), expected);
        assert_eq!(read(text).warnings, [warning]);
    }
}

#[test]
fn a_word_too_long_for_a_name_is_not_copied_into_each_value() {
    let text = format!("(;C[a]{}[b][c];B[aa])", "X".repeat(65));
    assert_eq!(rewritten(&text), "(;C[a];B[aa])");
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
fn every_root_says_how_it_is_written() {
    for (text, expected) in [
        ("(;GM[1])", "(;GM[1]FF[4]CA[UTF-8])\n"),
        ("(;CA[GBK]FF[3]SZ[9])", "(;CA[UTF-8]FF[4]SZ[9])\n"),
    ] {
        assert_eq!(sgf::write(&read(text).first), expected);
    }
}

#[test]
fn where_moves_follow_a_closed_variation_the_game_is_the_longer_line() {
    let cases = [
        ("(;;B[aa](;W[bb])(;W[cc]);W[dd];B[ee])", "(;;B[aa](;W[dd];B[ee])(;W[bb])(;W[cc]))"),
        ("(;;B[aa](;W[bb];B[cc]);W[dd])", "(;;B[aa](;W[bb];B[cc])(;W[dd]))"),
        ("(;(;B[aa]);B[bb](;W[cc];B[dd]);W[ee])", "(;(;B[bb](;W[ee])(;W[cc];B[dd]))(;B[aa]))"),
        ("(;(;B[aa])((;B[bb]);B[cc];W[dd]))", "(;(;B[aa])(;B[bb])(;B[cc];W[dd]))"),
        ("(;C[a](C[b];B[aa])(C[c];B[bb]))", "(;C[a](;C[b];B[aa])(;C[c];B[bb]))"),
    ];
    for (text, expected) in cases {
        assert_eq!((rewritten(text).as_str(), read(text).warnings), (expected, Vec::new()));
    }
}

#[test]
fn a_reference_diagram_branches_where_it_leaves_the_game() {
    let cases = [
        (
            "(TE[x];B[aa];W[bb](RN[1]PT[3];B[aa];W[bb];B[ff]C[or]);B[cc])",
            "(;TE[x];B[aa];W[bb](;B[cc])(;RN[1]PT[3];B[ff]C[or]))",
        ),
        (
            "(TE[x];B[aa];W[bb](RN[1];B[aa];W[ff])(RN[2];B[gg]);B[cc])",
            "(;TE[x];B[aa](;W[bb](;B[cc])(;RN[2];B[gg]))(;RN[1];W[ff]))",
        ),
        (
            "(TE[x];B[aa](RN[1];B[aa](RN[2];W[gg]);W[ff]);W[bb])",
            "(;TE[x];B[aa](;W[bb])(;RN[1](;RN[2];W[gg])(;W[ff])))",
        ),
        ("(TE[x];B[aa](RN[1];B[aa];W[ff]))", "(;TE[x];B[aa](;)(;RN[1];W[ff]))"),
        (
            "(TE[x];B[aa];W[bb](RN[1];B[aa];W[bb]C[kept]))",
            "(;TE[x];B[aa](;W[bb])(;RN[1];W[bb]C[kept]))",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!((rewritten(text).as_str(), read(text).warnings), (expected, Vec::new()));
        assert_eq!(rewritten(expected), expected);
    }
}

#[test]
fn the_first_parenthesis_may_be_missing() {
    let text = "\n;SZ[9]C[a (;b)];B[aa](;W[bb])(;W[cc]))";
    assert_eq!(rewritten(text), format!("({}", text.trim()));
    assert_eq!(read(text).rewrite_loss(), None);
    assert_eq!(read(format!("Notes{text}")).warnings[0], Warning::StrayText { line: 1 });
}

#[test]
fn a_document_knows_what_rewriting_its_file_would_lose() {
    let cases: [(&[u8], _); 9] = [
        (b"\xEF\xBB\xBF\n(;B[aa]))\r\n(;B[bb])\n\x1A", None),
        (b"(;CA[Latin1]PB[J\xF6rg])", None),
        (b"Lesson 1\n(;B[aa])", Some(RewriteLoss::TextAround)),
        (b"(;B[aa]) and (;B[bb])", Some(RewriteLoss::TextAround)),
        (b"(;B[aa])\n1,50.0%", Some(RewriteLoss::TextAround)),
        (b"h8 i9", Some(RewriteLoss::OtherFormat)),
        (b"(;B[aa] good ;W[bb])", Some(RewriteLoss::Unread(Warning::StrayText { line: 1 }))),
        (b"(;B[aa];W[b", Some(RewriteLoss::Unread(Warning::Truncated))),
        (b"(;PB[J\xF6rg])", Some(RewriteLoss::Unread(Warning::GuessedEncoding("windows-1252")))),
    ];
    for (bytes, loss) in cases {
        assert_eq!(read(bytes).rewrite_loss(), loss, "{}", bytes.escape_ascii());
    }
}

#[test]
fn nothing_is_written_that_could_not_be_read_back() {
    let full = read(format!("({})", ";".repeat(formats::MAX_NODES + 1))).first;
    assert!(formats::read(sgf::write_games([&full]).unwrap().as_bytes()).is_ok());
    assert_eq!(sgf::write_games([&full, &Record::default()]), Err(WriteError::TooManyNodes));

    let mut long = Record::default();
    long.set(Record::ROOT, "C", &"x".repeat(formats::MAX_BYTES as usize / 2));
    assert!(sgf::write_games([&long]).is_ok());
    assert!(sgf::write_games([&long, &long]).is_err_and(|it| it.to_string().contains("64 MiB")));
}

#[test]
fn nesting_of_any_depth_is_read_written_and_dropped() {
    let depth = 100_000;
    let text = format!("(;{}{})", "(;B[aa]".repeat(depth), ")(;W[bb])".repeat(depth));
    assert_eq!(read(&text).first.walk().count(), 2 * depth + 1);
    assert!(rewritten(&text) == text);
}

#[test]
fn too_many_nodes_are_refused() {
    let text = format!("({})", ";".repeat(formats::MAX_NODES + 2));
    assert!(matches!(formats::read(text.as_bytes()), Err(ReadError::TooManyNodes)));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_is_read_can_be_played_and_rewrites_to_itself(
        body in r"(\(|\)|\(RN\[\]|;|;B\[[a-f]{0,2}\]|;W\[[a-z]{2}\]|AB\[[a-z]{2}:cc\]|SZ\[[0-9]{1,2}\]|C\[|\]|\\|棋|\n){0,30}",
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
    assert_eq!(rewritten("(;w9RR[x])"), "(;RR[x])");
}
