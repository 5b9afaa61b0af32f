//! Opening and saving.

use std::fs;

use tengen::app::dialog::diagram::DiagramInput;
use tengen::app::dialog::file_browser::{BrowserInput, Listing};
use tengen::app::dialog::question::Question;
use tengen::app::{Command, Dialog, DialogInput, Effect, FilePurpose, Input};
use tengen::game::GameSetup;

use crate::player::{FRIENDS, Player};

fn save_dialog(player: &Player) -> Option<&Listing> {
    let Dialog::Files(browser) = player.dialog()? else { return None };
    Some(browser.listing()).filter(|it| it.purpose == FilePurpose::Save && !browser.is_busy())
}

#[test]
fn saving_elsewhere_settles_the_question_at_quit() {
    let mut player = Player::with(FRIENDS);
    player.finish_writing();
    _ = fs::remove_file(player.path("current.sgf"));
    fs::create_dir(player.path("current.sgf")).unwrap();
    player.play("h8");
    player.run(&[Command::Quit]);
    player.wait_until(|it| matches!(it.dialog(), Some(Dialog::Question(Question::Quit))));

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

#[test]
fn a_bad_file_leaves_the_game_untouched() {
    let mut player = Player::with(FRIENDS);
    player.play("h8");
    fs::write(player.path("wide.sgf"), "(;GM[4]SZ[40])").unwrap();
    player.run(&[Command::Open]);
    player.choose_file(player.path("wide.sgf"));
    player.await_notice("Cannot open wide.sgf: its board size is 40");
    assert_eq!(player.stones(), ["h8, black"]);
}

#[test]
fn a_game_finished_twice_is_one_file() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.run(&[Command::Undo]);
    player.relaunch();
    player.play("o15 a5");
    player.quit();
    assert!(
        matches!(&player.kept_games()[..], [game] if game.contains("RE[W+]") && game.contains("B[lh]"))
    );
}

#[test]
fn a_disk_that_takes_nothing_gives_one_message_and_play_goes_on() {
    let mut player = Player::with(FRIENDS);
    fs::create_dir(player.path("current.sgf")).unwrap();
    player.play("h8");
    player.await_notice("Cannot save current.sgf");
    player.run(&[Command::DismissNotice]);
    player.play("i9 j10");
    player.run(&[Command::Save]);
    player.choose_file(player.path("elsewhere.sgf"));
    player.await_notice("Saved");
    player.run(&[Command::DismissNotice]);
    assert_eq!((player.stones().len(), player.notice()), (3, ""));
}

#[test]
fn stepping_back_through_a_finished_game_leaves_its_copy_the_result() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.run(&[Command::Undo, Command::Undo]);
    player.start_new_game();
    player.quit();
    assert!(matches!(&player.kept_games()[..], [game] if game.contains("RE[B+]")));
}

#[test]
fn a_poorer_format_says_what_it_drops_and_does_not_become_the_file() {
    let mut player = Player::opening("(;GM[4];B[hh]C[centre])");
    player.run(&[Command::SaveAs]);
    player.choose_file(player.path("moves.txt"));
    player.await_notice("Saved as moves.txt\nComments are dropped");
    assert_eq!(fs::read_to_string(player.path("moves.txt")).unwrap().trim(), "h8");
    assert!(player.app.status().starts_with("game.sgf"));
}

#[test]
fn saving_adds_the_extension_and_creates_no_folder() {
    let mut player = Player::with("");
    for (name, notice) in
        [("typo/game", "Cannot save game.sgf"), ("game.v2", "Saved as game.v2.sgf")]
    {
        player.run(&[Command::Save]);
        player.choose_file(player.path(name));
        player.await_notice(notice);
    }
    player.run(&[Command::DismissNotice]);
    assert!(player.notice().is_empty() && !player.path("typo").exists());
}

#[test]
fn another_format_opens_and_is_not_saved_over() {
    let mut player = Player::with("");
    fs::write(player.path("moves.txt"), "h8 i9").unwrap();
    player.send(Input::Open(player.path("moves.txt"), None));
    player.wait_until(|player| player.stones().len() == 2);
    player.run(&[Command::Save]);
    player.wait_until(|it| save_dialog(it).is_some());
}

