//! Every format besides SGF, and how the formats are told apart.

use proptest::prelude::*;
use tengen::formats::{
    self, Document, Fault, Format, Hints, Loss, ReadError, Target, WriteError, sgf,
};
use tengen::game::{GameKind, Record, Table, Warning};
use tengen::gomoku::DEFAULT_SIZE;

use crate::support::seeded;

const GIB: &str = r"\HS
\[GAMEBLACKNAME=Ann (Lee) (2K)\]
\[WUSERINFO=WID:bo77,WLV:8,WNICK:Bo\]
\[GAMEINFOMAIN=GRLT:1,ZIPSU:245,GONGJE:5\]
\[GAMEDATE=2020- 6-29-16- 2-21\]
\HE
\GS
2 1 0
INI 0 1 3 &4
STO 0 2 2 15 15
SKI 0 3
STO 0 4 2 2 13
\GE
";
const NGF: &str = "Rated\n9\nBo   3D*\nAnn  2K\nsite\n0\n0\n6\n20170316 [09:37]\n5\n\
                   White wins by resign!\n3\nPMABBCDDC\nPMACWAAAA\nPMADBJJJJ\n";
const PREFIXED_NGF: &str =
    "GICup\nGIBo 1p\nGIAnn 5p\nGI\nGI\nGI2006-9-5\nGI19\nGI2\nGI0\nGI0\nGI1\nPMABWEEEE\nGI1\n";
const UGF: &str = "[Header]\nSize=9\nHdcp=2,-5.50\nRule=JPN\nWinner=B,C\nCoordinateType=IGS\n\
                   PlayerB=Ann,2k,,\nPlayerW=Bo,,,\n[Data]\nCC,B1,0,0\nGG,B1,0,0\nIA,W1,1,0\nYA,B1,2,0\n\
                   [ReviewNode]\nNODE,1,0,0,0\n";
const PSQ: &str =
    "Piskvorky 20x15, 11:11, 0\n8,8,500\n20,1,0\n1,15,250\nann.zip\nbo.zip\n1,Renju\n";
const REC: &str = "Ann\nBo\n10,10,0\n0,20,0\n";
const YIXIN: &str = "15\n20\n2\n7 7\n0 19\n";
const MOVES: &str = "h8 i9 pass a1\n";
const POS: &[u8] = b"\x03\x70\xF0\x0E";
const RENLIB: &[u8] = b"\xFFRenLib\xFF\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\
                        \x00\x00\x78\x08Title\x08a]\0\0\x79\x91\x00\x01A\0\x00\x40\x01\x40";

/// Each sample with its format, and what its record holds after `GM`, `FF` and `CA`.
const SAMPLES: [(&[u8], Format, &str); 10] = [
    (
        GIB.as_bytes(),
        Format::Gib,
        "SZ[19]PB[Ann (Lee)]BR[2K]PW[Bo]KM[0.5]RE[W+24.5]DT[2020-06-29]HA[3]AB[pd][dp][dd];W[pp];B[];W[cn]",
    ),
    (
        NGF.as_bytes(),
        Format::Ngf,
        "SZ[9]GN[Rated]PB[Ann]BR[2K]PW[Bo]WR[3D*]KM[6.5]RE[W+R]DT[2017-03-16];B[bc];W[];B[ii]",
    ),
    (
        PREFIXED_NGF.as_bytes(),
        Format::Ngf,
        "SZ[19]GN[Cup]PB[Ann]BR[5p]PW[Bo]WR[1p]HA[2]AB[pd][dp]KM[0]DT[2006-09-05];W[dd]",
    ),
    (
        UGF.as_bytes(),
        Format::Ugf,
        "SZ[9]PB[Ann]BR[2k]PW[Bo]HA[2]KM[-5.5]RU[Japanese]RE[B+R]AB[cg][gc];W[ii];B[]",
    ),
    (
        PSQ.as_bytes(),
        Format::Psq,
        "SZ[20:15]PB[ann.zip]PW[bo.zip]RU[Renju]RE[B+];B[hh]TGUSED[0.5];W[ta];B[ao]TGUSED[0.75]",
    ),
    (REC.as_bytes(), Format::Rec, "SZ[21]PB[Ann]PW[Bo];B[kk];W[au]"),
    (YIXIN.as_bytes(), Format::Yixin, "SZ[20:15];B[hh];W[ta]"),
    (MOVES.as_bytes(), Format::MoveList, "SZ[15];B[hh];W[ig];B[];W[ao]"),
    (POS, Format::Pos, "SZ[15];B[hh];W[];B[oa]"),
    (RENLIB, Format::Renlib, r"SZ[15]RU[Renju];B[hh]C[Titlea\]]LB[ih:A](;W[ih]TR[ih];B[])(;W[aa])"),
];

