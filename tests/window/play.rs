use std::time::Duration;

use slint::Model;
use slint::platform::Key;
use tengen::app::Sound;

use crate::driver::{Driver, FRIENDS};

fn renju(more: &str) -> Driver {
    Driver::with(&format!("{FRIENDS}gomoku.rules = 'renju'\n{more}"))
}

#[test]
fn the_first_launch_is_ready_for_a_move_from_the_keyboard() {
    let player = Driver::with("");
    assert!(player.shows("Freestyle · 15×15") && player.shows("Level 3 · Casual"));
    assert_eq!(player.status(), "Your move");
    player.press(Key::Return);
    assert_eq!(
        (player.stones(), player.announcement()),
        (vec!["h8, black".into()], "Black plays h8.".into())
    );
    player.await_reply();
    assert!(player.announcement().starts_with("White plays"));
    assert_eq!((player.stones().len(), player.status()), (2, "Your move".into()));
}

#[test]
fn the_cursor_stops_at_the_edges_and_names_its_point() {
    let player = Driver::with(FRIENDS);
    for key in [Key::LeftArrow, Key::UpArrow].repeat(9) {
        player.press(key);
    }
    assert_eq!(player.announcement(), "a15, empty");
    player.press(Key::Space);
    assert_eq!(player.stones(), ["a15, black"]);
}

#[test]
fn two_friends_play_to_the_end_replay_and_start_a_rematch() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    assert_eq!(player.status(), "Black wins");
    assert_eq!(player.take_sounds().last(), Some(&Sound::Win));
    assert_eq!(player.board().get_winners().row_count(), 5);
    assert_eq!(player.board().get_numbers().iter().map(|spot| spot.number).sum::<i32>(), 45);

    player.press(Key::Home);
    player.click("Next move > Next move");
    assert_eq!(player.stones(), ["h8, black", "a1, white"]);
    player.press(Key::PageDown);
    assert_eq!(player.status(), "Move 3");
    player.click("Back to the result > Rematch");
    assert_eq!((player.stones().len(), player.status()), (0, "Black to move".into()));
    player.quit();
    assert!(matches!(&player.kept_games()[..], [game] if game.contains("RE[B+]")));
}

#[test]
fn undo_interrupts_the_computer_and_move_now_hurries_it() {
    let mut player = Driver::unlaunched("");
    player.pace = Duration::from_secs(3600);
    player.launch(None);
    player.control("z");
    assert_eq!(player.notice(), "Nothing to undo");

    player.play("h8");
    assert_eq!(player.status(), "Thinking…");
    player.control("z");
    assert_eq!((player.stones().len(), player.status()), (0, "Your move".into()));

    player.control("y");
    player.pass_time(Duration::from_secs(1));
    player.play("a1");
    assert_eq!(player.notice(), "It is not your turn");
    player.click("Move now");
    player.await_reply();
    assert_eq!((player.stones().len(), player.notice()), (2, String::new()));
}

#[test]
fn a_forbidden_point_is_marked_and_explained() {
    let player = renju("");
    player.play("f8 i7 g8 j6 h9 k5 h10 a1 m3 l4");
    assert!(player.shows("h8, forbidden") && player.shows("The only block is forbidden"));
    player.play("h8");
    assert_eq!(player.notice(), "Forbidden for Black: double three");
    assert_eq!((player.board().get_bands().row_count(), player.stones().len()), (2, 10));
}

#[test]
fn passes_offers_and_resignation_end_a_game() {
    let player = renju("");
    player.play("h8");
    player.press("p");
    assert_eq!(player.notice(), "White passes.");
    player.press("p");
    assert!(player.shows("Both players passed"));

    player.click("Rematch > Draw… > Decline > Game > Offer a draw > Accept");
    assert!(player.status() == "Draw" && player.shows("By agreement"));

    player.click("Rematch > Resign > Close");
    assert_eq!(player.status(), "Black to move");
    player.click("Resign > White resigns");
    assert_eq!(player.status(), "Black wins");
}

#[test]
fn new_game_sums_up_the_details_and_remembers_them_and_being_open() {
    let mut player = Driver::with("window.height = 1000\nplayers.name = 'P[1]\\'");
    player.control("n");
    assert!(!player.shows("Renju"));
    player.click("1 > 9×9 > Rules, colour and time > Alternate > Caro");
    player.press(Key::Return);
    player.await_reply();
    assert!(
        player.shows("Caro · 9×9") && player.shows("P[1]\\") && player.shows("Level 1 · Playful")
    );
    assert_eq!(player.stones().len(), 1, "the computer has Black this time");

    player.launch(None);
    player.control("n");
    assert!(player.shows("Renju"));
    player.press(Key::Return);
    assert!(player.shows("Caro · 9×9") && player.shows("P[1]\\"));
    assert_eq!((player.stones().len(), player.status()), (0, "Your move".into()));
}

#[test]
fn nothing_reaches_the_game_behind_a_dialog() {
    let player = Driver::with(FRIENDS);
    player.play("h8");
    player.control(",");
    player.control("z");
    player.find("a1, empty").invoke_accessible_default_action();
    for _ in 0..30 {
        player.press(Key::Tab);
        player.press(Key::DownArrow);
    }
    assert_eq!((player.stones().len(), player.announcement()), (1, "Black plays h8.".into()));
    player.press(Key::Escape);
    player.press(Key::DownArrow);
    player.press(Key::Return);
    assert_eq!(player.stones(), ["h8, black", "h7, white"]);
}

#[test]
fn the_board_gets_the_keys_back_from_a_button_that_vanishes() {
    let player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    [Key::Tab, Key::Tab, Key::Return].into_iter().for_each(|key| player.press(key));
    assert_eq!(player.status(), "Black to move");
    player.press(Key::Return);
    assert_eq!(player.stones(), ["h8, black"]);
}