#[test]
fn save_offers_a_new_name_where_it_would_lose_what_the_file_holds() {
    let around = "Round 3\n(;GM[4]RU[Renju];B[hh])\nSent by Ann";
    let changed = "(;GM[4]RU[Renju];B[hh]C[theirs])";
    for (opened, meanwhile) in [(around, around), ("(;GM[4]RU[Renju];B[hh])", changed)] {
        let mut player = Player::opening(opened);
        fs::write(player.path("game.sgf"), meanwhile).unwrap();
        player.run(&[Command::Save]);
        player.wait_until(|it| save_dialog(it).is_some());
        player.choose_file(save_dialog(&player).unwrap().name.clone().into());
        player.await_notice("Saved as game-2.sgf");
        assert_eq!(fs::read_to_string(player.path("game.sgf")).unwrap(), meanwhile);
    }
}

#[test]
#[cfg(unix)]
fn pipes_in_the_home_folder_do_not_block_the_launch() {
    let mut player = Player::with("board.background = 'picture'");
    player.quit();
    let make_pipe = |player: &Player, name: &str| {
        _ = fs::remove_file(player.path(name));
        let made = std::process::Command::new("mkfifo").arg(player.path(name)).status();
        assert!(made.unwrap().success());
    };
    make_pipe(&player, "background.png");
    player.relaunch();
    player.quit();
    for name in [
        "settings.toml",
        "current.sgf",
        "current.lock",
        "progress.json",
        "network.jsonl",
        "recent.txt",
    ] {
        make_pipe(&player, name);
    }
    player.relaunch();
    assert_eq!(player.app.status(), "Your move");
}

#[test]
fn saving_never_replaces_a_damaged_file_unasked() {
    let damaged = "(;GM[4]XX[mine];B[hh];W[i";
    let mut player = Player::opening(damaged);
    assert!(player.notice().contains("read as far as it goes"));
    player.run(&[Command::Save]);
    assert!(player.notice().starts_with("Saving over game.sgf could lose part of it"));
    player.wait_until(|it| save_dialog(it).is_some());
    player.submit_file(&player.path("game.sgf"));
    player.wait_until(|it| save_dialog(it).is_some());
    assert_eq!(save_dialog(&player).unwrap().remark, "game.sgf exists. Save again to replace it.");
    player.choose_file(player.path("one.sgf"));
    player.await_notice("Saved");
    assert_eq!(fs::read_to_string(player.path("game.sgf")).unwrap(), damaged);
    assert!(fs::read_to_string(player.path("one.sgf")).unwrap().contains("XX[mine]"));
}

#[test]
fn a_diagram_shows_the_position_on_the_board() {
    let mut player = Player::opening("(;GM[4];B[hh]LB[aa:here];W[ii]LB[aa:later])");
    player.run(&[Command::PreviousMove]);
    for name in ["diagram", "diagram.svg"] {
        player.run(&[Command::ExportDiagram, Command::Confirm]);
        player.choose_file(player.path(name));
        player.await_notice("Saved as diagram");
        player.run(&[Command::DismissNotice]);
    }
    assert!(image::open(player.path("diagram.png")).is_ok());
    let svg = fs::read_to_string(player.path("diagram.svg")).unwrap();
    assert!(svg.contains(">here<") && !svg.contains(">later<"));
}

#[test]
fn a_diagram_takes_a_range_of_moves_a_crop_and_a_caption() {
    use DiagramInput::{Caption, Cropped, FirstMove, ForPrint, LastMove};
    let mut player = Player::opening("(;GM[4];B[aa];W[hh];B[ih];W[oo])");
    player.run(&[Command::ExportDiagram]);
    for input in [LastMove(3), FirstMove(2), Cropped(true), ForPrint(true), Caption("<1>".into())] {
        player.send(DialogInput::Diagram(input));
    }
    player.run(&[Command::Confirm]);
    player.choose_file(player.path("diagram.svg"));
    player.await_notice("Saved as diagram");
    let svg = fs::read_to_string(player.path("diagram.svg")).unwrap();
    let texts = svg.lines().filter_map(|it| it.strip_suffix("</text>")?.rsplit('>').next());
    assert_eq!(texts.collect::<Vec<_>>().join(" "), "f g h i j k 10 9 8 7 6 2 3 &lt;1&gt;");
    assert!(player.dialog().is_none() && player.app.mode().shown().move_count() == 4);
}

#[test]
fn a_name_typed_while_a_folder_is_read_stays() {
    let mut player = Player::with("");
    player.run(&[Command::Save]);
    player.send(DialogInput::Files(BrowserInput::GoUp));
    player.send(DialogInput::Files(BrowserInput::Name("mine".into())));
    player.wait_until(|it| save_dialog(it).is_some());
    assert_eq!(save_dialog(&player).unwrap().name, "mine");
}
