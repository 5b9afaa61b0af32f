//! Other people's engines.
#![cfg(target_os = "linux")]

use std::fs;

use slint::ComponentHandle;
use tengen::window::ui::EngineAdapter;
use tengen::window::ui::SettingsAdapter;

use crate::driver::Driver;
use crate::support::engines::{await_end, script};

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-tengen");

#[test]
fn an_engine_is_added_tested_played_and_removed() {
    let mut player = Driver::with("");
    player.click("Settings > Engines > Add an engine… > Save");
    assert!(player.shows("Give the path of the engine’s program."));
    player.fill("Program", "/no/such; rm");
    player.click("Test");
    player.wait_until(|it| {
        it.shows("It does not work: it could not be started: there is no such file or folder.")
    });
    player.fill("Program", BRAIN);
    player.fill("Arguments", "--level '2'");
    player.fill("Name", "Twin");
    player.click("Test");
    player.wait_until(|it| it.shows("It works: it answered a move."));
    player.click("Save > Close > New game > Engine > Start");
    player.play("h8");
    player.await_reply();

    player.launch(None);
    player.play("a1");
    player.await_reply();
    assert!(player.shows("Twin") && player.stones().len() == 4);
    player.control("e");
    player.control("g");
    player.click("Start");
    assert!(player.shows("Twin") && player.status() == "Your move");
    player.click("Settings > Engines");
    player.window().global::<SettingsAdapter>().invoke_edit_engine(0);
    player.click("Remove > Close");
    player.play("o1");
    player.await_notice("Twin cannot play: it is not among the engines in Settings.");
}

#[test]
fn an_engine_that_crashes_pauses_the_game_and_one_that_runs_ends_with_the_app() {
    let folder = tempfile::tempdir().unwrap();
    let engine = script(
        folder.path(),
        "[ -f mended ] || { echo out of cheese >&2; exit 1; }; echo 0,0; sleep 600",
    );
    let mut player = Driver::with(&format!(
        "gomoku.opponent = 'engine'\n[[engines]]\npath = '/bin/sh'\narguments = [{engine:?}]"
    ));
    player.play("h8");
    player
        .await_notice("sh cannot play: it ended unexpectedly (exit status: 1). The game is paused");
    player.click("Show its log");
    let log = player.window().global::<EngineAdapter>().get_log();
    assert!(player.shows("The engine’s log") && log.ends_with("! out of cheese"));

    fs::write(folder.path().join("mended"), "").unwrap();
    player.click("Close > Resume");
    player.await_reply();
    assert_eq!(
        (player.stones(), player.notice()),
        (vec!["a15, white".into(), "h8, black".into()], String::new())
    );
    player.quit();
    await_end(&folder.path().join("pid"));
}

#[test]
fn two_engines_are_watched_to_the_end_and_take_no_help() {
    // The engine waits for a file, or the game could be over before the click.
    let folder = tempfile::tempdir().unwrap();
    let (script, go) = (folder.path().join("twin.sh"), folder.path().join("go"));
    let text = format!("until [ -e {go:?} ]; do sleep 0.05; done; exec {BRAIN:?} --level 8");
    fs::write(&script, text).unwrap();
    let player = Driver::with(&format!(
        "gomoku.level = 1\n[[engines]]\npath = '/bin/sh'\nname = 'Twin'\narguments = {script:?}"
    ));
    player.click("New game > Watch > Twin > Start");
    player.wait_until(|it| {
        it.play("a1");
        it.notice() == "Two engines are playing this game"
    });
    fs::write(go, "").unwrap();
    player.wait_until(|it| it.status() == "Twin wins");
    player.wait_until(|it| it.kept_games().iter().any(|game| game.contains("PW[Twin]TGENGINEW[]")));
}
