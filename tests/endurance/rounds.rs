//! The same round of play, again and again.

use std::fs;
use std::path::Path;

use slint::platform::Key;

use crate::Heap;
use crate::driver::Driver;

fn choose(player: &Driver, shortcut: &str, file: &Path) {
    player.control(shortcut);
    player.fill("File name or path", file.to_str().unwrap());
    player.press(Key::Return);
}

/// Returns the moves of the saved file.
fn round(player: &Driver) -> Vec<String> {
    player.click("New game > Start");
    player.play("A2 A1 Q16 D4 B1");
    assert!(player.shows("Captures: 1"));
    player.control("z");
    let before = player.stones();

    let file = player.path("round.sgf");
    _ = fs::remove_file(&file);
    choose(player, "s", &file);
    player.await_notice("Saved");
    player.play("K10");
    choose(player, "o", &file);
    player.await_notice("was kept");
    assert!(player.stones() == before && before.len() == 4);
    player.control("y");
    assert!(player.shows("Captures: 1") && player.shows("A1, empty"));
    player.background();
    fs::read_to_string(file)
        .unwrap()
        .lines()
        .skip(1)
        .map(|node| node.split("TGUSED").next().unwrap().into())
        .collect()
}

#[test]
fn ten_rounds_leave_no_drift_in_state_or_memory() {
    let heap = Heap::alone();
    let player = Driver::with("game = 'go'\ngo.opponent = 'friend'");
    let first = round(&player);
    // The first rounds fill the caches of glyphs and text.
    assert_eq!([round(&player), round(&player)], [first.clone(), first.clone()]);
    let settled = heap.in_use();
    for _ in 0..10 {
        assert_eq!(round(&player), first);
    }
    let growth = heap.in_use().saturating_sub(settled);
    assert!(growth < 64 << 10, "{growth} bytes");
}
