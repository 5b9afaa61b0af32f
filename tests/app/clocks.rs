//! Time running out, and time that does not count.

use std::time::Duration;

use tengen::app::wording;
use tengen::board::Stone;

use crate::player::{FRIENDS, Player};

const HOUR: Duration = Duration::from_secs(3600);

/// White's minute has just begun.
fn one_minute() -> Player {
    let mut player =
        Player::with(&format!("{FRIENDS}gomoku.time = 'sudden-death'\ngomoku.minutes = 1"));
    player.pass_time(HOUR);
    player.play("h8");
    player
}

fn whites_time(player: &Player) -> String {
    wording::time(player.table().clock(Stone::White).face())
}

#[test]
fn running_out_loses() {
    let mut player = one_minute();
    player.pass_time(Duration::from_secs(52));
    assert!(whites_time(&player) == "0:08" && player.announcement() == "White is low on time.");
    player.pass_time(Duration::from_secs(8));
    assert!(player.app.status() == "Black wins" && player.reason() == "White ran out of time");
}

#[test]
fn a_suspended_program_wakes_to_a_paused_game_with_its_time() {
    let mut player = one_minute();
    player.pass_time(Duration::from_secs(10));
    player.suspend(HOUR);
    assert!(player.app.status() == "Paused" && whites_time(&player) == "0:50");
}
