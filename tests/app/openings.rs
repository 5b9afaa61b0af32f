//! Opening rules.

use tengen::app::{Command, Input};
use tengen::board::Stone;
use tengen::gomoku::opening::{Choice, Task};

use crate::player::{FRIENDS, Player};

fn task(player: &Player) -> Option<Task> {
    Some(player.app.mode().shown_opening()?.task()?.1)
}

#[test]
fn the_computer_swaps_to_the_better_side_and_undo_swaps_back() {
    let mut player = Player::with("gomoku.opening = 'swap2'");
    player.play("h8 a1 i8");
    player.await_notice("You play White.");
    player.play("g8");
    player.await_reply();
    assert!(player.stones().contains(&"g8, white".into()) && player.stones().len() == 5);
    player.run(&[Command::Undo, Command::Undo]);
    assert!(matches!(task(&player), Some(Task::Place { .. })) && player.app.mode().awaits_move());
    assert!(player.table().position().turn() == Stone::Black && player.stones().len() == 2);
}

#[test]
fn hints_and_analysis_advise_whoever_has_the_openings_task() {
    let mut player =
        Player::with(&format!("{FRIENDS}gomoku.rules = 'renju'\ngomoku.opening = 'rif'"));
    player.play("h8 h9 i9");
    player.run(&[Command::ToggleAnalysis]);
    player.await_notice("It is best to play Black.");
    player.run(&[Command::ToggleAnalysis]);
    player.send(Input::Choose(Choice::Take(Stone::White)));
    player.play("g7 i8 a1");
    assert!(matches!(task(&player), Some(Task::Pick)));

    player.run(&[Command::Hint]);
    player.await_notice("Keep the move that is weakest for Black.");
    player.run(&[Command::Hint]);
    assert_eq!(player.notice(), "Keep a1.");
}
