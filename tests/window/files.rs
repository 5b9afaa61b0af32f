use std::fs;

use slint::platform::Key;

use crate::driver::{Driver, FRIENDS};

fn choose(player: &Driver, name: &str) {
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
fn a_bad_file_leaves_the_game_untouched() {
    let player = Driver::with(FRIENDS);
    player.play("h8");
    fs::write(player.path("wide.sgf"), "(;GM[4]SZ[40])").unwrap();
    player.control("o");
    choose(&player, "wide.sgf");
    player.await_notice("Cannot open wide.sgf: its board size is 40");
    assert_eq!(player.stones(), ["h8, black"]);
}

#[test]
fn saving_never_replaces_a_collection_or_another_file_unasked() {
    let mut player = Driver::unlaunched("");
    let collection = "(;GM[4]XX[mine];B[hh])(;GM[4];B[aa])";
    fs::write(player.path("two.sgf"), collection).unwrap();
    player.launch(Some(player.path("two.sgf")));
    player.await_notice("2 games");

    player.control("s");
    choose(&player, "two.sgf");
    assert!(player.shows("two.sgf exists. Save again to replace it."));
    choose(&player, "one.sgf");
    player.await_notice("Saved");
    assert_eq!(fs::read_to_string(player.path("two.sgf")).unwrap(), collection);
    assert!(fs::read_to_string(player.path("one.sgf")).unwrap().contains("XX[mine]"));
}

#[test]
fn a_game_finished_twice_is_one_file() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.control("z");
    player.launch(None);
    player.play("o15 a5");
    player.quit();
    assert!(
        matches!(&player.kept_games()[..], [game] if game.contains("RE[W+]") && game.contains("B[lh]"))
    );
}

#[test]
fn a_disk_that_takes_nothing_gives_one_message_and_play_goes_on() {
    let player = Driver::with(FRIENDS);
    fs::create_dir(player.path("current.sgf")).unwrap();
    player.play("h8");
    player.await_notice("Cannot save current.sgf");
    player.click("Dismiss");
    player.play("i9 j10");
    player.control("s");
    choose(&player, "elsewhere.sgf");
    player.await_notice("Saved");
    player.click("Dismiss");
    assert_eq!((player.stones().len(), player.notice()), (3, String::new()));
}

#[test]
fn stepping_back_through_a_finished_game_leaves_its_copy_the_result() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.click("Undo > Undo > New game > Start");
    player.quit();
    assert!(matches!(&player.kept_games()[..], [game] if game.contains("RE[B+]")));
}

#[test]
fn opening_the_game_that_is_on_the_board_keeps_no_copy() {
    let mut player = Driver::unlaunched("");
    fs::write(player.path("one.sgf"), "(;GM[4];B[hh])(;)").unwrap();
    for _ in 0..2 {
        player.launch(Some(player.path("one.sgf")));
        player.await_notice("2 games");
    }
    player.quit();
    assert_eq!(player.kept_games(), [""; 0]);
}

#[test]
fn saving_adds_the_extension_and_creates_no_folder() {
    let player = Driver::with("");
    for (name, notice) in
        [("typo/game", "Cannot save game.sgf"), ("game.v2", "Saved as game.v2.sgf")]
    {
        player.control("s");
        choose(&player, name);
        player.await_notice(notice);
    }
    player.click("Dismiss");
    assert!(player.notice().is_empty() && !player.path("typo").exists());
}

#[test]
fn another_format_opens_and_is_not_saved_over() {
    let mut player = Driver::unlaunched("");
    fs::write(player.path("moves.txt"), "h8 i9").unwrap();
    player.launch(Some(player.path("moves.txt")));
    player.wait_until(|player| player.stones().len() == 2);
    player.control("s");
    assert!(player.shows("Save the game"));
}
