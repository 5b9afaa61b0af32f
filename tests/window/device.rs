//! What only an appliance has, on a device that just notes what is asked of it.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;
use std::time::Duration;

use slint::ComponentHandle;
use tengen::store::settings::Rotation;
use tengen::window::Device;

use crate::driver::{Driver, FRIENDS};

type Log = Rc<RefCell<Vec<String>>>;

fn boot(player: &mut Driver, rotation: Rotation) -> Log {
    let log = Log::default();
    let [restarts, lights] = [(); 2].map(|()| Rc::clone(&log));
    player.device = Some(Device {
        rotation,
        default_scale: Some(1.0),
        restart: Box::new(move |to| restarts.borrow_mut().push(format!("turn {}", to.degrees()))),
        set_backlight: Box::new(move |is_on| lights.borrow_mut().push(format!("light {is_on}"))),
        may_power_off: || true,
        power_off: || Err(std::io::Error::other("asked")),
    });
    player.launch(None);
    player.resize(800, 480);
    log
}

fn booted(settings: &str) -> (Driver, Log) {
    let mut player = Driver::unlaunched(&format!("{FRIENDS}{settings}"));
    let log = boot(&mut player, Rotation::None);
    (player, log)
}

fn saved_settings(player: &mut Driver) -> String {
    player.quit();
    fs::read_to_string(player.path("settings.toml")).unwrap()
}

#[test]
fn a_rotation_is_saved_only_if_it_is_kept_within_fifteen_seconds() {
    let (mut player, log) = booted("");
    player.tap("Menu > Settings > Screen > 90°");
    assert_eq!(log.take(), ["turn 90"]);

    let log = boot(&mut player, Rotation::Quarter);
    player.pass_time(Duration::from_millis(14_500));
    assert!(player.shows("Go back (1)") && log.borrow().is_empty());
    player.pass_time(Duration::from_millis(600));
    assert_eq!(log.take(), ["turn 0"]);
    assert!(!saved_settings(&mut player).contains("90"));

    boot(&mut player, Rotation::Quarter);
    player.tap("Keep");
    assert!(saved_settings(&mut player).contains("rotation = \"90\""));
}

#[test]
fn a_scale_takes_effect_at_once_and_reverts_unconfirmed() {
    let (player, _) = booted("");
    player.tap("Menu > Settings > Screen > 150%");
    assert_eq!(player.window().window().scale_factor(), 1.5);
    player.pass_time(Duration::from_secs(16));
    assert_eq!(player.window().window().scale_factor(), 1.0);
    assert!(!player.shows("Keep"));
}

#[test]
fn a_dark_screen_stops_the_clocks_and_the_waking_touch_places_nothing() {
    let (player, log) = booted("screen.blank_minutes = 1\ntouch.direct = true");
    player.tap("h8");
    player.pass_time(Duration::from_secs(60));
    assert_eq!((log.take(), player.background()), (vec!["light false".into()], [0; 3]));
    player.pass_time(Duration::from_secs(3600));
    player.tap("i9");
    assert_eq!((log.take(), player.stones().len()), (vec!["light true".into()], 1));
    assert!(player.shows("1:00"));
    player.tap("i9");
    assert_eq!(player.stones().len(), 2);
}

#[test]
fn nothing_is_written_while_idle() {
    let (player, _) = booted("");
    player.tap("h8 > h8");
    let read = || fs::read_to_string(player.path("current.sgf")).unwrap_or_default();
    player.wait_until(|_| read().contains("B[hh]"));
    fs::remove_file(player.path("current.sgf")).unwrap();
    (0..40).for_each(|_| player.pass_time(Duration::from_secs(30)));
    // Opening the library waits for whatever the writer has been given.
    player.tap("h8 > Menu > Library");
    player.wait_until(|player| player.shows("In the library: 0"));
    assert_eq!(read(), "");
}

#[test]
fn power_off_asks_first_saves_and_tells_of_a_refusal() {
    let (player, _) = booted("");
    player.wait_until(|player| {
        player.tap("Menu");
        let is_offered = player.shows("Power off");
        player.tap("Close");
        is_offered
    });
    player.tap("h8 > h8");
    player.pass_time(Duration::from_secs(6));
    // The clock runs on behind the menu.
    player.tap("Menu > Power off > Yes, power off");
    player.await_notice("Cannot power off: asked");
    assert!(fs::read_to_string(player.path("current.sgf")).unwrap().contains("TGCLOCKW[7]"));
}

#[test]
fn the_pin_guards_settings_files_and_deletion_and_bars_guessing() {
    let (mut player, _) = booted("");
    player.tap("h8 > h8 > New game > Start > Menu > Settings > General > Set a PIN");
    player.tap("0 > 4 > 2 > 0 > 0 > 4 > 2 > 0 > Close");
    for way in ["Menu > Settings", "Menu > Open", "Menu > Save as…"] {
        player.tap(way);
        assert!(player.shows("Enter the PIN") && !player.shows("Places"), "{way}");
        player.tap("Close");
    }

    player.tap("Menu > Library");
    player.wait_until(|player| player.shows("Delete"));
    player.tap("Delete");
    (0..5).for_each(|_| player.tap("1 > 1 > 1 > 1"));
    player.tap("0 > 4 > 2 > 0");
    assert!(player.shows("Too many tries. Wait half a minute.") && player.kept_games().len() == 1);
    player.pass_time(Duration::from_secs(31));
    player.tap("0 > 4 > 2 > 0");
    player.wait_until(|player| player.shows("Undo the deletion"));
    player.tap("Close > Menu > Settings");
    assert!(player.shows("Enter the PIN"));
    assert!(saved_settings(&mut player).contains("pin = \"0420\""));
}

#[test]
fn behind_a_pin_a_game_from_the_library_is_only_a_copy() {
    let (mut player, _) = booted("pin = '1234'\ntouch.mode = 'off'");
    player.tap("h8 > h8 > New game > Start > Menu > Library");
    player.wait_until(|player| player.shows("Resume"));
    player.tap("Resume");
    player.wait_until(|player| player.stones().len() == 1);
    player.tap("Undo > a1 > a1 > New game > Start");
    player.quit();
    assert_eq!(player.kept_games().iter().filter(|game| !game.contains("B[ao]")).count(), 1);
}

#[test]
fn the_volume_sets_how_loud_a_stone_is() {
    let (player, _) = booted("volume = 5");
    player.tap("h8 > h8");
    assert_eq!(player.last_loudness(), Some(0.25));
}
