//! What becomes of a record that was edited, or only looked at.

use std::fs;

use tengen::app::study::{StudyInput, Tool};
use tengen::app::{Change, Command, Input};
use tengen::board::Stone;
use tengen::store::settings::OpponentChoice;

use crate::player::Player;

const GAME: &str = "(;GM[4]PB[Ann]XX[mine];B[hh]C[centre](;W[ii];B[jj]TR[ii])(;W[gg]))";

#[test]
fn unsaved_edits_outlive_a_restart_and_go_to_the_library_when_replaced() {
    let mut player = Player::opening(GAME);
    player.run(&[Command::FirstMove]);
    player.play("a15");
    player.relaunch();
    assert_eq!(player.app.status(), "game.sgf (edited) · Move 1");
    assert_eq!(player.stones(), ["a15, black"]);

    player.start_new_game();
    assert_eq!(player.notice(), "Your unsaved changes to game.sgf were kept in the library.");
    player.quit();
    assert!(
        matches!(&player.kept_games()[..], [game] if game.contains("B[aa]") && !game.contains("TGFILE"))
    );
    assert_eq!(fs::read_to_string(player.path("game.sgf")).unwrap(), GAME);
}

#[test]
fn a_file_that_was_only_looked_at_stays_out_of_the_library() {
    let mut player = Player::opening(GAME);
    player.play("a1");
    player.run(&[Command::Undo]);
    player.relaunch();
    player.start_new_game();
    player.quit();
    assert_eq!(player.kept_games(), [""; 0]);
}

#[test]
fn stones_set_up_before_a_game_has_begun_are_its_main_line_in_every_file() {
    for is_played_on in [false, true] {
        let mut player = Player::opening(GAME);
        if is_played_on {
            player.run(&[Command::PlayOn]);
            player.send(Change::Opponent(OpponentChoice::Friend));
            player.run(&[Command::Confirm]);
        } else {
            player.start_new_game();
        }
        player.run(&[Command::ToggleTools]);
        player.send(StudyInput::ChooseTool(Tool::Stone(Stone::Black)));
        player.play("a15 b15");
        let stones = player.stones();
        player.run(&[Command::Save]);
        player.choose_file(player.path("set-up.sgf"));
        player.await_notice("Saved");
        player.start_new_game();

        player.relaunch();
        player.send(Input::Open(player.path("set-up.sgf"), None));
        player.wait_until(|it| it.app.status().starts_with("set-up.sgf"));
        assert_eq!(player.stones(), stones);
        assert!(matches!(&player.kept_games()[..], [game] if game.contains("AB[aa][ba]")));
    }
}
