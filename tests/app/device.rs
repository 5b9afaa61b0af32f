//! What only an appliance has: a screen that turns and blanks, and a PIN.

use std::fs;
use std::time::Duration;

use tengen::app::dialog::library::LibraryInput;
use tengen::app::preferences::SettingsInput;
use tengen::app::{Change, Command, Dialog, DialogInput, Effect, Sound};
use tengen::store::OpenMode;
use tengen::store::settings::Rotation;

use crate::player::{FRIENDS, Player};

fn booted(settings: &str) -> Player {
    let mut player = Player::with(&format!("{FRIENDS}{settings}"));
    player.boot(Rotation::None);
    player
}

fn type_pin(player: &mut Player, digits: &str) {
    digits.chars().for_each(|digit| player.send(DialogInput::PinKey(Some(digit))));
}

fn pin_remark(player: &Player) -> Option<&str> {
    if let Dialog::Pin(pad) = player.dialog()? { Some(pad.remark()) } else { None }
}

#[test]
fn a_rotation_is_saved_only_if_it_is_kept_within_fifteen_seconds() {
    let mut player = booted("");
    player.run(&[Command::Settings]);
    player.send(Change::Rotation(Rotation::Quarter));
    assert_eq!(player.effects, [Effect::Restart(Rotation::Quarter)]);

    player.boot(Rotation::Quarter);
    player.pass_time(Duration::from_millis(14_900));
    assert_eq!(player.effects, []);
    player.pass_time(Duration::from_millis(100));
    assert_eq!(player.effects, [Effect::Restart(Rotation::None)]);

    player.boot(Rotation::Quarter);
    assert_eq!(player.app.settings().screen.rotation, Rotation::None);
    player.run(&[Command::Confirm]);
    player.boot(Rotation::Quarter);
    assert!(player.dialog().is_none());
}

#[test]
fn nothing_is_written_while_idle() {
    let mut player = booted("");
    player.play("h8");
    player.finish_writing();
    fs::remove_file(player.path("current.sgf")).unwrap();
    player.pass_time(Duration::from_secs(1200));
    player.finish_writing();
    assert!(!player.path("current.sgf").exists());
}

#[test]
fn power_off_asks_first_saves_the_clocks_and_tells_of_a_refusal() {
    let mut player = booted("");
    player.wait_until(|it| it.app.availability(Command::PowerOff).is_ok());
    player.play("h8");
    player.pass_time(Duration::from_secs(7));
    player.run(&[Command::PowerOff, Command::Confirm]);
    player.await_notice("Cannot power off: asked");
    assert!(fs::read_to_string(player.path("current.sgf")).unwrap().contains("TGCLOCKW[7]"));
}

#[test]
fn the_pin_guards_settings_files_and_deletion_and_bars_guessing() {
    let mut player = booted("");
    player.play("h8");
    player.start_new_game();
    player.run(&[Command::Settings]);
    player.send(SettingsInput::ChangePin);
    type_pin(&mut player, "04200420");
    player.run(&[Command::CloseOverlay]);
    for command in [Command::Settings, Command::Open, Command::SaveAs] {
        player.run(&[command]);
        assert_eq!(pin_remark(&player), Some(""), "{command:?}");
        player.run(&[Command::CloseOverlay]);
    }

    player.open_library();
    let entry = player.library().unwrap().entries()[0].clone();
    player.send(DialogInput::Library(LibraryInput::Delete(entry)));
    type_pin(&mut player, &"1111".repeat(5));
    type_pin(&mut player, "0420");
    assert_eq!(pin_remark(&player), Some("Too many tries. Wait half a minute."));
    player.pass_time(Duration::from_secs(31));
    type_pin(&mut player, "0420");
    assert!(player.library().unwrap().entries().is_empty());
    player.run(&[Command::CloseOverlay, Command::Settings]);
    assert_eq!(pin_remark(&player), Some(""));
}

#[test]
fn behind_a_pin_a_new_game_needs_none_and_one_from_the_library_is_only_a_copy() {
    let mut player = booted("pin = '1234'");
    player.play("h8");
    player.run(&[Command::NewGame]);
    player.send(Change::Side(9));
    player.run(&[Command::Confirm]);
    assert_eq!(player.app.mode().shown().size().width(), 9);

    player.open_library();
    let entry = player.library().unwrap().entries()[0].clone();
    player.send(DialogInput::Library(LibraryInput::Open(entry, OpenMode::Resume)));
    player.wait_until(|it| it.stones().len() == 1);
    player.run(&[Command::Undo]);
    player.play("a1");
    player.start_new_game();
    player.quit();
    assert_eq!(player.kept_games().iter().filter(|game| !game.contains("B[ao]")).count(), 1);
}

#[test]
fn the_volume_sets_how_loud_a_stone_is() {
    let mut player = booted("volume = 5");
    player.play("h8");
    assert!(player.effects.contains(&Effect::Play(Sound::Stone, 0.25)));
}
