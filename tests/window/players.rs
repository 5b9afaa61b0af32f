use tengen::window::ui::Overlay;

use crate::driver::{Driver, FRIENDS};

#[test]
fn a_player_is_added_from_home_and_one_tap_switches_back() {
    let player = Driver::with("touch.mode = 'on'");
    player.tap("Home > Add a player");
    player.fill("Name", "Ann");
    player.press(slint::platform::Key::Return);
    assert!(player.overlay() == Overlay::Home && player.shows("Play as You"));
    player.tap("Play as You");
    assert!(player.overlay() == Overlay::Home && player.shows("Play as Ann"));
}

#[test]
fn two_friends_get_ratings_and_a_head_to_head_score() {
    let player = Driver::with(&format!("{FRIENDS}players.name = 'Ann'"));
    player.click("New game > Guest > Add a player");
    player.fill("Name", "Bo");
    player.click("Add > Start");
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    assert!(player.shows("Ann · Provisional") && player.shows("Bo · Provisional"));

    player.click("Players > Standings > Bo");
    assert!(player.shows("By opponent") && player.shows("Ann") && player.shows("0 won, 1 lost"));
    player.click("Edit… > Remove");
    assert!(player.shows("Bo was removed"));
    player.click("Undo the change > Standings");
    assert!(player.shows("Bo"));
}

#[test]
fn a_game_says_that_it_is_unrated_from_the_hint_on() {
    let player = Driver::with("");
    player.play("h8");
    player.await_reply();
    assert!(!player.shows("Unrated"));
    player.click("Hint");
    assert!(player.shows("Unrated"));
}
