//! GTP from both ends: Tengen as an engine, and as the host of others.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

use crate::support;

fn tengen() -> Command {
    Command::new(env!("CARGO_BIN_EXE_tengen"))
}

fn answers(arguments: &str, input: impl Into<Vec<u8>>) -> Vec<String> {
    let run = tengen().arg("gtp").args(arguments.split_whitespace()).write_stdin(input).assert();
    let output = String::from_utf8(run.success().get_output().stdout.clone()).unwrap();
    output.split_terminator("\n\n").map(|answer| answer.trim_end().into()).collect()
}

/// Each line is a command, an arrow, and how its answer begins.
fn converse(arguments: &str, dialogue: &str) {
    let (commands, expected): (Vec<_>, Vec<_>) =
        dialogue.trim().lines().map(|line| line.trim().split_once(" -> ").unwrap()).unzip();
    let answers = answers(arguments, commands.join("\n"));
    assert_eq!(answers.len(), expected.len(), "{answers:?}");
    for ((command, expected), answer) in commands.iter().zip(expected).zip(answers) {
        assert!(answer.replace('\n', " / ").starts_with(expected), "{command}: {answer}");
    }
}

#[test]
fn it_speaks_version_two_and_a_bad_line_costs_only_itself() {
    converse(
        "--level 1",
        "7 protocol_version -> =7 2
        name # a remark -> = Tengen
        known_command loadsgf -> = true
        known_command dance -> = false
        12 dance -> ?12 unknown command
        boardsize 26 -> ? unacceptable size
        boardsize nine -> ? syntax error
        boardsize 9 -> =
        komi NaN -> ? syntax error
        kgs-rules ing -> ? syntax error
        undo -> ? cannot undo
        play green A1 -> ? syntax error
        play b K1 -> ? syntax error
        play b -> ? syntax error
        play B e5 -> =
        play white E5 -> ? illegal move
        fixed_handicap 2 -> ? board not empty
        undo -> =
        fixed_handicap 10 -> ? invalid number of stones
        set_free_handicap A1 A1 -> ? bad vertex list
        fixed_handicap 3 -> = G7 C3 C7
        time_settings 1e300 -4 x -> ? syntax error
        time_settings 0 1 1 -> =
        time_left w -3 1 -> =
        genmove w -> =
        final_status_list asleep -> ? syntax error
        loadsgf /no/such.sgf -> ? cannot load file: there is no such file
        quit -> =",
    );
    let long = "x".repeat(2 << 20);
    let input =
        [b"\n# nothing\r\nna\x01me\t\r\n\xFF\n", long.as_bytes(), b"\nquit\nname\n"].concat();
    let expected = ["= Tengen", "? unknown command", "? a line may be at most 1 MiB", "="];
    assert_eq!(answers("", input), expected);
}

#[test]
fn it_refuses_ko_and_suicide_as_the_rules_do() {
    let plays = |moves: &str| -> String {
        let colours = ["b", "w"].into_iter().cycle();
        moves
            .split(' ')
            .zip(colours)
            .map(|(at, colour)| format!("play {colour} {at} -> =\n"))
            .collect()
    };
    converse("", &(plays("D5 F6 E6 F4 E4 G5 F5 E5") + "play b F5 -> ? illegal move"));
    let suicide = "play b A2 -> ? illegal move\nkgs-rules new_zealand -> =\nplay b A2 -> =";
    converse("", &(plays("A1 B1 J9 B2 J8 A3") + suicide));
}

#[test]
fn it_loads_a_record_and_scores_it_without_its_marks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let record =
        "(;SZ[9]KM[2.5]AB[ea:ei][cc][cg]AW[fa:fi][hc][hg];B[bd];W[bb];B[bc];W[];B[]TW[bd])";
    fs::write(&path, record).unwrap();
    let path = path.display();
    converse(
        "",
        &format!(
            "loadsgf {path} -> = white
            final_status_list dead -> = B8
            final_score -> = B+6.5
            kgs-rules japanese -> =
            final_score -> = B+5.5
            kgs-rules tromp-taylor -> =
            final_score -> = W+26.5
            loadsgf {path} 2 -> = white
            play w B8 -> =
            undo -> =
            undo -> =
            undo -> ? cannot undo"
        ),
    );
}

