//! Settings taking effect.

use tengen::app::preferences::SettingsInput;
use tengen::app::{Command, wording};
use tengen::game::Level;
use tengen::store::settings::UndoLimit;

use crate::player::Player;

#[test]
fn the_computers_opening_move_alone_is_no_game_to_bring_back() {
    let mut player = Player::with("gomoku.colour = 'white'");
    player.await_reply();
    player.play("a1");
    player.run(&[Command::Settings]);
    player.send(SettingsInput::SetSide(9));
    player.await_reply();
    player.send(SettingsInput::SetSide(13));
    player.run(&[Command::BringBack]);
    assert!(
        wording::setup(player.app.mode().setup()) == "Freestyle · 15×15"
            && player.has_point("a1, white")
    );
}

#[test]
fn level_and_undo_limit_apply_to_the_game_in_progress() {
    let mut player = Player::with("");
    player.play("h8");
    player.await_reply();
    player.send(SettingsInput::SetLevel(Level::LADDER[6]));
    player.edit_settings(|it| it.undo_limit = UndoLimit::Off);
    player.send(Command::Undo);
    assert_eq!(player.level(), "7 · Strong");
    assert_eq!((player.stones().len(), player.notice()), (2, "Undo is turned off in Settings"));
}
