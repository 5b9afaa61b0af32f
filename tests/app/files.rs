//! Opening and saving.

use std::fs;

use tengen::app::{Command, Dialog, Effect, Input};
use tengen::game::GameSetup;

use crate::player::{FRIENDS, Player};

#[test]
fn saving_elsewhere_settles_the_question_at_quit() {
    let mut player = Player::with(FRIENDS);
    player.finish_writing();
    _ = fs::remove_file(player.path("current.sgf"));
    fs::create_dir(player.path("current.sgf")).unwrap();
    player.play("h8");
    player.run(&[Command::Quit]);
    player.wait_until(|it| matches!(it.dialog(), Some(Dialog::AskQuit)));

    player.run(&[Command::SaveAs]);
    player.choose_file(player.path("rescued.sgf"));
    player.wait_until(|it| it.app.unsaved().is_none());
    player.run(&[Command::Quit]);
    player.wait_until(|it| it.effects.contains(&Effect::Quit));
    assert!(fs::read_to_string(player.path("rescued.sgf")).unwrap().contains("B[hh]"));
}

#[test]
fn after_a_failed_save_the_next_asks_for_a_name_and_gives_no_other_reason() {
    let mut player = Player::with(FRIENDS);
    fs::create_dir(player.path("stick")).unwrap();
    player.play("h8");
    player.run(&[Command::Save]);
    player.choose_file(player.path("stick/game.sgf"));
    player.await_notice("Saved as game.sgf");

    fs::remove_dir_all(player.path("stick")).unwrap();
    player.play("h9");
    player.run(&[Command::Save]);
    player.await_notice("Cannot save game.sgf");
    player.run(&[Command::Save]);
    assert!(matches!(player.dialog(), Some(Dialog::Files(_))));
    assert!(player.notice().starts_with("Cannot save game.sgf"));
}

#[test]
fn a_guessed_encoding_is_not_made_permanent() {
    let mut player = Player::with("");
    let (record, ..) = encoding_rs::BIG5.encode("(;SZ[9]PB[王元];B[ee])");
    player.open(&record);
    player.run(&[Command::Save]);
    player.finish_writing();
    assert!(matches!(player.dialog(), Some(Dialog::Files(_))));
    assert_eq!(fs::read(player.path("game.sgf")).unwrap(), *record);
}

#[test]
fn a_large_collection_comes_back_from_its_file_at_the_same_place() {
    let mut player = Player::with(FRIENDS);
    player.open("(;SZ[9];B[aa];W[bb];B[cc];W[dd])".repeat(12_000));
    player.run(&[Command::NextGame, Command::FirstMove, Command::NextMove]);
    let place = player.app.mode().as_study().bookmark();
    player.send(Input::StartGame(GameSetup::default()));
    player.run(&[Command::BringBack]);
    player.wait_until(|it| it.app.mode().study().is_some());
    assert_eq!((place.game(), player.app.mode().as_study().bookmark()), (1, place));
}
