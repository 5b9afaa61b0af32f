//! Matches through the real program, and the other engines in them.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use serde_json::{Value, json};
use tengen::engine::{Cause, EngineError, Opponent, Program, SearchLimits, StopSignal};
use tengen::game::{Action, GameKind, GameSetup, Level, Player, Rules, Table};
use tengen::go::RuleSet;
use tengen::protocol::{EngineConfig, ExternalEngine, Opponents, SharedEngineConfig};

use crate::support;
use crate::support::engines::{await_end, script};
use crate::support::{load, point, points};

fn command(arguments: &str, engines: [&str; 2], folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
    command.current_dir(folder).arg("match").args(engines).args(arguments.split_whitespace());
    command
}

fn run(arguments: &str, engines: [&str; 2], folder: &Path) -> Output {
    command(arguments, engines, folder).output().unwrap()
}

fn summary(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn error(output: &Output, status: i32) -> String {
    assert_eq!(output.status.code(), Some(status));
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn each_opening_is_played_from_both_sides_and_a_match_resumes_from_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, engines) = (folder.path(), ["level:6", "level:1"]);
    fs::write(folder.join("book"), "\u{FEFF}# mine\r\nH8, i9  j7\r\n\r\nc3 d4 # corner").unwrap();
    let arguments = "--rule renju --openings book --output games --json --games";
    assert_eq!(summary(&run(&format!("{arguments} 3"), engines, folder))["games"], 4);
    let game =
        |number: u8| fs::read_to_string(folder.join(format!("games/0000{number}.sgf"))).unwrap();
    for (number, black, opening) in [(1, "6", "h8 i9 j7"), (2, "1", "h8 i9 j7"), (3, "6", "c3 d4")]
    {
        let table = load(&game(number));
        assert_eq!(table.setup().players.black.name, format!("Tengen level {black}"));
        assert!(
            table
                .position()
                .moves()
                .iter()
                .zip(points(opening))
                .all(|(it, at)| it.at.point() == Some(at))
        );
    }

    let kept = game(1);
    fs::remove_file(folder.join("games/00002.sgf")).unwrap();
    let resumed = summary(&run(&format!("{arguments} 6 --concurrency 2"), engines, folder));
    assert_eq!(
        (&resumed["wins"], &resumed["pairs"], &resumed["elo"]),
        (&json!(6), &json!([0, 0, 0, 0, 3]), &Value::Null)
    );
    assert_eq!(game(1), kept, "a game that is played again would have other times");
    let other = run(&format!("{arguments} 6 --nodes 9"), engines, folder);
    assert!(error(&other, 1).contains("00001.sgf: it is of a match on other terms"));
}

#[test]
fn a_sequential_test_stops_early_and_a_long_game_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let tested =
        summary(&run("--games 400 --sprt -10,100 --json", ["level:1", "level:5"], folder.path()));
    assert!(tested["sprt"]["verdict"] == "low" && tested["games"].as_u64() < Some(60), "{tested}");
    let drawn = run("--games 2 --draw-after 7", ["level:3", "level:3"], folder.path());
    assert!(String::from_utf8_lossy(&drawn.stdout).contains("+0 =2 -0, 50.0% (95% interval"));
}

#[test]
fn tengen_plays_itself_over_the_protocol_under_every_rule() {
    let folder = tempfile::tempdir().unwrap();
    let brain = format!("'{}' --level 7", env!("CARGO_BIN_EXE_pbrain-tengen"));
    for rule in ["freestyle", "standard", "renju", "caro"] {
        let arguments = format!("--rule {rule} --size 12 --games 2 --nodes 500 --json");
        let result = summary(&run(&arguments, [&brain, "level:4"], folder.path()));
        assert_eq!(
            (&result["engines"][0], &result["forfeits"]),
            (&json!("tengen"), &json!([0, 0]))
        );
    }
}

#[test]
fn bad_arguments_name_their_cause() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |arguments, first, status| {
        error(&run(arguments, [first, "level:1"], folder.path()), status)
    };
    assert!(refusal("", "level:11", 2).contains("from 1 to 10"));
    assert!(refusal("--sprt 5,0", "level:1", 2).contains("the lower first"));
    assert!(
        refusal("", "./nobody -x", 1)
            .contains("./nobody -x: it could not be started: there is no such file")
    );
    assert!(refusal("", "/", 1).contains("it is a folder"));
    for (book, cause) in [
        ("h8\nh8 h8", "line 2: h8: That point is taken"),
        ("z9", "\"z9\" is no point"),
        ("", "no opening"),
    ] {
        fs::write(folder.path().join("book"), book).unwrap();
        assert!(refusal("--openings book", "level:1", 1).contains(cause));
    }
}

#[test]
fn an_engine_is_tested_on_the_board_of_the_match_and_runs_in_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("own");
    fs::create_dir(&own).unwrap();
    std::os::unix::fs::symlink("/bin/sh", own.join("sh")).unwrap();
    script(&own, "exit 9");
    let output = run("--size 20 --rule caro", ["own/sh engine.sh", "level:1"], folder.path());
    let said = error(&output, 1);
    assert!(
        ["> START 20", "> INFO rule 9", "status: 9"].iter().all(|it| said.contains(it)),
        "{said}"
    );
}

