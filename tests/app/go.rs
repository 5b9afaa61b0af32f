//! The rules of Go, its overtime and its count.

use std::time::Duration;

use tengen::app::{Command, Sound, wording};
use tengen::board::Stone;

use crate::player::Player;

fn go(more: &str) -> Player {
    Player::with(&format!("game = 'go'\n[go]\nopponent = 'friend'\n{more}"))
}

fn whites_overtime(player: &Player) -> String {
    wording::overtime(player.table().setup().time, player.table().clock(Stone::White))
}

#[test]
fn a_suicide_shows_the_stones_that_would_die() {
    let mut player = go("size = 9");
    player.play("A1 B1 J9 B2 J8 A3 A2");
    assert!(player.notice().starts_with("Suicide"));
    assert_eq!(player.flagged(), ["A2, empty", "A1, black"]);
}

#[test]
fn byo_yomi_warns_in_the_last_seconds_and_then_loses() {
    let mut player = go("time = 'byo-yomi'\nminutes = 1\nperiods = 2");
    player.play("Q16");
    assert!(whites_overtime(&player) == "+ 2 × 0:30");
    player.pass_time(Duration::from_secs(60));
    assert_eq!(player.announcement(), "White is in overtime: 2 periods");
    player.take_sounds();
    for _ in 0..30 {
        player.pass_time(Duration::from_secs(1));
    }
    let expected = [&[Sound::Attention][..], &[Sound::Tick; 5], &[Sound::Attention]].concat();
    assert!(whites_overtime(&player) == "Last period" && player.take_sounds() == expected);
    player.pass_time(Duration::from_secs(30));
    assert!(player.reason() == "White ran out of time");
}

#[test]
fn the_estimate_of_a_finished_game_is_its_count() {
    let mut player = Player::opening("(;SZ[7]RU[Chinese]KM[0.5]AB[da:dg][fd]AW[ea:eg];B[];W[])");
    player.run(&[Command::LastMove]);
    player.run(&[Command::ToggleEstimate]);
    player.wait_until(|it| {
        it.app
            .coach()
            .estimate()
            .map(wording::estimate)
            .is_some_and(|it| it.contains("Estimate: Black leads by 6.5"))
    });
}
