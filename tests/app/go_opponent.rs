//! Go against the computer.

use tengen::app::{Change, Command};
use tengen::store::settings::OpponentChoice;

use crate::player::Player;

fn go(more: &str) -> Player {
    Player::with(&format!("game = 'go'\n[go]\nsize = 9\n{more}"))
}

#[test]
fn the_computer_places_a_free_handicap() {
    let mut player = go("colour = 'white'\nhandicap = 3\nfree_handicap = true");
    player.wait_until(|it| it.app.status() == "Your move");
    assert_eq!(player.stones(), ["C7, black", "G7, black", "C3, black"]);
}

#[test]
fn a_finished_game_scores_itself_and_one_click_accepts() {
    let mut player =
        Player::opening("(;SZ[7]RU[Chinese]KM[0.5]AB[da:dg][fb]AW[ca:cg][bb][bf];W[ff];B[ee];W[])");
    player.run(&[Command::LastMove]);
    player.run(&[Command::PlayOn]);
    player.send(Change::Opponent(OpponentChoice::Computer));
    player.run(&[Command::Confirm]);
    player.run(&[Command::Pass]);
    player.await_reply();
    player.wait_until(|it| {
        it.app.status() == "Check the dead stones" || it.app.status() == "Your move"
    });
    if player.app.status() == "Your move" {
        player.run(&[Command::StartCount]);
    }
    player.await_proposal();
    assert!(player.has_point("F2, white, dead"));
    player.run(&[Command::AcceptCount]);
    assert_eq!(player.app.status(), "You win");
}
