use std::fs;

use slint::platform::{Key, WindowEvent};

use crate::driver::{Driver, FRIENDS};

pub fn choose(player: &Driver, name: &str) {
    player.fill("File name or path", player.path(name).to_str().unwrap());
    player.press(Key::Return);
}

#[test]
fn a_saved_game_opens_again_and_the_one_it_replaces_is_kept() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8");
    player.control("s");
    choose(&player, "mine");
    player.await_notice("Saved as mine.sgf");
    player.play("i9");
    player.control("s");
    player.await_notice("Saved as mine.sgf");
    player.play("j10");

    player.control("o");
    choose(&player, "mine.sgf");
    player.await_notice("was kept");
    assert_eq!(player.stones(), ["i9, white", "h8, black"]);
    player.control("n");
    player.press(Key::Return);
    player.quit();
    assert_eq!(player.kept_games().iter().filter(|game| game.contains("B[jf]")).count(), 1);
}

#[test]
fn the_mouse_may_be_beyond_the_edge_of_a_board_that_has_just_been_read() {
    let player = Driver::with(FRIENDS);
    let corners = ["o1", "n1"].map(|name| player.position_of(name));
    fs::write(player.path("small.sgf"), "(;GM[1]SZ[5];B[cc])").unwrap();
    player.control("o");
    choose(&player, "small.sgf");
    for position in corners.into_iter().cycle().take_while(|_| player.stones().is_empty()) {
        player.send(WindowEvent::PointerMoved { position });
    }
    assert_eq!(player.stones(), ["C3, black"]);
}

#[test]
fn a_bad_file_leaves_the_game_untouched() {
    let player = Driver::with(FRIENDS);
    player.play("h8");
    fs::write(player.path("wide.sgf"), "(;GM[4]SZ[40])").unwrap();
    player.control("o");
    choose(&player, "wide.sgf");
    player.await_notice("Cannot open wide.sgf: its board size is 40");
    assert_eq!(player.stones(), ["h8, black"]);
}

#[test]
fn saving_never_replaces_a_damaged_file_unasked() {
    let damaged = "(;GM[4]XX[mine];B[hh];W[i";
    let player = Driver::opening(damaged);
    assert!(player.notice().contains("read as far as it goes"));
    player.control("s");
    assert!(player.notice().starts_with("Saving over game.sgf could lose part of it"));
    choose(&player, "game.sgf");
    assert!(player.shows("game.sgf exists. Save again to replace it."));
    choose(&player, "one.sgf");
    player.await_notice("Saved");
    assert_eq!(fs::read_to_string(player.path("game.sgf")).unwrap(), damaged);
    assert!(fs::read_to_string(player.path("one.sgf")).unwrap().contains("XX[mine]"));
}

#[test]
fn a_game_finished_twice_is_one_file() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.control("z");
    player.launch(None);
    player.play("o15 a5");
    player.quit();
    assert!(
        matches!(&player.kept_games()[..], [game] if game.contains("RE[W+]") && game.contains("B[lh]"))
    );
}

#[test]
fn a_disk_that_takes_nothing_gives_one_message_and_play_goes_on() {
    let player = Driver::with(FRIENDS);
    fs::create_dir(player.path("current.sgf")).unwrap();
    player.play("h8");
    player.await_notice("Cannot save current.sgf");
    player.click("Dismiss");
    player.play("i9 j10");
    player.control("s");
    choose(&player, "elsewhere.sgf");
    player.await_notice("Saved");
    player.click("Dismiss");
    assert_eq!((player.stones().len(), player.notice()), (3, String::new()));
}

#[test]
fn stepping_back_through_a_finished_game_leaves_its_copy_the_result() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.click("Undo > Undo > New game > Start");
    player.quit();
    assert!(matches!(&player.kept_games()[..], [game] if game.contains("RE[B+]")));
}

#[test]
fn a_poorer_format_says_what_it_drops_and_does_not_become_the_file() {
    let player = Driver::opening("(;GM[4];B[hh]C[centre])");
    player.click("File > Save as…");
    choose(&player, "moves.txt");
    player.await_notice("Saved as moves.txt\nComments are dropped");
    assert_eq!(fs::read_to_string(player.path("moves.txt")).unwrap().trim(), "h8");
    assert!(player.status().starts_with("game.sgf"));
}

#[test]
fn a_diagram_shows_the_position_on_the_board() {
    let player = Driver::opening("(;GM[4];B[hh]LB[aa:here];W[ii]LB[aa:later])");
    player.press(Key::PageUp);
    for name in ["diagram", "diagram.svg"] {
        player.click("File > Export a diagram…");
        choose(&player, name);
        player.await_notice("Saved as diagram");
        player.click("Dismiss");
    }
    assert!(image::open(player.path("diagram.png")).is_ok());
    let svg = fs::read_to_string(player.path("diagram.svg")).unwrap();
    assert!(svg.contains(">here<") && !svg.contains(">later<"));
}

