//! `tengen book`, and the formats that openings are kept in.

use std::fs;
use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};
use tengen::formats::{self, Format, Loss, Target, WriteError, sgf};
use tengen::game::Record;

const DATABASE: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<database>
<rules><rule id="1" name="Soosyrv-8"/><rule id="2" name="Gomoku - Swap2"/></rules>
<openings><opening id="4" name="Kagetsu"/></openings>
<players><player id="1" name="Ann" surname="O&apos;Lee]"/><player id="2" name="Bo" surname="王"/></players>
<tournaments><tournament id="1" name="Club Cup" start="2026-03-07"/></tournaments>
<games>
<game id="1" tournament="1" round="2" rule="1" black="1" white="2" bresult="0" opening="4" alt="g7, j10" swap="-+">
<move>h8 h9 i9 g8 i7 i8</move><info>A note</info></game>
<game id="2" rule="2" black="2" white="9" bresult="0.5"><move>h8 g8 z99 h9</move></game>
</games></database>"#;

fn run(folder: &Path, files: &[(&str, &str)], arguments: &[&str]) -> Output {
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
    let mut command = assert_cmd::cargo_bin_cmd!("tengen");
    command.current_dir(folder).env("TENGEN_HOME", "home").args(arguments).output().unwrap()
}

fn book(files: &[(&str, &str)], moves: &str) -> Value {
    let output =
        run(tempfile::tempdir().unwrap().path(), files, &["book", ".", "--json", "--moves", moves]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn lines(record: &str, moves: &str) -> String {
    let found = book(&[("a.sgf", record)], moves);
    let texts = found["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["move"].as_str().unwrap(), it["lines"]));
    texts.collect::<Vec<_>>().join(", ")
}

#[test]
fn a_position_is_found_in_any_order_and_mirror_and_answered_in_the_questions_coordinates() {
    let tree = "(;GM[4];B[hh];W[ig](;B[ii];W[gf];B[gg](;W[ff])(;W[jj](;B[aa])(;B[bb])))(;B[gg]))";
    assert_eq!(lines(tree, "h8 i9 i7 g10 g9"), "j6 2, f10 1");
    assert_eq!(lines(tree, "h8 i9 g9 g10 i7"), "j6 2, f10 1");
    assert_eq!(lines(tree, "h8 g9 g7 i10 i9"), "f6 2, j10 1");
    // g9 mirrors i7 here, so the two are one move, and either has the other's replies.
    assert_eq!(lines(tree, "h8 i9"), "i7 4");
    assert_eq!(lines(tree, "h8 i9 g9"), "j7 3");
    assert_eq!(lines(tree, "h8 h9"), "");
}

#[test]
fn a_go_position_is_its_stones_after_captures_and_the_side_to_move() {
    let game = "(;SZ[9];B[ab];W[aa];B[ba];W[ee];B[];W[cc])";
    assert_eq!(lines(game, "J2 pass H1"), "E5 1");
    assert_eq!(lines(game, "A8 E5 B9"), "C7 1");
    assert_eq!(lines(game, "A8 E5 B9 pass"), "pass 1");
}

#[test]
fn a_folder_gives_results_labels_comments_and_games_and_survives_a_bad_file() {
    let files = [
        ("a/one.sgf", "(;GM[4]PB[Ann]RE[B+];B[hh]LB[hg:sure](;W[hg]C[Direct])(;W[ig]))"),
        ("a/two.rif", DATABASE),
        ("b/go.sgf", "(;GM[1];B[hh];W[hg])"),
        ("b/bad.sgf", "nothing"),
    ];
    let found = book(&files, "h8");
    let direct = json!({"move": "h9", "lines": 3, "black_wins": 1, "white_wins": 1, "draws": 1, "label": "sure", "comment": "Direct"});
    assert_eq!((&found["moves"][0], &found["moves"][1]["black_wins"]), (&direct, &json!(0)));
    assert_eq!((&found["records"], &found["games"][2]["number"]), (&json!(3), &json!(2)));

    let folder = tempfile::tempdir().unwrap();
    for arguments in
        [&["book", "a", "--moves", "h8 h8"][..], &["book", "b/bad.sgf"], &["book", "none"]]
    {
        assert_eq!(run(folder.path(), &files, arguments).status.code(), Some(1), "{arguments:?}");
    }
}

#[test]
fn a_rif_database_is_a_collection_with_its_names_looked_up() {
    let document = formats::read(DATABASE.as_bytes()).unwrap();
    assert_eq!(
        (document.format, document.others.len(), document.warnings.len()),
        (Format::Rif, 1, 1)
    );
    let info = |record: &Record, name| record.info(name).unwrap_or_default().into_owned();
    let expected = [
        "Renju (Soosyrv-8)",
        "Ann O'Lee]",
        "Bo 王",
        "W+",
        "Club Cup",
        "2026-03-07",
        "Kagetsu",
        "Swaps: -+\nA note",
    ];
    assert_eq!(
        ["RU", "PB", "PW", "RE", "EV", "DT", "ON", "GC"].map(|it| info(&document.first, it)),
        expected
    );
    assert!(sgf::write(&document.first).contains(";B[ii]LB[gi:A][jf:B]"));
    assert_eq!(
        ["RU", "PW", "RE"].map(|it| info(&document.others[0], it)),
        ["Standard (Gomoku - Swap2)", "", "0"]
    );
    let cut = formats::read(&DATABASE.as_bytes()[..DATABASE.len() - 30]).unwrap_err();
    assert!(cut.to_string().contains("XML"), "{cut}");
}

#[test]
fn a_library_reads_back_with_its_tree_comments_marks_and_labels() {
    let write =
        |text: &str| Target::Renlib.write(&formats::read(text.as_bytes()).unwrap().first, &[]);
    let tree = "C[Top];B[hh]LB[ig:a][hg:必胜](;W[ig]TR[ig]C[Title\nOne\ntwo](;B[oo])(;B[];W[aa]))(;W[hg]C[花月])";
    let export = write(&format!("(;GM[4]RU[Renju]{tree})")).unwrap();
    let copy = formats::read(&export.bytes).unwrap();
    assert_eq!((copy.format, export.losses, copy.warnings), (Format::Renlib, vec![], vec![]));
    let original = formats::read(format!("(;{tree})").as_bytes()).unwrap().first;
    assert!(copy.first.includes(&original) && copy.first.walk().count() == original.walk().count());

    let losses = write("(;GM[4]RU[Freestyle]PB[Ann];B[hh]SQ[aa]LB[bb:x])").unwrap().losses;
    assert_eq!(
        losses,
        [Loss::Players, Loss::Rules, Loss::Properties(vec!["LB".into(), "SQ".into()])]
    );
    assert_eq!(
        write("(;GM[4];B[hh](;W[aa])(;B[bb]))").unwrap_err(),
        WriteError::OutOfTurn { number: 2 }
    );
    assert!(
        write("(;GM[4]SZ[20])").is_err()
            && write("(;GM[4]AB[aa])").is_err()
            && write("(;GM[1]SZ[15])").is_err()
    );
}

#[test]
fn a_review_of_a_folder_goes_on_where_it_stopped_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let review = |files: &[(&str, &str)]| {
        let output =
            run(folder.path(), files, &["review", "games", "--json", "--output", "games/out"]);
        let reports = String::from_utf8(output.stdout).unwrap();
        (
            output.status.code(),
            Vec::from_iter(reports.lines().map(|it| serde_json::from_str::<Value>(it).unwrap())),
        )
    };
    let (status, first) =
        review(&[("games/a.sgf", "(;GM[4];B[hh];W[aa])"), ("games/b.sgf", "damaged")]);
    assert_eq!((status, first.len()), (Some(1), 1));
    let copy = folder.path().join("games/out/a.sgf");
    let edited = fs::read_to_string(&copy).unwrap().replacen("(;", "(;GN[Mine]", 1);
    let (status, second) =
        review(&[("games/b.sgf", "(;GM[4];B[hh])"), ("games/out/a.sgf", &edited)]);
    assert_eq!((status, second.len(), &second[0]["accuracy"]), (Some(0), 2, &first[0]["accuracy"]));
    assert_eq!(review(&[("games/a.sgf", "(;GM[4];B[gg])")]).0, Some(1));
    assert_eq!(fs::read_to_string(&copy).unwrap(), edited);
    assert_eq!(run(folder.path(), &[], &["review", "games", "-o", "games"]).status.code(), Some(2));
}
