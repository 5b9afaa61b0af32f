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
        "format": "sgf", "game": "gomoku", "games": 2, "width": 13, "height": 9,
        "rules": "Renju", "komi": null,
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
    assert!(error_of(&on_text(&["reveiw"], ""), 2).contains("'review'"));
}

#[test]
fn an_illegal_move_is_flagged_and_still_played() {
    let cases = [
        ("(;GM[4];B[hh];W[hh])", 2, "h8", "taken"),
        ("(;AB[ba][ab];W[aa])", 1, "A19", "Suicide"),
        ("(;AB[ab][ba]AW[bb][ca];W[aa];B[ba])", 2, "B19", "Ko"),
        ("(;GM[4]RU[Renju]AB[fh][gh][hf][hg];B[hh])", 1, "h8", "double three"),
    ];
    for (text, number, point, reason) in cases {
        let info = json_of(&on_text(&["info", "--json"], text));
        let warning = info["warnings"][0].as_str().unwrap();
        assert!(warning.starts_with(&format!("Move {number} at {point} ")), "{warning}");
        assert!(warning.contains(reason), "{warning}");
        assert_eq!(info["moves"][number - 1], point);
    }
    let tournament = "(;GM[4]RU[Renju]TGFOUL[]AB[fh][gh][hf][hg];B[hh])";
    assert_eq!(json_of(&on_text(&["info", "--json"], tournament))["warnings"], json!([]));
}

/// The command's output, and the file that it left.
fn convert(text: &str, name: &str, options: &[&str]) -> (Output, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("game.sgf"), folder.path().join(name));
    std::fs::write(&input, text).unwrap();
    let arguments = [&["convert"], options, &[input.to_str().unwrap()]].concat();
    (tengen(&arguments, &output), std::fs::read_to_string(output).ok())
}

#[test]
fn convert_keeps_a_whole_collection_as_sgf() {
    let (output, written) = convert("(;GM[1]ZZ[a](;B[aa])(;B[bb]))(;GM[19])", "out.SGF", &[]);
    assert!(output.status.success() && output.stderr.is_empty());
    let expected = "(;GM[1]ZZ[a]CA[UTF-8](;B[aa])(;B[bb]))(;GM[19]CA[UTF-8])";
    assert_eq!(written.unwrap().replace('\n', ""), expected);
}

#[test]
fn convert_says_what_it_drops() {
    let (output, written) = convert("(;GM[1];B[hh]C[good])", "out.txt", &["--game", "gomoku"]);
    assert!(error_of(&output, 0).contains("out.txt: Comments are dropped"));
    assert_eq!(written.unwrap(), "h8\n");
}

#[test]
fn a_refused_conversion_writes_nothing() {
    for (name, status, cause) in
        [("out.psq", 1, "only Gomoku"), ("out.gib", 2, ".sgf"), ("no/out.sgf", 1, "cannot write")]
    {
        let (output, written) = convert("(;B[aa])", name, &[]);
        assert!(error_of(&output, status).contains(cause), "{name}");
        assert_eq!(written, None);
    }
}

#[test]
fn real_gomoku_records_give_their_expected_values() {
    for row in shared_table("gomoku/records/EXPECTED.tsv").unwrap_or_default() {
        let file = shared("gomoku/records").unwrap().join(&row[0]);
        let info = json_of(&tengen(&["info", "--json", "--game", "gomoku"], &file));
        let moves = info["moves"].as_array().unwrap();
        let first_moves: Vec<_> = moves.iter().take(3).filter_map(Value::as_str).collect();
        let found = [info["width"].to_string(), moves.len().to_string(), first_moves.join(" ")];
        assert_eq!(found, row[4..7], "{}", row[0]);
    }
}

#[test]
fn real_go_records_give_their_expected_values() {
    for row in shared_table("go/records/EXPECTED.tsv").unwrap_or_default() {
        let file = shared("go/records").unwrap().join(&row[0]);
        let info = json_of(&tengen(&["info", "--json"], &file));
        let (width, height) = (&info["width"], &info["height"]);
        let found = [
            info["games"].to_string(),
            if width == height { width.to_string() } else { format!("{width}x{height}") },
            info["komi"].as_f64().map(|komi| komi.to_string()).unwrap_or_default(),
            info["moves"].as_array().unwrap().len().to_string(),
            info["nodes"].to_string(),
            info["stones"]["black"].to_string(),
            info["stones"]["white"].to_string(),
            info["black"].as_str().unwrap_or_default().into(),
            info["white"].as_str().unwrap_or_default().into(),
        ];
        for (found, expected) in found.iter().zip(&row[5..]).filter(|(_, it)| *it != "-") {
            assert_eq!(found, expected, "{}", row[0]);
        }
    }
}

#[cfg(all(feature = "desktop", target_os = "linux"))]
#[test]
fn without_a_display_the_window_says_so() {
    let home = tempfile::tempdir().unwrap();
    let output =
        assert_cmd::cargo_bin_cmd!("tengen").env_clear().env("TENGEN_HOME", home.path()).output();
    let error = error_of(&output.unwrap(), 1);
    assert!(error.contains("DISPLAY is set") && !error.contains(".rs"), "{error}");
}

#[test]
fn a_file_is_not_replaced_by_the_part_of_it_that_could_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("game.sgf"), "(;GM[4];B[hh]C[Lee [9p] said so])");
    std::fs::write(&file, text).unwrap();
    let name = file.to_str().unwrap();
    for command in [&["convert", name][..], &["review", "--output", name]] {
        assert!(error_of(&tengen(command, &file), 1).contains("will not replace"));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn another_game_keeps_the_size_that_its_moves_need() {
    let side =
        |text| json_of(&on_text(&["info", "--json", "--game", "gomoku"], text))["width"].clone();
    assert_eq!([side("(;GM[1];B[jj];W[qq])"), side("(;GM[1];B[hh])")], [19, 15]);
}

#[test]
fn nothing_is_solved_in_a_game_that_went_on_past_a_five() {
    let output = on_text(&["solve", "--json"], "(;GM[4]AB[aa:ea]AW[ac:cc];W[oo])");
    assert_eq!(json_of(&output), json!({"win": false}));
}