#[test]
fn a_game_goes_through_the_clipboard_as_sgf_and_as_moves() {
    let player = Driver::opening("(;GM[4]PB[Ann];B[hh](;W[ii])(;W[aa]))");
    player.control("v");
    player.await_notice("Cannot paste the clipboard: it is empty");
    player.control("c");
    player.control("v");
    player.wait_until(|player| player.status() == "Move 2");
    assert!(player.shows("Ann"));

    player.click("2 · White a15 > Edit > Copy as moves > Edit > Paste a game");
    player.wait_until(|player| !player.shows("Ann"));
    assert_eq!(player.stones(), ["a15, white", "h8, black"]);
}

#[test]
fn recent_files_outlive_a_restart_and_drop_one_that_has_gone() {
    let mut player = Driver::opening("(;GM[4];B[hh])");
    player.click("New game > Start");
    player.launch(None);
    player.click("File > Open recent > game.sgf");
    player.wait_until(|player| player.stones() == ["h8, black"]);

    fs::remove_file(player.path("game.sgf")).unwrap();
    player.click("File > Open recent > game.sgf");
    player.await_notice("Cannot open game.sgf");
    player.quit();
    assert_eq!(fs::read_to_string(player.path("recent.txt")).unwrap(), "");
}

#[test]
fn saving_adds_the_extension_and_creates_no_folder() {
    let player = Driver::with("");
    for (name, notice) in
        [("typo/game", "Cannot save game.sgf"), ("game.v2", "Saved as game.v2.sgf")]
    {
        player.control("s");
        choose(&player, name);
        player.await_notice(notice);
    }
    player.click("Dismiss");
    assert!(player.notice().is_empty() && !player.path("typo").exists());
}

#[test]
fn another_format_opens_and_is_not_saved_over() {
    let mut player = Driver::unlaunched("");
    fs::write(player.path("moves.txt"), "h8 i9").unwrap();
    player.launch(Some(player.path("moves.txt")));
    player.wait_until(|player| player.stones().len() == 2);
    player.control("s");
    assert!(player.shows("Save the game"));
}

#[test]
fn save_offers_a_new_name_where_it_would_lose_what_the_file_holds() {
    let around = "Round 3\n(;GM[4]RU[Renju];B[hh])\nSent by Ann";
    let changed = "(;GM[4]RU[Renju];B[hh]C[theirs])";
    for (opened, meanwhile) in [(around, around), ("(;GM[4]RU[Renju];B[hh])", changed)] {
        let player = Driver::opening(opened);
        fs::write(player.path("game.sgf"), meanwhile).unwrap();
        player.control("s");
        player.wait_until(|it| it.shows("Save the game"));
        player.press(Key::Return);
        player.await_notice("Saved as game-2.sgf");
        assert_eq!(fs::read_to_string(player.path("game.sgf")).unwrap(), meanwhile);
    }
}

#[test]
fn a_game_that_cannot_be_saved_has_a_lasting_sign_and_quit_asks() {
    let player = Driver::with(FRIENDS);
    fs::create_dir(player.path("current.sgf")).unwrap();
    player.play("h8");
    player.wait_until(|it| it.shows("Not saved: it is a folder"));
    player.click("Dismiss");
    player.send(WindowEvent::CloseRequested);
    player.wait_until(|it| it.shows("Quit without saving?") && it.shows("Quit anyway"));
    player.click("Save as…");
    assert!(player.shows("Save the game") && player.shows("Not saved: it is a folder"));

    fs::remove_dir(player.path("current.sgf")).unwrap();
    player.wait_until(|it| !it.shows("Not saved: it is a folder"));
    assert!(fs::read_to_string(player.path("current.sgf")).unwrap().contains("B[hh]"));
}

#[test]
fn a_guessed_encoding_is_announced_and_corrected_from_a_preview() {
    let mut player = Driver::unlaunched("");
    let (text, ..) = encoding_rs::BIG5.encode("(;SZ[9]PB[王元]PW[Ann];B[ee])");
    fs::write(player.path("game.sgf"), text).unwrap();
    player.launch(Some(player.path("game.sgf")));
    player.await_notice("guess");
    player.click("Choose the encoding…");
    let row = "Traditional Chinese (Big5) · 王元 – Ann";
    player.wait_until(|it| it.shows(row));
    player.click(row);
    player.wait_until(|it| it.shows("王元") && it.notice().is_empty());
    player.control("s");
    player.await_notice("Saved as game.sgf");
    assert!(fs::read_to_string(player.path("game.sgf")).unwrap().contains("PB[王元]"));
}

#[test]
#[cfg(unix)]
fn pipes_in_the_home_folder_do_not_block_the_launch() {
    let mut player = Driver::unlaunched("board.background = 'picture'");
    let make_pipe = |player: &Driver, name: &str| {
        _ = fs::remove_file(player.path(name));
        let made = std::process::Command::new("mkfifo").arg(player.path(name)).status();
        assert!(made.unwrap().success());
    };
    make_pipe(&player, "background.png");
    player.launch(None);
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
    player.launch(None);
    assert_eq!(player.status(), "Your move");
}
