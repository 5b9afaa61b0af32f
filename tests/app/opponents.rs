//! The level that follows the player.

use std::fs;
use std::time::Duration;

use tengen::app::{Change, Command};

use crate::player::Player;

#[test]
fn the_adaptive_level_falls_after_a_loss_and_rises_after_a_win_without_undo() {
    let mut player = Player::with("gomoku.level = 4");
    player.change_setting(Change::Adaptive(true));
    player.play("h8");
    player.await_reply();
    player.run(&[Command::Resign, Command::BlackResigns]);
    assert_eq!(player.notice(), "The next game is at level 3 · Casual");
    player.run(&[Command::Undo, Command::Redo, Command::Rematch]);
    assert_eq!(player.level(), "3 · Casual");

    for (undos, next) in [("TGUNDO[1]", "3 · Casual"), ("", "4 · Club")] {
        player.quit();
        let won = format!("(;GM[4]TGV[1]TGLEVELW[3]{undos}AB[aa][ba][ca][da]AW[cc][ee][gg][ii])");
        fs::write(player.path("current.sgf"), won).unwrap();
        player.relaunch();
        player.play("e15");
        player.pass_time(Duration::from_secs(10));
        player.run(&[Command::Rematch]);
        assert_eq!(player.level(), next);
    }
}