#[test]
fn an_illegal_move_forfeits_and_the_record_keeps_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let stubborn = format!("/bin/sh {}", script(folder.path(), "echo 0,0").display());
    let output = run("--games 2 --output . --json", [&stubborn, "level:4"], folder.path());
    assert_eq!(summary(&output)["forfeits"], json!([2, 0]));
    let game = fs::read_to_string(folder.path().join("00001.sgf")).unwrap();
    assert!(
        game.contains("RE[W+F]") && game.contains("illegal move: a15") && game.contains("< 0,0"),
        "{game}"
    );
}

#[test]
fn each_engine_may_have_its_own_time_which_is_one_of_the_terms() {
    let folder = tempfile::tempdir().unwrap();
    let stubborn = format!("/bin/sh {}", script(folder.path(), "echo 0,0").display());
    let play = |games: &str, seconds: &str, engines| {
        run(&format!("--games 2 --output {games} --seconds {seconds}"), engines, folder.path())
    };
    for (games, engines, told) in
        [("first", [&stubborn, "level:4"], 2000), ("second", ["level:4", &stubborn], 7000)]
    {
        assert!(play(games, "2,7", engines).status.success());
        let game = fs::read_to_string(folder.path().join(games).join("00001.sgf")).unwrap();
        assert!(game.contains(&format!("INFO timeout_turn {told}")), "{game}");
        assert!(error(&play(games, "2", engines), 1).contains("on other terms"));
    }
}

#[test]
fn a_record_has_no_path_or_argument_and_a_changed_command_is_still_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, games) = (folder.path(), "--games 2 --output games --json");
    let engine = script(folder, r#"echo "MESSAGE $0 $1 in $PWD"; echo 0,0"#);
    let [first, changed] =
        ["--key=hidden", "--key=other"].map(|key| format!("/bin/sh {} {key}", engine.display()));
    let played = summary(&run(games, [&first, "level:4"], folder));
    let game = fs::read_to_string(folder.join("games/00001.sgf")).unwrap();
    assert!(game.contains("< MESSAGE … … in …"), "{game}");
    assert!(!game.contains('/') && !game.contains("hidden"), "{game}");

    assert_eq!(summary(&run(games, [&first, "level:4"], folder)), played);
    assert!(error(&run(games, [&changed, "level:4"], folder), 1).contains("on other terms"));
}

#[test]
fn a_match_of_format_version_1_resumes_with_the_same_commands() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/match.sgf");
    fs::copy(fixture, folder.path().join("00001.sgf")).unwrap();
    script(folder.path(), "echo 0,0");
    let resume = |engine| run("--games 2 --output . --json", [engine, "level:4"], folder.path());
    assert!(error(&resume("/bin/sh ./engine.sh"), 1).contains("on other terms"));
    assert_eq!(summary(&resume("sh engine.sh"))["games"], 2);
}

#[test]
fn the_platform_game_pachi_is_never_started() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("usr/games");
    fs::create_dir_all(&games).unwrap();
    fs::write(games.join("pachi"), "").unwrap();
    for engine in ["pachi", "usr/games/pachi"] {
        let mut command = command("--game go", [engine, "level:1"], folder.path());
        assert!(error(&command.env("PATH", &games).output().unwrap(), 1).contains("platform game"));
    }
}

