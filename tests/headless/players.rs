//! `tengen players`, on homes of each format version.

use std::fs;
use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

const ROSTER: &str = include_str!("../fixtures/players-v1/players.json");
const LOG: &str = include_str!("../fixtures/players-v1/results.jsonl");

fn home(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn players(home: &Path, flags: &[&str]) -> Output {
    let mut command = assert_cmd::cargo_bin_cmd!("tengen");
    command.env("TENGEN_HOME", home).arg("players").args(flags).output().unwrap()
}

/// Each player's name, games and pools with a rating.
fn summary(home: &Path) -> Value {
    let json: Value = serde_json::from_slice(&players(home, &["--json"]).stdout).unwrap();
    let brief = |it: &Value| {
        json!([it["name"], it["games"], Vec::from_iter(it["ratings"].as_object().unwrap().keys())])
    };
    json["players"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn one_player_exists_from_the_start_and_asking_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(summary(folder.path()), json!([["You", 0, []]]));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_first_player_takes_over_the_games_of_release_0_1_0() {
    let home = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/home");
    assert_eq!(summary(&home), json!([["美玲", 2, ["renju"]]]));
}

#[test]
fn a_file_that_was_only_reviewed_or_copied_in_is_not_taken_over() {
    let game = |more: &str| format!("(;GM[4]TGV[1]TGLEVELW[9]DT[2026-01-05]RE[B+R]{more};B[hh])");
    let folder = home(&[
        ("games/2026-01-05-1.sgf", &game("TGID[2026-01-05-1]TGREVIEW[]")),
        ("games/2026-01-05-2.sgf", &game("TGID[2026-01-05-2]TGUNDO[1]")),
        ("games/2026-03-09-3.sgf", &game("TGID[2026-03-09-3]TGREVIEW[]")),
        ("games/theirs.sgf", &game("")),
    ]);
    assert_eq!(summary(folder.path()), json!([["You", 2, ["gomoku"]]]));
}

#[test]
fn version_1_of_the_roster_and_the_log_opens_whole_however_an_editor_saved_it() {
    let expected = json!([["Ann", 5, ["go", "gomoku"]], ["=1+1", 2, ["gomoku"]]]);
    let by_notepad = |text: &str| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    for (roster, log) in [(ROSTER.into(), LOG.into()), (by_notepad(ROSTER), by_notepad(LOG))] {
        let folder = home(&[("players.json", &roster), ("results.jsonl", &log)]);
        assert_eq!(summary(folder.path()), expected);
        assert_eq!(players(folder.path(), &[]).stderr, b"");
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("\\t@SUM(A1)", "'@SUM(A1)"),
        ("＋1", "'＋1"),
        ("3-4", "'3-4"),
        ("a;=1,\\\"b\\\"", "a;=1,\"\"b\"\""),
    ] {
        let folder = home(&[("players.json", &ROSTER.replace("=1+1", name))]);
        let text = String::from_utf8(players(folder.path(), &["--csv"]).stdout).unwrap();
        assert!(text.contains(&format!("\n\"{cell}\",0,")), "{text}");
    }
}

#[test]
fn absurd_lines_cost_no_other_result() {
    let absurd = LOG
        .replace("\"head_start\":1.0", "\"head_start\":1e308")
        .replace("\"size\":15", "\"size\":0");
    let folder =
        home(&[("players.json", ROSTER), ("results.jsonl", &format!("\0\0\n[]\n{absurd}"))]);
    assert_eq!(
        summary(folder.path())
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[1].as_u64().unwrap())
            .sum::<u64>(),
        7
    );
    let output = players(folder.path(), &[]);
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stdout).contains("NaN"));
    assert!(String::from_utf8_lossy(&output.stderr).ends_with("lines that cannot be read: 2\n"));
}

#[test]
fn a_damaged_roster_is_named() {
    let output = players(home(&[("players.json", "{\"players\": [")]).path(), &["--json"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("players.json"));
}
