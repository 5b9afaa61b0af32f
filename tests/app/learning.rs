//! Lessons and puzzles.

use tengen::app::learn::Selection;
use tengen::app::{Command, DialogInput};
use tengen::coach::puzzle::{Shelf, Stage};

use crate::player::Player;

#[test]
fn text_from_another_thread_is_in_the_players_language() {
    let mut player = Player::with("language = 'zh-CN'");
    player.run(&[Command::Lesson]);
    player.play("j10");
    player.wait_until(|it| it.app.mode().drill().unwrap().attempt().stage() == Stage::Solved);
    assert_eq!(player.app.mode().drill().unwrap().attempt().remark(), "五子连珠，你赢了。");
}

#[test]
fn a_position_with_only_its_passes_is_no_problem() {
    let mut player = Player::with("");
    player.open("(;SZ[7]AB[da:dg]AW[ea:eg];B[];W[])");
    player.run(&[Command::SolveFile]);
    player.await_notice("no problem");
    assert!(player.app.mode().drill().is_none());
}

#[test]
fn a_puzzle_whose_moves_were_shown_stays_unsolved() {
    let mut player = Player::with("");
    player.run(&[Command::Learn]);
    player.send(DialogInput::ChoosePuzzles(Selection::Stock(Shelf::Capture, 1)));
    let stage = |it: &Player| it.app.mode().drill().unwrap().attempt().stage();
    while stage(&player) == Stage::Open {
        player.run(&[Command::Hint]);
        player.wait_until(|it| it.hint().remedy.is_some());
        player.run(&[Command::Hint]);
        player.play(&player.app.mode().shown().name(player.hint().advice.point.unwrap()));
        player.wait_until(|it| stage(it) != Stage::Judging);
    }
    assert!(stage(&player) == Stage::Solved && player.app.progress().solved.is_empty());
}
