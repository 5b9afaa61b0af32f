//! The command line, through the real program.

use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};

use crate::support::{shared, shared_table};

fn tengen(arguments: &[&str], file: &Path) -> Output {
    let mut command = assert_cmd::cargo_bin_cmd!("tengen");
    // The settings beside the file decide which encodings a guess favours.
    command
        .env("TENGEN_HOME", file.with_file_name("home"))
        .args(arguments)
        .arg(file)
        .output()
        .unwrap()
}

fn on_text(arguments: &[&str], text: impl AsRef<[u8]>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    std::fs::write(&file, text).unwrap();
    tengen(arguments, &file)
}

fn json_of(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn is_guessed(info: &Value) -> bool {
    info["warnings"].to_string().contains("guess")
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
    let expected = "(;GM[1]ZZ[a]FF[4]CA[UTF-8](;B[aa])(;B[bb]))(;GM[19]FF[4]CA[UTF-8])";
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
#[ignore = "needs the reference data in ../shared"]
fn real_gomoku_records_give_their_expected_values() {
    for row in shared_table("gomoku/records/EXPECTED.tsv") {
        let file = shared("gomoku/records").join(&row[0]);
        let info = json_of(&tengen(&["info", "--json", "--game", "gomoku"], &file));
        let moves = info["moves"].as_array().unwrap();
        let first_moves: Vec<_> = moves.iter().take(3).filter_map(Value::as_str).collect();
        let found = [info["width"].to_string(), moves.len().to_string(), first_moves.join(" ")];
        assert_eq!(found, row[4..7], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn real_go_records_give_their_expected_values() {
    for row in shared_table("go/records/EXPECTED.tsv") {
        let file = shared("go/records").join(&row[0]);
        let guessed = json_of(&tengen(&["info", "--json"], &file));
        let encoding = if row[4] == "ascii" { "utf-8" } else { &row[4] };
        let info = json_of(&tengen(&["info", "--json", "--encoding", encoding], &file));
        for field in ["moves", "nodes", "stones", "black", "white"] {
            let may_differ = ["black", "white"].contains(&field) && is_guessed(&guessed);
            assert!(may_differ || guessed[field] == info[field], "{field} of {}", row[0]);
        }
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

#[cfg(all(target_os = "linux", feature = "desktop"))]
#[test]
fn without_a_display_the_window_says_so() {
    let home = tempfile::tempdir().unwrap();
    let output =
        assert_cmd::cargo_bin_cmd!("tengen").env_clear().env("TENGEN_HOME", home.path()).output();
    let error = error_of(&output.unwrap(), 1);
    assert!(error.contains("DISPLAY is set") && !error.contains(".rs"), "{error}");
}

#[test]
fn a_file_is_not_replaced_by_less_than_it_holds() {
    let cases: [(&str, &[u8]); 6] = [
        ("game.sgf", b"(;GM[4];B[hh]C[Lee [9p] said so])"),
        ("game.sgf", b"Lesson 1\n(;GM[4];B[hh])"),
        ("game.sgf", b"(;GM[4]PB[J\xF6rg];B[hh])"),
        ("game.sgf", b"h8 i9"),
        ("game.txt", b"h8 i9 # solid"),
        ("game.psq", b"Piskvorky 15x15, 11:11, 0\n8,8,0\none\n"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in cases {
        let file = folder.path().join(name);
        std::fs::write(&file, bytes).unwrap();
        let path = file.to_str().unwrap();
        assert!(error_of(&tengen(&["convert", path], &file), 1).contains("new name"));
        if name == "game.sgf" {
            assert!(error_of(&tengen(&["review", "-o", path], &file), 1).contains("new name"));
        }
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_file_that_loses_nothing_is_converted_in_place() {
    let cases: [(&str, &[u8], &str); 2] =
        [("game.sgf", b"(;PB[J\xF6rg])", "PB[Jörg]"), ("game.txt", b"1. h8, 2. i9", "h8 i9")];
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, expected) in cases {
        let file = folder.path().join(name);
        std::fs::write(&file, bytes).unwrap();
        let output = tengen(&["convert", "--encoding", "latin1", file.to_str().unwrap()], &file);
        assert_eq!(error_of(&output, 0), "");
        assert!(std::fs::read_to_string(&file).unwrap().contains(expected));
    }
}

#[test]
fn a_copy_that_lacks_the_text_around_the_game_says_so() {
    let (output, written) = convert("Lesson 1\n(;B[aa])", "out.sgf", &[]);
    assert!(error_of(&output, 0).contains("text around") && written.is_some());
}

#[test]
fn each_command_that_reads_a_record_takes_an_encoding() {
    for command in ["info", "convert", "render", "solve", "review"] {
        for label in ["klingon", "iso-2022-kr"] {
            let error = error_of(&on_text(&[command, "--encoding", label], ""), 2);
            assert!(error.contains("expected an encoding"), "{error}");
        }
    }
}

#[test]
fn a_guess_favours_the_language_of_the_settings() {
    let folder = tempfile::tempdir().unwrap();
    let (file, home) = (folder.path().join("game.sgf"), folder.path().join("home"));
    std::fs::write(&file, b"(;PB[\xB0\xA1\xB0\xED])").unwrap();
    std::fs::create_dir(&home).unwrap();
    for (language, name) in [("chinese", "啊绊"), ("korean", "가고")] {
        std::fs::write(home.join("settings.toml"), format!("language = '{language}'")).unwrap();
        let info = json_of(&tengen(&["info", "--json"], &file));
        assert!(info["black"] == name && is_guessed(&info), "{info}");
    }
}

#[test]
fn info_says_when_the_rules_are_assumed() {
    let rules = |text: &str| {
        let info = json_of(&on_text(&["info", "--json"], text));
        json!([info["rules"], info["rules_assumed"], info["warnings"]])
    };
    assert_eq!(rules("(;GM[4];B[hh])"), json!(["Freestyle", true, []]));
    assert_eq!(rules("(;GM[4]RU[4];B[hh])"), json!(["Renju", null, []]));
    let plain = String::from_utf8(on_text(&["info"], "h8").stdout).unwrap();
    assert!(plain.contains("Freestyle (assumed)"), "{plain}");
}

#[test]
fn a_command_does_its_work_though_nobody_reads_its_remarks() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.sgf"), "(;GM[4];B[hh];W[ii]").unwrap();
    let commands: [&[&str]; 3] = [
        &["convert", "cut.sgf", "a.sgf"],
        &["render", "cut.sgf", "b.svg"],
        &["review", "cut.sgf", "-o", "c.sgf"],
    ];
    for arguments in commands {
        let closed = || std::io::pipe().unwrap().1;
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tengen"));
        command.current_dir(&folder).args(arguments).stdout(closed()).stderr(closed());
        assert!(command.status().unwrap().success(), "{arguments:?}");
        assert!(folder.path().join(arguments[arguments.len() - 1]).is_file(), "{arguments:?}");
    }
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn the_reference_cases_give_their_expected_values() {
    for row in shared_table("cases/EXPECTED.tsv") {
        let encoding = row[1].strip_prefix("encoding ");
        if row[1] != "info" && encoding.is_none() {
            continue;
        }
        let file = shared("cases").join(&row[0]);
        let expected: serde_json::Map<String, Value> = serde_json::from_str(&row[2]).unwrap();
        let holds = |info: &Value| expected.iter().all(|(field, value)| info[field] == *value);
        let info = json_of(&tengen(&["info", "--json"], &file));
        assert!(holds(&info) || (encoding.is_some() && is_guessed(&info)), "{}: {info}", row[0]);
        if let Some(label) = encoding {
            let info = json_of(&tengen(&["info", "--json", "--encoding", label], &file));
            assert!(holds(&info), "{}: {info}", row[0]);
        }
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