fn read(bytes: impl AsRef<[u8]>) -> Document {
    formats::read(bytes.as_ref()).unwrap()
}

fn read_as(bytes: &[u8], format: Format) -> Result<Document, ReadError> {
    formats::read_with(bytes, Hints { format: Some(format), ..Hints::default() })
}

fn content(document: &Document) -> String {
    let text = sgf::write(&document.first).replace('\n', "");
    text["(;GM[1]FF[4]CA[UTF-8]".len()..text.len() - 1].into()
}

fn export(text: &str, target: Target) -> Result<formats::Export, WriteError> {
    let document = read(text);
    target.write(&document.first, &document.others)
}

#[test]
fn the_content_outranks_the_extension() {
    for (bytes, format, expected) in SAMPLES {
        let document = read_as(bytes, Format::Sgf).unwrap();
        assert_eq!((document.format, content(&document).as_str()), (format, expected));
        assert_eq!(document.warnings, [], "{format:?}");
    }
}

#[test]
fn the_extension_decides_where_the_content_cannot() {
    let headerless = b"\x78\x00\x79\x40";
    assert!(matches!(formats::read(headerless), Err(ReadError::UnknownFormat)));
    assert_eq!(
        content(&read_as(headerless, Format::Renlib).unwrap()),
        "SZ[15]RU[Renju];B[hh];W[ih]"
    );
    assert!(
        formats::EXTENSIONS
            .iter()
            .all(|it| Format::of_path(format!("game.{}", it.to_uppercase()).as_ref()).is_some())
    );
}

#[test]
fn text_is_read_however_it_was_saved() {
    for (bytes, format, expected) in SAMPLES {
        let Ok(text) = str::from_utf8(bytes) else { continue };
        let variants = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into(),
            format!("\n{}", text.replace('\n', " \n\n")).into(),
            text.replacen('\n', "\r", 2).into(),
            text.replace('\n', "\r\r\n").into(),
            text.trim_end().into(),
            text.replace(" wins ", "\u{a0}wins\u{a0}").into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for (index, variant) in variants.iter().enumerate() {
            let document = read(variant);
            assert_eq!(content(&document), expected, "{format:?}, variant {index}");
            assert_eq!(document.warnings, [], "{format:?}, variant {index}");
        }
    }
}

#[test]
fn letter_case_changes_nothing_but_the_names() {
    for (bytes, format, expected) in SAMPLES {
        let Ok(text) = str::from_utf8(bytes) else { continue };
        for variant in [text.to_lowercase(), text.to_uppercase()] {
            let found = content(&read(variant));
            assert_eq!(found.to_lowercase(), expected.to_lowercase(), "{format:?}");
        }
    }
}

