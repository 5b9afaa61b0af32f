use std::fs;

use slint::platform::Key;
use slint::{ComponentHandle, Model};
use tengen::window::ui::LibraryAdapter;

use crate::driver::{Driver, FRIENDS};

fn open_library(player: &Driver) {
    player.control("l");
    player
        .wait_until(|it| it.window().global::<LibraryAdapter>().get_count().starts_with("In the"));
}

fn rows(player: &Driver) -> Vec<String> {
    let rows = player.window().global::<LibraryAdapter>().get_rows();
    rows.iter().map(|row| format!("{} | {} | {}", row.players, row.result, row.remark)).collect()
}

fn with_games(games: &[(&str, &str)]) -> Driver {
    let player = Driver::with(FRIENDS);
    fs::create_dir_all(player.path("games")).unwrap();
    for (name, text) in games.iter().rev() {
        fs::write(player.path("games").join(name), text).unwrap();
    }
    open_library(&player);
    player
}

#[test]
fn a_game_finished_undone_and_finished_again_is_one_marked_entry() {
    let player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.control("z");
    player.play("o15 a5");
    open_library(&player);
    assert_eq!(rows(&player), ["Black – White | White wins · Five in a row | With undos"]);
}

#[test]
fn a_resumed_game_stays_one_entry_and_replays_from_its_start() {
    let player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4");
    player.click("New game > Start");
    open_library(&player);
    assert_eq!(rows(&player), ["Black – White | Unfinished | "]);
    player.click("Resume");
    player.wait_until(|player| player.stones().len() == 8);
    player.play("l8");
    player.click("Rematch");

    open_library(&player);
    assert_eq!(rows(&player), ["Black – White | Black wins · Five in a row | "]);
    player.press(Key::Return);
    player.wait_until(|player| player.status() == "Move 0");
    player.fill("Comment", "a quick one");
    player.wait_until(|it| matches!(&it.kept_games()[..], [game] if game.contains("a quick one")));
}

#[test]
fn copied_files_appear_and_are_searched_and_filtered() {
    let player = with_games(&[
        ("g.SGF", "(;PB[本因坊]PW[Gennan]EV[Castle game]RE[B+2];B[pd])"),
        ("f.sgf", "(;GM[4]TGV[1]PW[Tengen]TGLEVELW[3]RE[B+R])"),
        ("e.sgf", "(;GM[4]TGV[1]PB[Tengen]TGLEVELB[3]RE[B+R])"),
        ("d.sgf", "(;GM[4]TGV[1]PW[Tengen]TGLEVELW[3]RE[B+R]TGFROM[9])"),
        ("c.sgf", "(;GM[4]TGV[1]PW[Tengen]TGLEVELW[7]RE[0])"),
        ("b.sgf", "\0\0"),
        ("a.jpg", ""),
    ]);
    assert_eq!(rows(&player).len(), 6);
    assert!(rows(&player).contains(&"b.sgf | Cannot be read | ".into()));

    player.fill("Search", "CASTLE 因");
    assert_eq!(rows(&player), ["本因坊 – Gennan | 本因坊 wins · By 2 points | "]);
    player.click("Gomoku");
    assert!(player.shows("No game matches"));
    player.fill("Search", "");
    assert_eq!(rows(&player).len(), 4);
    player.click("Lost");
    assert!(player.shows("No game matches"), "a copied game is nobody's loss");
}

#[test]
fn a_game_that_was_counted_early_is_marked() {
    let player = with_games(&[
        ("a.sgf", "(;SZ[9]TGV[1]PB[Tengen]TGLEVELB[6]RE[W+6.5];B[ee];W[bb])"),
        ("b.sgf", "(;SZ[9]TGV[1]PB[Tengen]TGLEVELB[6]RE[B+74.5];B[ee];W[];B[])"),
    ]);
    assert_eq!(rows(&player).iter().filter(|row| row.ends_with("Counted early")).count(), 1);
}

#[test]
fn a_deletion_is_undone_until_the_library_closes() {
    let player = with_games(&[("b.sgf", "(;PB[Ben])"), ("a.sgf", "(;PB[Ann])")]);
    let before = rows(&player);
    player.press(Key::DownArrow);
    for left in [1, 0] {
        player.press(Key::Delete);
        player.wait_until(|player| rows(player).len() == left);
    }
    assert!(!player.path("games/a.sgf").exists());
    player.click("Undo the deletion");
    player.control("z");
    assert_eq!(rows(&player), before);

    player.click("Delete");
    player.wait_until(|player| rows(player).len() == 1);
    player.press(Key::Escape);
    assert_eq!(player.kept_games().len(), 1);
}

#[test]
fn a_copied_file_is_written_only_on_save() {
    let mut player = with_games(&[("theirs.sgf", "(;GM[4]RE[B+R];B[hh])")]);
    player.click("Replay");
    player.wait_until(|player| player.status() == "theirs.sgf · Move 0");
    player.play("a1");
    player.quit();
    assert_eq!(player.kept_games(), ["(;GM[4]RE[B+R];B[hh])"]);
}
