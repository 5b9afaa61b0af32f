//! Warnings, and problems from a file.

use tengen::app::notices::Remedy;
use tengen::app::{Change, Command};

use crate::player::{FRIENDS, Player};

fn await_outcome(player: &mut Player) -> String {
    let outcome = |it: &Player| it.app.mode().drill().unwrap().outcome();
    player.wait_until(|it| !outcome(it).is_empty());
    outcome(player)
}

#[test]
fn warnings_are_given_only_if_wanted() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 a1 i8 a3 j8");
    assert_eq!(player.notice(), "");
    player.change_setting(Change::Warnings(true));
    player.play("a5");
    assert_eq!(player.notice(), "");
    player.play("c3");
    assert!(player.notice().starts_with("This open three"));

    let mut player =
        Player::with("game = 'go'\ncoach.warnings = true\n[go]\nsize = 9\nopponent = 'friend'");
    player.play("A2 A1 E5");
    assert!(player.notice().starts_with("Atari") && player.flagged().len() == 1);
}

#[test]
fn a_file_of_problems_is_offered_for_solving() {
    let mut player =
        Player::opening("(;SZ[9]AW[aa](;B[ab];W[cc];B[ba]C[RIGHT])(;B[ii]))(;SZ[9]AW[ee];B[ed])");
    player.await_notice("Problems in this file: 2");
    assert!(matches!(player.hint().remedy, Some(Remedy::SolveFile)));
    player.run(&[Command::SolveFile]);
    player.wait_until(|it| it.app.status() == "Problems");
    player.play("A8");
    player.wait_until(|it| it.stones().len() == 3 && it.app.mode().awaits_move());
    player.play("B9");
    assert_eq!(await_outcome(&mut player), "Correct");
    player.run(&[Command::Next]);
    assert_eq!(player.stones(), ["E5, white"]);
}
