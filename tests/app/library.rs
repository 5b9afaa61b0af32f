//! What the library keeps, and what comes back from it.

use std::fs;

use tengen::app::dialog::library::LibraryInput;
use tengen::app::study::StudyInput;
use tengen::app::{Command, DialogInput, wording};
use tengen::board::Stone;
use tengen::store::OpenMode;

use crate::player::{FRIENDS, Player};

fn open_first(player: &mut Player, mode: OpenMode) {
    let entry = player.library().unwrap().entries()[0].clone();
    player.send(DialogInput::Library(LibraryInput::Open(entry, mode)));
}

#[test]
fn edits_on_the_board_outlive_their_deleted_copy_and_a_restart() {
    let mut player = Player::opening("(;GM[4])");
    player.send(StudyInput::Comment("precious".into()));
    player.start_new_game();
    player.run(&[Command::BringBack]);
    player.relaunch();
    assert_eq!(player.app.status(), "game.sgf (edited) · Move 0");
    player.open_library();
    let entry = player.library().unwrap().entries()[0].clone();
    player.send(DialogInput::Library(LibraryInput::Delete(entry)));
    player.wait_until(|player| player.library().unwrap().entries().is_empty());
    player.run(&[Command::CloseOverlay]);
    player.start_new_game();
    player.quit();
    assert!(matches!(&player.kept_games()[..], [game] if game.contains("precious")));
}

#[test]
fn a_resumed_game_leaves_no_earlier_state_to_bring_back() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 a1");
    player.start_new_game();
    player.open_library();
    open_first(&mut player, OpenMode::Resume);
    player.wait_until(|player| player.stones().len() == 2);
    player.play("i8 a2 j8 a3 k8 a4 l8");
    player.send(Command::BringBack);
    assert_eq!(player.stones().len(), 9);
    player.quit();
    assert!(matches!(&player.kept_games()[..], [game] if game.contains("RE[B+]")));
}

#[test]
fn the_game_on_the_board_opens_as_another_program_has_changed_it() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.open_library();
    let path = fs::read_dir(player.path("games")).unwrap().next().unwrap().unwrap().path();
    fs::write(&path, player.kept_games()[0].replace("SZ[15]", "SZ[15]PB[Ann]")).unwrap();
    open_first(&mut player, OpenMode::Resume);
    player.wait_until(|it| wording::player(it.app.mode().setup(), Stone::Black) == "Ann");
}
