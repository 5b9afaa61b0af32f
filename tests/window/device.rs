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
fn a_rotation_restarts_the_program_and_is_then_kept() {
    let (mut player, log) = booted("");
    player.tap("Home > Settings > Screen > 90°");
    assert_eq!(log.take(), ["turn 90"]);
    boot(&mut player, Rotation::Quarter);
    assert!(player.shows("Go back (15)"));
    player.tap("Keep");
    assert!(saved_settings(&mut player).contains("rotation = \"90\""));
}

#[test]
fn a_scale_takes_effect_at_once_and_reverts_unconfirmed() {
    let (player, _) = booted("");
    player.tap("Home > Settings > Screen > 150%");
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
fn power_off_is_on_the_home_screen_once_it_is_known_to_be_allowed() {
    let (player, _) = booted("");
    player.wait_until(|player| {
        player.tap("Home");
        let is_offered = player.shows("Power off");
        player.tap("Back");
        is_offered
    });
    player.tap("Home > Power off > Yes, power off");
    player.await_notice("Cannot power off: asked");
}

#[test]
fn a_pin_is_chosen_and_given_on_its_pad() {
    let (player, _) = booted("");
    player.tap("Home > Settings > General > Set a PIN");
    player.tap("0 > 4 > 2 > 0 > 0 > 4 > 2 > 0 > Back > Home > Settings");
    assert!(player.shows("Enter the PIN") && !player.shows("Background"));
    player.tap("0 > 4 > 1 > Backspace > 2 > 0");
    assert!(player.shows("Background"));
}