#[test]
fn a_record_is_counted_by_its_own_terms_whatever_came_before() {
    // Black has 21 points and White 14, behind walls of seven stones.
    let walls = "SZ[7]AB[da:dg]AW[ca:cg]";
    let folder = tempfile::tempdir().unwrap();
    let mut dialogue = "komi 50 -> =\n".to_owned();
    for (number, (rest, score)) in [
        ("RU[Chinese]KM[0.5]HA[3]", "B+3.5"),
        ("RU[AGA]KM[0.5]HA[3]", "B+4.5"),
        ("RU[Japanese]KM[0.5]HA[3];B[ed]", "B+5.5"),
        ("KM[0.5];B[ed]", "B+6.5"),
        ("RU[]KM[0.5];B[ed]", "B+6.5"),
        ("RU[Japanese]KM[0.5];W[ga];B[fa];B[gb]", "B+5.5"),
        ("RU[Japanese]KM[0.5];W[ga];B[fa];B[gb];AE[fa][gb]", "B+7.5"),
    ]
    .into_iter()
    .enumerate()
    {
        let path = folder.path().join(format!("{number}.sgf"));
        fs::write(&path, format!("(;{walls}{rest})")).unwrap();
        dialogue += &format!("loadsgf {} -> =\nfinal_score -> = {score}\n", path.display());
    }
    converse("", &dialogue);
}

#[cfg(target_os = "linux")]
#[test]
fn a_network_that_exceeds_the_memory_limit_is_refused_without_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("net.txt");
    // Reading this layer would leave too little of the 110 MB that the process may have.
    let text = support::networks::arbitrary(16).replacen("conv 3 3 10 6", "conv 3 3 10 4096", 1);
    fs::write(&path, text).unwrap();
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"ulimit -d 110000; exec "$0" gtp --network "$1""#]);
    let run = shell.arg(env!("CARGO_BIN_EXE_tengen")).arg(&path).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("more memory than is free"));
}

#[test]
fn it_places_a_free_handicap_on_any_board() {
    for (side, stones) in [(19, 13), (6, 3)] {
        let answers = answers("", format!("boardsize {side}\nplace_free_handicap {stones}"));
        assert_eq!(answers[1].split(' ').count(), 1 + stones, "{answers:?}");
    }
}

#[test]
fn a_network_is_used_or_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("net.txt");
    fs::write(&path, support::networks::arbitrary(16)).unwrap();
    converse(
        &format!("--visits 20 --network {}", path.display()),
        "boardsize 5 -> =\ngenmove b -> = ",
    );
    fs::write(&path, "net 8 22").unwrap();
    let run = tengen().args(["gtp", "--network"]).arg(&path).assert().code(1);
    let error = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(error.contains("net.txt: it ends too soon"), "{error}");
}

fn play_match(engines: [&str; 2], arguments: &str, folder: &Path) -> serde_json::Value {
    let mut command = tengen();
    command.current_dir(folder).arg("match").args(engines).args(arguments.split(' ')).arg("--json");
    serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap()
}

