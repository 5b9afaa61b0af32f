//! Go against the computer.

use tengen::app::notices::Remedy;
use tengen::app::{Change, Command, wording};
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

#[test]
fn after_a_loss_the_level_falls_or_a_handicap_makes_up_for_it() {
    let mut player = go("adaptive = true\nlevel = 4");
    player.play("E5");
    player.await_reply();
    player.run(&[Command::Resign, Command::BlackResigns]);
    player.await_notice("level 3 · Casual\nFor a closer game at level 4, take 2 stones.");
    assert!(matches!(player.hint().remedy, Some(Remedy::Rebalance)));
    player.run(&[Command::Rebalance]);
    player.await_reply();
    assert!(
        wording::setup(player.app.mode().setup()) == "Chinese · Handicap 2 · Komi 0.5 · 9×9"
            && player.level() == "4 · Club"
    );
}
