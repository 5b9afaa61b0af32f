//! Go against the computer, or against another engine.

use std::fs;

use slint::Model;
use slint::platform::Key;

use crate::driver::Driver;
use crate::go::await_proposal;
use crate::support::networks::arbitrary;

fn go(more: &str) -> Driver {
    Driver::with(&format!("game = 'go'\n[go]\nsize = 9\n{more}"))
}

#[test]
fn a_newcomer_picks_go_and_plays_the_computer_at_its_own_level() {
    let mut player = Driver::with("gomoku.level = 7");
    player.click("New game > Go > 9×9");
    assert!(player.shows("Casual · For those who know about two eyes"));
    player.click("Start");
    player.press(Key::Return);
    player.await_reply();
    assert!(player.stones().len() == 2 && player.shows("Level 3 · Casual"));

    player.click("Settings > Play > 2 > Close");
    player.launch(None);
    player.control("z");
    assert!(player.stones().is_empty() && player.shows("Level 2 · Beginner"));
    player.click("New game > Gomoku > Start");
    assert!(player.shows("Level 7 · Strong"));
}

#[test]
fn the_computer_places_a_free_handicap() {
    let player = go("colour = 'white'\nhandicap = 3\nfree_handicap = true");
    player.wait_until(|it| it.status() == "Your move");
    assert_eq!(player.stones(), ["C7, black", "G7, black", "C3, black"]);
}

#[test]
fn a_finished_game_scores_itself_and_one_click_accepts() {
    let player =
        Driver::opening("(;SZ[7]RU[Chinese]KM[0.5]AB[da:dg][fb]AW[ca:cg][bb][bf];W[ff];B[ee];W[])");
    player.press(Key::End);
    player.control("g");
    player.click("Computer > Start > Pass");
    player.await_reply();
    player.wait_until(|it| it.status() == "Check the dead stones" || it.status() == "Your move");
    if player.status() == "Your move" {
        player.click("Count");
    }
    await_proposal(&player);
    assert!(player.shows("F2, white, dead"));
    player.click("Accept");
    assert_eq!(player.status(), "You win");
}

#[test]
fn an_estimate_follows_the_game_until_it_is_hidden() {
    let player = go("opponent = 'friend'\nhandicap = 5");
    player.press("e");
    player.wait_until(|it| it.announcement().starts_with("Estimate: Black leads by about"));
    let claims = || player.board().get_claims().iter().collect::<Vec<_>>();
    let before = claims();
    assert!(before.len() > 40 && before.iter().all(|spot| spot.black) && player.shows("Estimate"));
    player.play("D7");
    player.wait_until(|_| claims() != before);
    player.click("Hide estimate");
    assert!(claims().is_empty() && !player.shows("Estimate"));
}

#[test]
fn after_a_loss_the_level_falls_or_a_handicap_makes_up_for_it() {
    let player = go("adaptive = true\nlevel = 4");
    player.play("E5");
    player.await_reply();
    player.click("Resign > Yes, resign");
    player.await_notice("level 3 · Casual\nFor a closer game at level 4, take 2 stones.");
    player.click("Play that game");
    player.await_reply();
    assert!(
        player.shows("Chinese · Handicap 2 · Komi 0.5 · 9×9") && player.shows("Level 4 · Club")
    );
}

#[test]
fn a_network_is_chosen_or_refused_and_the_built_in_one_stands_in_for_it() {
    let player = go("level = 10");
    let choose = |name: &str, text: &str| {
        fs::write(player.path(name), text).unwrap();
        player.click("Choose a KataGo network…");
        crate::files::choose(&player, name);
    };
    player.click("Settings > Play");
    choose("new.bin", "name 17 22 19");
    player.wait_until(|it| {
        it.shows("new.bin cannot be used: it has format version 17, and Tengen reads 8 to 16.")
    });
    choose("own.bin", &arbitrary(15));
    player.wait_until(|it| it.shows("own.bin"));
    player.click("Close");

    fs::remove_file(player.path("own.bin")).unwrap();
    player.play("E5");
    player.await_notice("own.bin cannot be used: there is no such file or folder");
    assert!(player.notice().contains("The built-in one is used instead."));
    player.await_reply();
    assert_eq!(player.stones().len(), 2);
}

#[test]
#[ignore = "needs GNU Go"]
fn an_installed_engine_is_offered_and_keeps_in_step_through_undo() {
    crate::support::gnugo();
    let player = go("handicap = 2");
    player.click("Settings > Play > Add GNU Go, which is installed… > Test");
    player.wait_until(|it| it.shows("It works: it answered a move."));
    player.click("Save");
    assert!(player.shows("GNU Go") && !player.shows("Add GNU Go, which is installed…"));
    player.click("Close > New game > Engine > Start");
    player.await_reply();
    for corner in ["A1", "J9"] {
        player.play(corner);
        player.await_reply();
        assert_eq!((player.stones().len(), player.notice().contains("cannot")), (5, false));
        player.control("z");
    }
    player.click("New game > Gomoku");
    assert!(!player.shows("Engine"));
}
