//! The command line, through the real program.

mod support;

use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};
use support::{shared, shared_table};

fn tengen(arguments: &[&str], file: &Path) -> Output {
    assert_cmd::cargo_bin_cmd!("tengen").args(arguments).arg(file).output().unwrap()
}

fn on_text(arguments: &[&str], text: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    std::fs::write(&file, text).unwrap();
    tengen(arguments, &file)
}

fn json_of(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn error_of(output: &Output, status: i32) -> String {
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0));
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn info_describes_the_first_game() {
    let text =
        r"(;GM[4]SZ[13:9]RU[Renju]PB[A\]b]RE[W+R]AB[dd:ef];W[aa](;B[];W[zz])(;B[bb]))(;GM[4])";
    let expected = json!({
        "game": "gomoku", "games": 2, "width": 13, "height": 9, "rules": "Renju", "komi": null,
        "black": "A]b", "white": null, "result": "W+R", "moves": ["a9", "pass"], "nodes": 5,
        "stones": {"black": 6, "white": 1}, "warnings": ["W[zz] makes no sense, and was passed over"],
    });
    assert_eq!(json_of(&on_text(&["info", "--json"], text)), expected);

    let plain = String::from_utf8(on_text(&["info"], text).stdout).unwrap();
    assert!(plain.contains("Gomoku, 13x9") && plain.contains("a9 pass"), "{plain}");
}

#[test]
fn info_replays_go_with_its_captures() {
    let text = "(;SZ[9]KM[6,5]RU[Japanese];B[ba];W[aa];B[ab];W[ii];B[tt])";
    let info = json_of(&on_text(&["info", "--json"], text));
    assert_eq!((&info["game"], &info["komi"]), (&json!("go"), &json!(6.5)));
    assert_eq!(info["moves"], json!(["B9", "A9", "A8", "J1", "pass"]));
    assert_eq!(info["stones"], json!({"black": 2, "white": 1}));
}

#[test]
fn a_wrongly_marked_game_is_settled_by_the_flag() {
    let info = json_of(&on_text(&["info", "--json", "--game", "gomoku"], "(;GM[1];B[hh])"));
    assert_eq!((&info["width"], &info["moves"]), (&json!(15), &json!(["h8"])));
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let cases = [
        ("", "empty"),
        ("hello", "no SGF game"),
        ("(;GM[4]SZ[23])", "5 to 22"),
        ("(;GM[3])", "GM[3]"),
    ];
    for (text, cause) in cases {
        let error = error_of(&on_text(&["info"], text), 1);
        assert!(error.contains("game.sgf") && error.contains(cause), "{error}");
    }
    assert!(error_of(&tengen(&["info"], Path::new("absent.sgf")), 1).contains("no such file"));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert!(error_of(&tengen(&["info"], file.path()), 1).contains("64 MiB"));
}

#[test]
fn bad_usage_has_its_own_status() {
    assert!(error_of(&on_text(&["info", "--game", "chess"], ""), 2).contains("chess"));
}

#[test]
fn real_gomoku_records_give_their_expected_values() {
    let Some(rows) = shared_table("gomoku/records/EXPECTED.tsv") else { return };
    let rows: Vec<_> = rows.iter().filter(|row| row[0].ends_with(".sgf")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let file = shared("gomoku/records").unwrap().join(&row[0]);
        let info = json_of(&tengen(&["info", "--json", "--game", "gomoku"], &file));
        let moves: Vec<_> =
            info["moves"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let found = [
            info["width"].to_string(),
            moves.len().to_string(),
            moves[..moves.len().min(3)].join(" "),
        ];
        assert_eq!(found, row[4..7], "{}", row[0]);
    }
}
