//! What only an appliance has, on a simulated one.

use std::sync::Arc;
use std::time::Duration;

use slint::{ComponentHandle, LogicalPosition};
use tengen::app::{SoundCard, SystemInput};
use tengen::window::Contact;

use crate::driver::{Driver, FRIENDS};
use crate::support::device::Simulated;

fn booted(settings: &str) -> Driver {
    let mut player = Driver::unlaunched(&format!("{FRIENDS}{settings}"));
    player.device = Some(Arc::new(Simulated));
    player.launch(None);
    player.resize(800, 480);
    player
}

#[test]
fn a_scale_takes_effect_at_once_and_reverts_unconfirmed() {
    let player = booted("");
    player.tap("Home > Settings > Screen > 150%");
    assert_eq!(player.window().window().scale_factor(), 1.5);
    player.pass_time(Duration::from_secs(16));
    assert_eq!(player.window().window().scale_factor(), 1.0);
    assert!(!player.shows("Keep"));
}

#[test]
fn a_dark_screen_stops_the_clocks_and_the_waking_touch_places_nothing() {
    let player = booted("screen.blank_minutes = 1\ntouch.direct = true");
    player.tap("h8");
    player.pass_time(Duration::from_secs(60));
    assert_eq!((player.backlight.take(), player.background()), (vec![false], [0; 3]));
    player.pass_time(Duration::from_secs(3600));
    player.tap("i9");
    assert_eq!((player.backlight.take(), player.stones().len()), (vec![true], 1));
    assert!(player.shows("1:00"));
    player.tap("i9");
    assert_eq!(player.stones().len(), 2);
}

#[test]
fn power_off_is_on_the_home_screen_once_it_is_known_to_be_allowed() {
    let player = booted("");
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
    let player = booted("");
    player.resize(800, 600);
    player.tap("Home > Settings > General > Set a PIN");
    player.tap("0 > 4 > 2 > 0 > 0 > 4 > 2 > 0 > Back > Home > Settings");
    assert!(player.shows("Enter the PIN") && !player.shows("Background"));
    player.tap("0 > 4 > 1 > Backspace > 2 > 0");
    assert!(player.shows("Background"));
}

#[test]
fn the_touch_test_measures_each_touch_from_its_target() {
    let player = booted("");
    player.tap("Home > Settings > General > About this device");
    player.wait_until(|it| it.shows("27.5 GB"));
    player.tap("Touch test");
    for (x, y) in [(80.0, 48.0), (726.0, 56.0), (720.0, 432.0), (80.0, 432.0), (400.0, 240.0)] {
        assert!(player.shows("Touch the middle of each target"));
        player.pass_time(Duration::from_secs(1));
        player.finger(0, Contact::Down(LogicalPosition::new(x, y)));
        player.finger(0, Contact::Up);
    }
    assert!(
        player.shows("Up to 10 pixels off") && !player.shows("Touch the middle of each target")
    );
}

#[test]
fn a_sound_card_can_be_chosen_once_there_is_one() {
    let player = booted("");
    player.resize(480, 1000);
    player.tap("Home > Settings");
    assert!(!player.shows("Sound card"));
    let card = SoundCard { id: "Device".into(), name: "USB Speaker".into(), is_usb: true };
    player.input(SystemInput::SoundCards(vec![card]));
    player.settle();
    player.tap("USB Speaker");
    assert_eq!(player.app().settings().sound_card, "Device");
    player.tap("General > Reset to defaults");
    assert_eq!(player.app().settings().sound_card, "Device");
}