#[test]
fn names_keep_their_script() {
    let cases = [
        (encoding_rs::EUC_KR, GIB.replace("Ann (Lee)", "이세돌 박정환"), "이세돌 박정환"),
        (encoding_rs::SHIFT_JIS, UGF.replace("Ann", "表").replace("Size", "Lang=SJIS\nSize"), "表"),
        (encoding_rs::BIG5, "\r[header]\rlang = Big5\rPlayerB=功\r".into(), "功"),
    ];
    for (encoding, text, name) in cases {
        assert_eq!(read(encoding.encode(&text).0).first.get(Record::ROOT, "PB").unwrap(), name);
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    for text in
        ["H8, I9, J10", "h8i9j10", "1. h8 i9\n2. j10", "1)h8;2)i9;3)j10", "ｈ８、ｉ９、ｊ１０"]
    {
        assert_eq!(content(&read(text)), "SZ[15];B[hh];W[ig];B[jf]", "{text}");
    }
}

#[test]
fn the_remarks_of_a_move_list_become_comments() {
    let text = "# Gomoku 9x9\n# Club\ne5 f6 # solid\n\n# or so\ng7 # won";
    let expected = "SZ[9]C[Club];B[ee];W[fd]C[solidor so];B[gc]C[won]";
    assert_eq!(content(&read(text)), expected);
}

#[test]
fn the_last_lines_of_psq_and_rec_are_no_moves() {
    let cases = [
        ("-1\n", ""),
        ("-1\n2,Standard1\n", "RU[Standard]RE[W+]"),
        ("a\nb\n-1\n0,Freestyle15_2", "PB[a]PW[b]RU[Freestyle]RE[0]"),
        ("a\nb\n-1\n1,Fastgame\n", "PB[a]PW[b]RU[Freestyle]RE[B+]"),
        ("a\nb\n-1\n1,2019\n", "PB[a]PW[b]RE[B+]"),
    ];
    for (end, root) in cases {
        let document = read(format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{end}"));
        assert_eq!(content(&document), format!("SZ[15]{root};B[hh]"));
        assert_eq!(document.warnings, [], "{end}");
    }
    for status in ["-1\n", "0", "2\r\n\r\n", "5\n"] {
        let document = read(format!("{REC}{status}"));
        assert_eq!((content(&document), document.warnings), (content(&read(REC)), Vec::new()));
    }
}

#[test]
fn a_gib_may_describe_its_game_only_in_its_tag() {
    let tag = "S0,R0,D0,G65,W0,Z35,T30-3-600,\tC2011:02:03:17:54,I:Bo,L:16,M:Ann,N:16,A:b,B:a";
    let text = format!("\\HS\n\\[GAMETAG={tag}\\]\n\\HE\n\\GS\nSTO 0 2 1 3 3\n\\GE\n");
    assert_eq!(content(&read(text)), "SZ[19]PB[Ann]PW[Bo]KM[6.5]RE[B+3.5]DT[2011-02-03];B[dd]");
}

#[test]
fn a_move_list_gets_the_board_that_it_needs() {
    assert_eq!(content(&read("Q16 D4")), "SZ[19];B[pd];W[dp]");
    assert_eq!(content(&read("q16 d4")), "SZ[20];B[qe];W[dq]");
    assert_eq!(content(&read("# go 9x9\nJ1")), "SZ[9];B[ii]");
    let as_go = formats::read_with(b"d4", Hints { kind: Some(GameKind::Go), ..Hints::default() });
    assert_eq!(content(&as_go.unwrap()), "SZ[19];B[dp]");
}

#[test]
fn a_cut_file_opens_as_far_as_it_goes() {
    let before = |text: &'static str, end| &text.as_bytes()[..text.find(end).unwrap()];
    let cases = [
        (before(GIB, "3\n\\GE"), Format::Gib, ";W[pp];B[]"),
        (before(NGF, "JJJ\n"), Format::Ngf, ";B[bc];W[]"),
        (before(UGF, "1,2,0"), Format::Ugf, ";W[ii]"),
        (before(PSQ, "5,250"), Format::Psq, ";W[ta]"),
        (before(REC, "20,0"), Format::Rec, ";B[kk]"),
        (before(YIXIN, " 19"), Format::Yixin, ";B[hh]"),
        (&POS[..2], Format::Pos, ";B[hh]"),
        (&RENLIB[..RENLIB.len() - 2], Format::Renlib, ";B[]"),
        (&RENLIB[..28], Format::Renlib, ";B[hh]"),
    ];
    for (bytes, format, end) in cases {
        let document = read_as(bytes, format).unwrap();
        assert!(content(&document).ends_with(end), "{}", content(&document));
        assert_eq!(document.warnings, [Warning::Truncated], "{format:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let cases = [
        (GIB.replace("15 15", "15 19"), "on line 10, “STO 0 2 2 15 19” is off the 19×19 board"),
        (
            GIB.replace("1 3 &4", "1 12"),
            "on line 9, the board has no places for 12 handicap stones",
        ),
        (NGF.replace("\n9\n", "\nnine\n"), "on line 2, “nine” is not a number"),
        (UGF.replace("IA,W1", "IA,X1"), "on line 12, “IA,X1,1,0” is not a move"),
        (PSQ.replace("20x15", "40x15"), "its board size is 40×15, and a side must be 5 to 22"),
        (PSQ.replace("8,8", "0,8"), "on line 2, “0,8,500” is off the 20×15 board"),
        (format!("{YIXIN}1 1"), "on line 6, more follows than the 2 moves that the file announces"),
        ("h8\ni9 then j10".into(), "on line 2, “then” is not a move"),
        ("h8 z9".into(), "on line 1, “z9” is off the 15×15 board"),
    ];
    for (text, message) in cases {
        assert_eq!(formats::read(text.as_bytes()).unwrap_err().to_string(), message);
    }
    let error = read_as(b"\x02\x70\xE1", Format::Pos).unwrap_err();
    assert_eq!(error.to_string(), "at byte 3, “0xE1” is off the 15×15 board");
}

#[test]
fn the_limit_on_nodes_holds_for_every_reader_that_could_pass_it() {
    let many = |start: &[u8], each: &[u8]| [start, &each.repeat(formats::MAX_NODES + 1)].concat();
    for bytes in [many(b"", b"h8"), many(b"Piskvorky 9x9\n", b"1,1\n"), many(RENLIB, b"\x78\0")] {
        assert!(matches!(formats::read(&bytes), Err(ReadError::TooManyNodes)));
    }
}

#[test]
fn what_is_written_reads_back() {
    let psq = "Piskvorky 20x15, 0:0, 0\r\n8,8,500\r\n20,1,0\r\n1,15,250\r\n-1\r\n";
    assert_eq!(export(psq, Target::Psq).unwrap().bytes, psq.as_bytes());
    for list in [MOVES, "Q16 D4 pass\n", "# Go 9x9\nJ1\n", "# Gomoku 15x15\n\n"] {
        let export = export(list, Target::MoveList).unwrap();
        assert_eq!((export.bytes, export.losses), (list.as_bytes().to_vec(), Vec::new()));
    }
}

#[test]
fn a_poorer_format_says_what_it_drops() {
    let text = "(;GM[4]AP[x]PW[Bo]DT[2020](;B[hh]C[good]TR[hh])(;B[aa]))(;GM[4])";
    let properties = Loss::Properties(vec!["DT".into(), "TR".into()]);
    let expected = [Loss::OtherGames, Loss::Variations, Loss::Comments, Loss::Players, properties];
    assert_eq!(export(text, Target::Psq).unwrap().losses, expected);
    assert_eq!(export(text, Target::Sgf).unwrap().losses, []);
}

#[test]
fn a_game_that_a_format_cannot_hold_is_refused() {
    let cases = [
        ("(;GM[1];B[aa])", Target::Psq, WriteError::GomokuOnly),
        ("h8 pass", Target::Psq, WriteError::Pass { number: 2 }),
        ("(;GM[4];B[zz])", Target::Psq, Fault::OffBoard("zz".into(), DEFAULT_SIZE).into()),
        ("(;AB[aa];W[bb])", Target::MoveList, WriteError::Setup),
        ("(;;B[aa];B[bb])", Target::MoveList, WriteError::OutOfTurn { number: 2 }),
    ];
    for (text, target, error) in cases {
        assert_eq!(export(text, target).unwrap_err(), error);
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_damage_makes_a_reader_or_a_writer_panic(
        sample in 0..SAMPLES.len(),
        edits in prop::collection::vec((any::<usize>(), 0..4_usize, prop_oneof![any::<u8>(), b'+'..=b'9']), 1..5),
        length in 0..500_usize,
    ) {
        let (bytes, format, _) = SAMPLES[sample];
        let mut bytes = bytes.to_vec();
        for (place, count, byte) in edits {
            let start = place % (bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + count), [byte]);
        }
        bytes.truncate(length);
        if let Ok(document) = read_as(&bytes, format) {
            for target in [Target::Sgf, Target::Psq, Target::Renlib, Target::MoveList] {
                if let Ok(export) = target.write(&document.first, &document.others) {
                    prop_assert!(formats::read(&export.bytes).is_ok());
                }
            }
            _ = Table::from_record(document.first, &mut Vec::new());
        }
    }
}
