//! A home folder that release 0.1.0 wrote, with every kind of file in version 1 of its format.

use std::fs;
use std::path::Path;

use slint::{ComponentHandle, Model};
use tengen::window::ui::{LibraryAdapter, SettingsAdapter};

use crate::driver::Driver;
use crate::support::project_files;

const HOME: &str = "tests/fixtures/v1/home";

#[test]
fn a_version_1_home_opens_whole_and_loses_nothing() {
    let mut player = Driver::unlaunched("");
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join(HOME);
    fs::create_dir(player.path("games")).unwrap();
    let files = ["toml", "sgf", "json", "jsonl", "txt", "png"].map(|it| project_files(HOME, it));
    for file in files.concat() {
        fs::copy(&file, player.path("").join(file.strip_prefix(&fixture).unwrap())).unwrap();
    }
    let games = player.kept_games();

    player.launch(None);
    assert_eq!((player.notice(), player.status()), (String::new(), "Reconnecting…".into()));
    assert!(player.stones().len() == 3 && player.shows("美玲") && player.shows("5:00"));
    assert!(player.window().global::<SettingsAdapter>().get_shows_picture());
    assert!(
        player.app().recent().paths().iter().any(|it| it.ends_with("lesson.sgf")) || cfg!(windows)
    );

    player.click("Leave > Yes, leave");
    player.control("l");
    player.wait_until(|it| it.shows("In the library: 4"));
    let rows = player.window().global::<LibraryAdapter>().get_rows();
    let mut results: Vec<_> = rows.iter().map(|row| row.result).collect();
    results.sort();
    let expected =
        ["No result", "Tengen wins · Five in a row", "Unfinished", "White wins · By 1.5 points"];
    assert_eq!(results, expected);
    player.click("Players");
    assert!(player.shows("Level 2") && player.shows("0 won, 1 lost"));
    player.click("Learn");
    assert!(player.shows("The next is due on 2026-12-30"));

    player.click("Close > New game > Start");
    player.quit();
    let kept = player.kept_games();
    assert!(kept.len() == 5 && games.iter().all(|game| kept.contains(game)));
    assert!(fs::read_to_string(player.path("settings.toml")).unwrap().starts_with("# My own note"));
}
