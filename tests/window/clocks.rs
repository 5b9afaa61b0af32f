use std::time::Duration;

use slint::platform::Key;

use crate::driver::{Driver, FRIENDS};

const HOUR: Duration = Duration::from_secs(3600);

/// White's minute has just begun.
fn one_minute() -> Driver {
    let player =
        Driver::with(&format!("{FRIENDS}gomoku.time = 'sudden-death'\ngomoku.minutes = 1"));
    player.pass_time(HOUR);
    player.play("h8");
    player
}

#[test]
fn clocks_stop_on_pause_behind_a_dialog_and_while_closed() {
    let mut player = one_minute();
    player.pass_time(Duration::from_secs(10));
    player.control("p");
    player.pass_time(HOUR);
    player.play("a1");
    assert_eq!(player.stones().len(), 1, "the click that resumes places nothing");

    player.control(",");
    player.pass_time(HOUR);
    player.press(Key::Escape);
    player.pass_time(Duration::from_secs(5));

    player.quit();
    player.pass_time(HOUR);
    player.launch(None);
    assert!(player.shows("0:45") && player.status() == "White to move");
}

#[test]
fn a_ticking_clock_writes_nothing() {
    let mut player = one_minute();
    let current = player.path("current.sgf");
    player.wait_until(|_| current.exists());
    std::fs::remove_file(&current).unwrap();
    player.pass_time(Duration::from_secs(55));
    // Writes are in order, so this one shows that any from the clock would be done.
    player.click("View > Coordinates");
    player.wait_until(|it| {
        std::fs::read_to_string(it.path("settings.toml")).unwrap().contains("coordinates")
    });
    assert!(!current.exists());
    player.quit();
    assert!(current.exists());
}
