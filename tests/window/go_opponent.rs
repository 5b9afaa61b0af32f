//! Go against the computer, or against another engine.

use std::fs;

use slint::Model;
use slint::platform::Key;
use tengen::app::players::labels;
use tengen::rating::{Pool, Rank, Scale};

use crate::driver::Driver;
use crate::support::networks::arbitrary;

fn go(more: &str) -> Driver {
    Driver::with(&format!("game = 'go'\n[go]\nsize = 9\n{more}"))
}

#[test]
fn a_newcomer_picks_go_and_plays_the_computer_at_its_own_level() {
    let mut player = Driver::with("gomoku.level = 7");
    player.click("New game > Go > 9×9");
    let rank = labels::rank(Rank::of(Pool::Go, Scale::of(Pool::Go).levels[2]).unwrap());
    assert!(player.shows(&format!("Casual · About {rank} · For those who know about two eyes")));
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
fn a_network_is_chosen_or_refused_and_the_built_in_one_stands_in_for_it() {
    let player = go("level = 10");
    let choose = |name: &str, text: &str| {
        fs::write(player.path(name), text).unwrap();
        player.click("Choose a KataGo network…");
        crate::files::choose(&player, name);
    };
    player.click("Settings > Engines");
    choose("new.bin", "name 18 22 19");
    player.wait_until(|it| {
        it.shows("new.bin cannot be used: it has format version 18, and Tengen reads 8 to 17.")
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
    player.click("Settings > Engines > Add GNU Go, which is installed… > Test");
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
