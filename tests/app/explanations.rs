//! Lines on the board, second tries and the teaching game.

use std::fs;
use std::time::Duration;

use tengen::app::study::{Reviewing, StudyInput};
use tengen::app::{Command, banner};
use tengen::coach::puzzle::Stage;

use crate::player::Player;

/// Black can make two threes on h8, and White's last move looks the other way.
const DOUBLE_THREE: &str =
    "(;GM[4]SZ[15]RU[Freestyle]AB[fh][gh][hg][hf]AW[gg][gi][ff][je]PL[W];W[aa])";

fn reviewing(player: &Player) -> &Reviewing {
    player.app.mode().study().unwrap().reviewing().unwrap()
}

fn at_the_blunder() -> Player {
    let mut player = Player::opening(DOUBLE_THREE);
    player.run(&[Command::ToggleReview]);
    player.wait_until(|it| reviewing(it).review().is_done());
    player.send(StudyInput::ShowReviewed(1));
    player
}

/// What the board says as a line plays by itself, up to its end.
fn watched(player: &mut Player) -> Vec<String> {
    let mut texts = vec![said(player)];
    for _ in 0..100 {
        player.pass_time(Duration::from_millis(200));
        texts.push(said(player));
    }
    texts.dedup();
    texts
}

fn said(player: &Player) -> String {
    player.app.mode().advice().unwrap().text
}

#[test]
fn the_refutation_is_stepped_through_and_leaves_the_record_alone() {
    let mut player = at_the_blunder();
    let version = player.app.mode().study().unwrap().study().version();
    assert!(said(&player).contains("double three") && player.stones().len() == 9);
    assert!(player.app.coach().suggestions().is_none());

    player.run(&[Command::ShowWhy]);
    assert!(said(&player) == "Black makes two open threes." && player.stones().len() == 10);
    player.play("o1");
    assert!(player.stones().len() == 11 && player.has_point("o1, empty"));
    player.run(&[Command::PreviousMove, Command::PreviousMove]);
    assert!(player.app.mode().demonstration().is_none() && player.has_point("a15, white"));
    assert_eq!(player.app.mode().study().unwrap().study().version(), version);

    player.run(&[Command::Define]);
    assert!(player.notice().starts_with("One stone that makes two open threes."));
}

#[test]
fn the_better_line_is_shown_without_the_blunder() {
    let mut player = at_the_blunder();
    player.run(&[Command::ShowBetter]);
    assert!(player.has_point("a15, empty") && player.stones().len() == 9);
    assert!(player.app.availability(Command::PlayOn).is_err());
    player.run(&[Command::CloseOverlay]);
    assert!(player.has_point("a15, white") && reviewing(&player).line().is_none());
}

#[test]
fn a_wrong_try_is_refuted_on_the_board() {
    let mut player = at_the_blunder();
    player.run(&[Command::TryAgain]);
    player.play("o1");
    let stage = |it: &Player| it.app.mode().drill().unwrap().attempt().stage();
    player.wait_until(|it| stage(it) == Stage::Failed);
    let texts = watched(&mut player);
    assert!(texts[0].contains("double three") && texts.first() == texts.last(), "{texts:?}");
    assert_eq!(texts[1], "Black makes two open threes.");
    player.run(&[Command::TryAgain]);
    assert_eq!(player.stones().len(), 8);
}

/// Ignores the computer's open three, and waits for a stop or the reply.
fn at_a_stop(settings: &str) -> Player {
    let mut player = Player::with(settings);
    let has_stopped = |it: &Player| it.app.mode().play().unwrap().blunder().is_some();
    player.quit();
    let game = "(;GM[4]TGV[1]TGLEVELW[6];B[hh];W[hg];B[gi];W[ig];B[ii];W[jg])";
    fs::write(player.path("current.sgf"), game).unwrap();
    player.relaunch();
    player.play("a1");
    player.wait_until(|it| has_stopped(it) || it.table().position().move_count() == 8);
    player
}

#[test]
fn a_teaching_game_stops_at_a_blunder_and_offers_to_take_it_back() {
    assert!(!at_a_stop("").table().was_helped());

    let mut player = at_a_stop("[coach]\nteaching = true");
    let stop = banner::of(&player.app);
    assert_eq!(player.notice(), "");
    assert_eq!(stop.detail, "This leaves an open three unanswered.");
    assert!(watched(&mut player).contains(&"White makes five.".into()));
    assert!(player.table().was_helped() && player.table().position().move_count() == 7);
    player.run(&[stop.primary.unwrap().command]);
    assert!(player.stones().len() == 6 && player.app.mode().awaits_move());

    let mut player = at_a_stop("[coach]\nteaching = true");
    player.run(&[Command::KeepMove]);
    player.await_reply();
    assert_eq!(player.stones().len(), 8);
}
