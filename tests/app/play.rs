//! How a game of Gomoku ends.

use tengen::app::Command;

use crate::player::{FRIENDS, Player};

#[test]
fn the_computer_beats_a_player_who_ignores_it() {
    let mut player = Player::with("");
    for name in "a1 a15 o1 o15 c1 c15 m1 m15 e1 e15 k1 k15 a5 o5 a11 o11".split(' ') {
        if player.app.status() == "Your move" && player.has_point(&format!("{name}, empty")) {
            player.play(name);
            player.await_reply();
        }
    }
    assert_eq!(player.app.status(), "Tengen wins");
    player.run(&[Command::Undo]);
    assert_eq!(player.app.status(), "Your move");
}

#[test]
fn in_a_tournament_it_is_unmarked_and_loses() {
    let mut player =
        Player::with(&format!("{FRIENDS}gomoku.rules = 'renju'\ngomoku.tournament = true"));
    player.play("f8 a1 g8 a3 h9 a5 h10 a7");
    assert!(player.has_point("h8, empty"));
    player.play("h8");
    assert!(
        player.app.status() == "White wins" && player.reason() == "Black played a forbidden point"
    );
}

#[test]
fn the_computer_declines_an_early_draw_and_takes_a_resignation() {
    let mut player = Player::with("");
    player.run(&[Command::OfferDraw]);
    player.await_notice("declined");
    player.run(&[Command::Resign, Command::CloseOverlay]);
    assert_eq!(player.app.status(), "Your move");
    player.run(&[Command::Resign, Command::BlackResigns]);
    assert_eq!(player.app.status(), "Tengen wins");
}
