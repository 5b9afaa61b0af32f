//! What only an appliance has: a screen that turns and blanks, a PIN, and a choice of sound cards.

use std::fs;
use std::time::Duration;

use tengen::app::dialog::about_device::{AboutDevice, DeviceInput};
use tengen::app::dialog::library::LibraryInput;
use tengen::app::preferences::SettingsInput;
use tengen::app::{
    Change, Command, Dialog, DialogInput, Effect, Sound, SoundCard, SoundOutput, SystemInput,
};
use tengen::store::OpenMode;
use tengen::store::settings::Rotation;

use crate::player::{FRIENDS, Player};

fn booted(settings: &str) -> Player {
    let mut player = Player::with(&format!("{FRIENDS}{settings}"));
    player.boot();
    player
}

fn pin_remark(player: &Player) -> Option<&str> {
    if let Dialog::Pin(pad) = player.dialog()? { Some(pad.remark()) } else { None }
}

#[test]
fn a_rotation_is_saved_only_if_it_is_kept_within_fifteen_seconds() {
    let mut player = booted("");
    let rotation = |player: &Player| player.app.panel().unwrap().rotation;
    player.send(Change::Rotation(Rotation::Quarter));
    player.pass_time(Duration::from_millis(14_900));
    assert_eq!(rotation(&player), Rotation::Quarter);
    player.pass_time(Duration::from_millis(100));
    assert_eq!(rotation(&player), Rotation::None);

    player.send(Change::Rotation(Rotation::Half));
    player.boot();
    assert_eq!(rotation(&player), Rotation::None);

    player.send(Change::Rotation(Rotation::Half));
    player.run(&[Command::Confirm]);
    player.boot();
    assert_eq!((rotation(&player), player.dialog().is_none()), (Rotation::Half, true));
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
    player.type_pin("04200420");
    player.run(&[Command::CloseOverlay]);
    for command in [Command::Settings, Command::Open, Command::SaveAs] {
        player.run(&[command]);
        assert_eq!(pin_remark(&player), Some(""), "{command:?}");
        player.run(&[Command::CloseOverlay]);
    }

    player.open_library();
    let entry = player.library().unwrap().entries()[0].clone();
    player.send(DialogInput::Library(LibraryInput::Delete(entry)));
    player.type_pin(&"1111".repeat(5));
    player.type_pin("0420");
    assert_eq!(pin_remark(&player), Some("Too many tries. Wait half a minute."));
    player.pass_time(Duration::from_secs(31));
    player.type_pin("0420");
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

#[test]
fn a_restart_gives_no_more_tries_at_the_pin() {
    let mut player = booted("pin = '1234'");
    for remark in ["That is not the PIN", "Too many tries. Wait half a minute."] {
        player.run(&[Command::Settings]);
        player.type_pin(&"1111".repeat(3));
        assert_eq!(pin_remark(&player), Some(remark));
        player.boot();
    }
    player.run(&[Command::Settings]);
    player.type_pin("1234");
    assert_eq!(pin_remark(&player), Some("Too many tries. Wait half a minute."));
    player.pass_time(Duration::from_secs(30));
    player.type_pin("1234");
    assert!(matches!(player.dialog(), Some(Dialog::Settings(_))));

    player.boot();
    player.run(&[Command::Settings]);
    player.type_pin("1111");
    assert_eq!(pin_remark(&player), Some("That is not the PIN"));
}

#[test]
fn a_new_pin_begins_with_no_wrong_tries() {
    let mut player = booted("pin_misses = 5");
    player.run(&[Command::Settings]);
    player.send(SettingsInput::ChangePin);
    player.type_pin("12341234");
    player.boot();
    player.run(&[Command::Settings]);
    player.type_pin("1111");
    assert_eq!(pin_remark(&player), Some("That is not the PIN"));
}

#[test]
fn sound_goes_to_the_chosen_card_then_to_usb_and_then_to_any_that_opens() {
    let card = |id: &str| SoundCard { id: id.into(), name: id.into(), is_usb: id == "Speaker" };
    let order = |player: &Player| {
        let id =
            |output| if let SoundOutput::Card(card) = output { card.id } else { "default".into() };
        player.app.sound_outputs().into_iter().map(id).collect::<Vec<_>>()
    };
    let mut player = booted("");
    player.send(SystemInput::SoundCards(["vc4hdmi0", "Headphones", "Speaker"].map(card).into()));
    assert_eq!(order(&player), ["Speaker", "default", "vc4hdmi0", "Headphones"]);
    player.send(Change::SoundCard("Headphones".into()));
    assert!(player.effects.contains(&Effect::Play(Sound::Stone, 1.0)));
    assert_eq!(order(&player), ["Headphones", "Speaker", "default", "vc4hdmi0"]);

    player.boot();
    player.send(SystemInput::SoundCards(["vc4hdmi0", "Headphones"].map(card).into()));
    assert_eq!(order(&player), ["Headphones", "default", "vc4hdmi0"]);
}

fn about(player: &Player) -> &AboutDevice {
    let Some(Dialog::AboutDevice(about)) = player.dialog() else { panic!("it is not open") };
    about
}

#[test]
fn about_this_device_lists_its_parts_and_the_worst_touch_of_the_test() {
    let mut player = booted("");
    player.run(&[Command::Settings]);
    player.send(SettingsInput::AboutDevice);
    player.wait_until(|it| !about(it).facts().is_empty());
    player.send(DialogInput::Device(DeviceInput::TestTouch));
    for miss in [2.0, 11.4, 3.0, 0.0, 5.0] {
        assert!(about(&player).target().is_some());
        player.send(DialogInput::Device(DeviceInput::Touched(miss)));
    }
    let facts = about(&player).facts().into_iter().map(|(name, text)| format!("{name}: {text}"));
    assert_eq!(
        Vec::from_iter(facts.take(8)),
        [
            "Touch test: Up to 11 pixels off",
            "Model: Raspberry Pi 5 Model B Rev 1.0",
            "Display: DSI-1, 800×480 (drm-rp1-dsi)",
            "Frame time: Median 9.0 ms, slowest 30.0 ms",
            "Touchscreen: None found",
            "Sound card: The system’s default",
            "Free space: 27.5 GB",
            "Address: 127.0.0.1",
        ]
    );
}