#[test]
#[ignore = "needs GNU Go"]
fn it_plays_whole_games_against_gnu_go_under_match() {
    let gnugo = support::gnugo();
    let folder = tempfile::tempdir().unwrap();
    let ours = format!("'{}' gtp --visits 30 --no-resign", env!("CARGO_BIN_EXE_tengen"));
    let theirs = format!("{gnugo} --mode gtp --level 1 --never-resign");
    for (setup, stated) in
        [("--game go --size 7", "KM[7.5]"), ("--rule japanese --size 9 --handicap 2", "HA[2]")]
    {
        let summary = play_match(
            [&ours, &theirs],
            &format!("{setup} --games 2 --output games"),
            folder.path(),
        );
        assert_eq!(
            (&summary["games"], &summary["forfeits"]),
            (&2.into(), &serde_json::json!([0, 0]))
        );
        let game = fs::read_to_string(folder.path().join("games/00002.sgf")).unwrap();
        assert!(game.contains(stated) && game.contains("TGDEAD["), "{game}");
        fs::remove_dir_all(folder.path().join("games")).unwrap();
    }
}

#[test]
fn flags_that_do_not_go_together_are_bad_usage() {
    for flags in [
        "--game go --rule renju",
        "--komi 7",
        "--game go --size 26",
        "--rule aga --size 9 --handicap 10",
    ] {
        tengen().args(["match", "level:1", "level:1"]).args(flags.split(' ')).assert().code(2);
    }
}

#[cfg(target_os = "linux")]
mod hosting {
    use std::time::Duration;

    use tengen::engine::{EngineError, Opponent, Program, SearchLimits, StopSignal};
    use tengen::game::{Action, GameKind};
    use tengen::protocol::ExternalEngine;

    use super::*;
    use crate::support::engines::{await_end, go_script};

    fn external(folder: &Path, on_move: &str, refused: &str) -> ExternalEngine {
        let script = go_script(folder, on_move, refused).display().to_string();
        let search_limits =
            SearchLimits { time: Duration::from_secs(2), threads: 1, ..SearchLimits::usual() };
        ExternalEngine::new(
            Program::at(GameKind::Go, "/bin/sh".as_ref(), vec![script]),
            search_limits,
        )
    }

    fn ask(external: &mut ExternalEngine, game: &str) -> Result<Action, EngineError> {
        let table = support::load(&format!("(;SZ[9]RU[NZ]KM[7]PW[sh]TGENGINEW[]{game})"));
        external.answer(&table.request().unwrap(), &StopSignal::default())
    }