#[test]
fn nothing_that_an_engine_started_outlives_a_killed_host() {
    let folder = tempfile::tempdir().unwrap();
    let engine = format!(
        "/bin/sh {}",
        script(folder.path(), "sleep 600 & echo $! > part; mv part child; wait").display()
    );
    let mut host = command("", [&engine, "level:1"], folder.path()).spawn().unwrap();
    while !folder.path().join("child").exists() {
        assert!(host.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    host.kill().unwrap();
    host.wait().unwrap();
    ["pid", "child"].into_iter().for_each(|name| await_end(&folder.path().join(name)));
}

fn external(folder: &Path, on_move: &str) -> ExternalEngine {
    let program = Program::at(
        GameKind::Gomoku,
        "/bin/sh".as_ref(),
        vec![script(folder, on_move).display().to_string()],
    );
    ExternalEngine::new(
        program,
        SearchLimits { time: Duration::from_millis(50), threads: 1, ..SearchLimits::usual() },
    )
}

fn answer(external: &mut ExternalEngine, moves: &str) -> Result<Action, EngineError> {
    let mut setup = GameSetup::default();
    setup.players.white = Player::program("sh");
    let mut table = Table::new(setup);
    table.lay(&points(moves)).unwrap();
    external.answer(&table.request().unwrap(), &StopSignal::default())
}

#[test]
fn an_engine_that_crashes_floods_hangs_or_cheats_is_stopped_with_its_log() {
    type Check = fn(&Cause) -> bool;
    let cases: [(&str, Check, &str); 7] = [
        (
            "echo boom >&2; exit 3",
            |it| matches!(it, Cause::Ended(status) if status.contains('3')),
            "! boom",
        ),
        ("yes DEBUG", |it| matches!(it, Cause::Flood), "< DEBUG"),
        ("yes noise >&2", |it| matches!(it, Cause::Flood), "! noise"),
        ("cat /dev/zero", |it| matches!(it, Cause::Flood), "> DONE"),
        ("true", |it| matches!(it, Cause::Silent(5)), "< MESSAGE hello"),
        ("echo 7,7", |it| matches!(it, Cause::Illegal(point, _) if point == "h8"), "< 7,7"),
        ("echo 15,-1", |it| matches!(it, Cause::Illegal(point, _) if point == "15,-1"), "< 15,-1"),
    ];
    for (on_move, is_expected, logged) in cases {
        let folder = tempfile::tempdir().unwrap();
        let mut external = external(folder.path(), on_move);
        let EngineError { cause, log } = answer(&mut external, "h8").unwrap_err();
        assert!(
            is_expected(&cause) && log.contains(logged) && log.len() < 100_000,
            "{on_move}: {cause}"
        );
        await_end(&folder.path().join("pid"));
    }
}

#[test]
fn an_engine_is_told_one_move_or_after_an_undo_the_whole_game_and_may_chatter_or_suggest() {
    let folder = tempfile::tempdir().unwrap();
    let on_move = r"n=$((n + 1)); printf 'ERROR harmless\n\001\377 1,2\nSUGGEST %s,0\r' $n";
    let mut external = external(folder.path(), on_move);
    for (moves, reply) in [("h8", "b15"), ("h8 b15 i8", "c15"), ("h8 b15 j8", "d15")] {
        assert_eq!(answer(&mut external, moves).unwrap(), Action::Place(point(reply)));
    }
    let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
    let heard: Vec<_> =
        heard.lines().map(str::trim).filter(|line| !line.starts_with("INFO")).collect();
    let expected = "START 15|BOARD|7,7,2|DONE|PLAY 1,0|TURN 8,7|PLAY 2,0|START 15|BOARD|7,7,2|1,0,1|9,7,2|DONE|PLAY 3,0";
    assert_eq!(heard.join("|"), expected);
}

#[test]
fn an_engine_is_started_ahead_of_its_move_and_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut external = external(folder.path(), "echo 0,0");
    let mut setup = GameSetup::default();
    setup.players.black = Player::program("sh");
    let (request, signal) = (Table::new(setup).request().unwrap(), StopSignal::default());
    let heard =
        |word| fs::read_to_string(folder.path().join("heard")).unwrap().matches(word).count();

    external.prepare(&request, &signal).unwrap();
    assert_eq!((heard("START"), heard("BEGIN")), (1, 0));
    external.answer(&request, &signal).unwrap();
    assert_eq!((heard("START"), heard("BEGIN")), (1, 1));
}

#[test]
fn the_built_in_network_stands_in_for_one_that_cannot_be_loaded_and_that_is_told_once_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let (path, engine_config) = (folder.path().join("own.bin"), SharedEngineConfig::default());
    engine_config.set(EngineConfig { network: Some(path.clone()), ..EngineConfig::default() });
    let mut opponents =
        Opponents::new(0, SearchLimits { nodes: Some(2), ..SearchLimits::usual() }, engine_config);
    let mut setup = GameSetup { rules: Rules::Go(RuleSet::Chinese.into()), ..GameSetup::default() };
    setup.players.black = Player::computer(Level::STRONGEST);
    let (request, signal) = (Table::new(setup).request().unwrap(), StopSignal::default());

    let told = opponents.prepare(&request, &signal).unwrap().unwrap().to_string();
    assert!(told.contains("own.bin cannot be used: there is no such file"), "{told}");
    assert!(matches!(opponents.answer(&request, &signal), Ok(Action::Place(_))));
    assert!(opponents.prepare(&request, &signal).unwrap().is_none());
    opponents.rest();
    assert!(opponents.prepare(&request, &signal).unwrap().is_some());
    opponents.rest();
    fs::write(path, support::networks::arbitrary(15)).unwrap();
    assert!(opponents.prepare(&request, &signal).unwrap().is_none());
}

#[test]
fn a_game_during_which_the_match_was_suspended_is_not_forfeited() {
    let folder = tempfile::tempdir().unwrap();
    let suspend_once =
        "[ $n = 2 ] && mkdir once && kill -STOP $PPID && sleep 2 && kill -CONT $PPID";
    let on_move = format!("n=$((n + 1)); {suspend_once}; echo $((3 * n)),0");
    let engine = format!("/bin/sh {}", script(folder.path(), &on_move).display());
    let output = run("--games 2 --draw-after 9 --json", [&engine, "level:1"], folder.path());
    assert!(folder.path().join("once").exists());
    assert_eq!(summary(&output)["forfeits"], json!([0, 0]));
}
