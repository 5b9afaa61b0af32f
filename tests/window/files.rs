use std::fs;

use slint::platform::{Key, WindowEvent};

use crate::driver::{Driver, FRIENDS};

pub fn choose(player: &Driver, name: &str) {
    player.fill("File name or path", player.path(name).to_str().unwrap());
    player.press(Key::Return);
}

#[test]
fn a_saved_game_opens_again_and_the_one_it_replaces_is_kept() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8");
    player.control("s");
    choose(&player, "mine");
    player.await_notice("Saved as mine.sgf");
    player.play("i9");
    player.control("s");
    player.await_notice("Saved as mine.sgf");
    player.play("j10");

    player.control("o");
    choose(&player, "mine.sgf");
    player.await_notice("was kept");
    assert_eq!(player.stones(), ["i9, white", "h8, black"]);
    player.control("n");
    player.press(Key::Return);
    player.quit();
    assert_eq!(player.kept_games().iter().filter(|game| game.contains("B[jf]")).count(), 1);
}

#[test]
fn the_mouse_may_be_beyond_the_edge_of_a_board_that_has_just_been_read() {
    let player = Driver::with(FRIENDS);
    let corners = ["o1", "n1"].map(|name| player.position_of(name));
    fs::write(player.path("small.sgf"), "(;GM[1]SZ[5];B[cc])").unwrap();
    player.control("o");
    choose(&player, "small.sgf");
    for position in corners.into_iter().cycle().take_while(|_| player.stones().is_empty()) {
        player.send(WindowEvent::PointerMoved { position });
    }
    assert_eq!(player.stones(), ["C3, black"]);
}

#[test]
fn a_game_goes_through_the_clipboard_as_sgf_and_as_moves() {
    let player = Driver::opening("(;GM[4]PB[Ann];B[hh](;W[ii])(;W[aa]))");
    player.control("v");
    player.await_notice("Cannot paste the clipboard: it is empty");
    player.control("c");
    player.control("v");
    player.wait_until(|player| player.status() == "Move 2");
    assert!(player.shows("Ann"));

    player.click("2 · White a15 > File > Copy as moves > File > Paste a game");
    player.wait_until(|player| !player.shows("Ann"));
    assert_eq!(player.stones(), ["a15, white", "h8, black"]);
}

#[test]
fn recent_files_outlive_a_restart_and_drop_one_that_has_gone() {
    let mut player = Driver::opening("(;GM[4];B[hh])");
    player.click("New game > Start");
    player.launch(None);
    player.click("File > Open recent > game.sgf");
    player.wait_until(|player| player.stones() == ["h8, black"]);

    fs::remove_file(player.path("game.sgf")).unwrap();
    player.click("File > Open recent > game.sgf");
    player.await_notice("Cannot open game.sgf");
    player.quit();
    assert_eq!(fs::read_to_string(player.path("recent.txt")).unwrap(), "");
}

#[test]
fn a_game_that_cannot_be_saved_has_a_lasting_sign_and_quit_asks() {
    let player = Driver::with(FRIENDS);
    fs::create_dir(player.path("current.sgf")).unwrap();
    player.play("h8");
    player.wait_until(|it| it.shows("Not saved: it is a folder"));
    player.click("Dismiss");
    player.send(WindowEvent::CloseRequested);
    player.wait_until(|it| it.shows("Quit without saving?") && it.shows("Quit anyway"));
    player.click("Save as…");
    assert!(player.shows("Save the game") && player.shows("Not saved: it is a folder"));

    fs::remove_dir(player.path("current.sgf")).unwrap();
    player.wait_until(|it| !it.shows("Not saved: it is a folder"));
    assert!(fs::read_to_string(player.path("current.sgf")).unwrap().contains("B[hh]"));
}

#[test]
fn a_guessed_encoding_is_announced_and_corrected_from_a_preview() {
    let mut player = Driver::unlaunched("");
    let (text, ..) = encoding_rs::BIG5.encode("(;SZ[9]PB[王元]PW[Ann];B[ee])");
    fs::write(player.path("game.sgf"), text).unwrap();
    player.launch(Some(player.path("game.sgf")));
    player.await_notice("guess");
    player.click("Choose the encoding…");
    let row = "Traditional Chinese (Big5) · 王元 – Ann";
    player.wait_until(|it| it.shows(row));
    player.click(row);
    player.wait_until(|it| it.shows("王元") && it.notice().is_empty());
    player.control("s");
    player.await_notice("Saved as game.sgf");
    assert!(fs::read_to_string(player.path("game.sgf")).unwrap().contains("PB[王元]"));
}

#[test]
fn in_touch_mode_enter_saves_under_the_proposed_name() {
    let player = Driver::with(&format!("{FRIENDS}touch.mode = 'on'"));
    player.tap("h8 > h8");
    player.control("s");
    choose(&player, "first.sgf");
    player.await_notice("Saved as first.sgf");

    // The chooser now starts in the test's own folder.
    fs::remove_file(player.path("first.sgf")).unwrap();
    player.holding(Key::Shift, || player.control("S"));
    player.press(Key::Return);
    player.wait_until(|it| it.path("first.sgf").exists());
}