    /// What it has heard of the board since this was last asked.
    fn heard(folder: &Path) -> String {
        let text = fs::read_to_string(folder.join("heard")).unwrap();
        fs::remove_file(folder.join("heard")).unwrap();
        let is_of_board =
            |line: &&str| ["clear", "play", "set_"].iter().any(|it| line.starts_with(it));
        text.lines().filter(is_of_board).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn an_engine_is_kept_in_step_through_moves_undo_handicaps_and_set_up_stones() {
        let folder = tempfile::tempdir().unwrap();
        let mut external =
            external(folder.path(), r"printf '= PASS\n\n'", "kata*|'play black B8'*");
        for (game, told) in [
            (";B[ee]", "clear_board, play black E5"),
            (";B[ee];W[];B[cc]", "play black C7"),
            (";B[ee];W[];B[gg]", "clear_board, play black E5, play white pass, play black G3"),
            ("HA[2];B[aa];B[ii]", "clear_board, set_free_handicap A9 J1"),
            (";B[ee];AE[ee]AW[aa];B[cc]", "clear_board, play white A9, play black C7"),
            // It refuses a move, whose stone is gone by now.
            (
                "AW[ab][ba][cb];B[bb];W[bc];B[ee]",
                "clear_board, play white B9, play white A8, play white C8, play black B8, \
              clear_board, play white B9, play white A8, play white C8, play white B7, play black E5",
            ),
        ] {
            assert_eq!(ask(&mut external, game).unwrap(), Action::Pass);
            assert_eq!(heard(folder.path()), told);
        }
        drop(external);
        await_end(&folder.path().join("pid"));
    }

    #[test]
    fn a_komi_that_an_engine_refuses_is_told_in_half_points() {
        let folder = tempfile::tempdir().unwrap();
        let mut external = external(folder.path(), r"printf '= PASS\n\n'", "'komi 6.25'*");
        let table = support::load("(;SZ[9]KM[6.25]PW[sh]TGENGINEW[];B[ee])");
        assert_eq!(
            external.answer(&table.request().unwrap(), &StopSignal::default()).unwrap(),
            Action::Pass
        );
        let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
        assert!(heard.lines().any(|line| line == "komi 6.5"), "{heard}");
    }

    #[test]
    fn a_refused_size_is_asked_for_once() {
        let folder = tempfile::tempdir().unwrap();
        ask(&mut external(folder.path(), "", "boardsize*"), ";B[ee]").unwrap_err();
        let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
        assert_eq!(heard.matches("boardsize").count(), 1, "{heard}");
    }

    #[test]
    fn an_engine_that_cheats_refuses_or_crashes_is_stopped_with_the_cause() {
        let ko = "AB[de][ed][ef]AW[ee][fd][ff][ge];B[fe]";
        for (on_move, refused, cause) in [
            (r"printf '= E5\n\n'", "none", "illegal move: E5 (Ko"),
            (r"printf '= Z99\n\n'", "none", "illegal move: Z99"),
            (r"printf '? tired\n\n'", "none", "genmove white: tired"),
            ("exit 3", "none", "ended unexpectedly"),
            ("yes", "none", "far too much"),
            ("", "boardsize*", "boardsize 9: not here"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let engine_error = ask(&mut external(folder.path(), on_move, refused), ko).unwrap_err();
            assert!(engine_error.to_string().contains(cause), "{engine_error}");
            await_end(&folder.path().join("pid"));
        }
    }
}

#[test]
fn stones_set_up_in_the_node_of_a_move_are_loaded_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    fs::write(&path, "(;SZ[9];AB[cc][gg]W[ee])").unwrap();
    let path = path.display();
    converse("", &format!("loadsgf {path} 1 -> = white\nplay w C7 -> ? illegal\nplay w E5 -> ="));
}

/// Gives the command, waits for a line of analysis, and ends it with an empty line.
fn analysis(command: &str) -> Vec<String> {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let mut engine = std::process::Command::new(env!("CARGO_BIN_EXE_tengen"));
    let mut engine =
        engine.arg("gtp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    write!(input, "boardsize 9\r\nplay b E5\r\n7 {command}\r\n").unwrap();
    assert_eq!(lines.nth(4).unwrap(), "=7");
    let info = lines.next().unwrap();
    write!(input, "\r\nname\r\nquit\r\n").unwrap();
    let rest: Vec<_> = lines.filter(|it| !it.starts_with("info ")).collect();
    assert_eq!(rest, ["", "= Tengen", "", "= ", ""]);
    assert!(engine.wait().unwrap().success());
    info.split(' ').map(Into::into).collect()
}

#[test]
fn analysis_streams_in_both_flavours_until_the_next_line() {
    let values = |words: &[String], key: &str| {
        Vec::from_iter(words.windows(2).filter(|it| it[0] == key).map(|it| it[1].clone()))
    };
    let leela = analysis("lz-analyze 20 allow w A1,C3 1 avoid w A1 1 avoid b C3 1");
    assert_eq!([values(&leela, "move"), values(&leela, "pv")], [["C3"], ["C3"]]);
    assert!((1..10_000).contains(&values(&leela, "winrate")[0].parse::<u32>().unwrap()));

    let kata = analysis("kata-analyze w interval 20 maxmoves 2 pvVisits true ownership true");
    assert!(values(&kata, "scoreLead").len() <= 2 && values(&kata, "order")[0] == "0");
    let ownership: Vec<f32> = kata
        .rsplit(|it| it == "ownership")
        .next()
        .unwrap()
        .iter()
        .map(|it| it.parse().unwrap())
        .collect();
    assert!(ownership.len() == 81 && ownership[40] < 0.0);
    converse("", "lz-analyze b avoid b Z99 1 -> ? syntax error\nstop -> =");
}
