//! Replaying and editing records.

use std::fs;
use std::time::Duration;

use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, Model};
use tengen::window::ui::{StudyAdapter, TreeAdapter};

use crate::driver::{Driver, FRIENDS, centre};

const GAME: &str = "(;GM[4]PB[Ann]XX[mine];B[hh]C[centre](;W[ii];B[jj]TR[ii])(;W[gg]))";

fn comment(player: &Driver) -> String {
    player.window().global::<StudyAdapter>().get_comment().into()
}

fn saved(player: &Driver) -> String {
    player.control("s");
    player.await_notice("Saved as game.sgf");
    player.click("Dismiss");
    fs::read_to_string(player.path("game.sgf"))
        .unwrap()
        .replace('\n', "")
        .replace("FF[4]CA[UTF-8]", "")
}

#[test]
fn keys_buttons_wheel_slider_and_tree_all_step() {
    let player = Driver::opening(GAME);
    assert_eq!(player.status(), "game.sgf · Move 3");
    assert!(player.shows("i7, white · Triangle"));
    player.press(Key::Home);
    player.press(Key::PageDown);
    assert_eq!(comment(&player), "centre");
    player.click("Next move");
    assert_eq!((player.stones().len(), comment(&player)), (2, String::new()));

    let position = player.position_of("a1");
    player.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: 120.0 });
    assert_eq!(player.status(), "game.sgf · Move 0");
    player.click("Move");
    assert!((1..=2).contains(&player.stones().len()));
    player.click("2 · White g9");
    assert_eq!(player.stones(), ["g9, white", "h8, black"]);
    player.holding(Key::Alt, || player.press(Key::UpArrow));
    assert_eq!(player.stones(), ["h8, black", "i7, white"]);
}

#[test]
fn autoplay_starts_over_keeps_its_speed_and_stops_at_the_end() {
    let player = Driver::opening(GAME);
    player.click("Autoplay");
    player.pass_time(Duration::from_millis(1010));
    assert_eq!(player.stones().len(), 1);
    player.click("Autoplay speed");
    for stones in [2, 3, 3] {
        player.pass_time(Duration::from_millis(510));
        assert_eq!(player.stones().len(), stones);
    }
    assert!(player.shows("Autoplay"));
}

#[test]
fn a_file_is_written_only_on_save_and_keeps_what_it_had() {
    let player = Driver::opening(GAME);
    assert_eq!(saved(&player), GAME);
    player.press(Key::PageUp);
    player.play("a15");
    assert_eq!(player.status(), "game.sgf (edited) · Move 3");
    player.wait_until(|it| {
        fs::read_to_string(it.path("current.sgf")).is_ok_and(|it| it.contains("B[aa]"))
    });
    assert!(!fs::read_to_string(player.path("game.sgf")).unwrap().contains("B[aa]"));

    player.click("Make this the main line > 2 · White g9 > Delete from here");
    assert!(saved(&player).ends_with("C[centre];W[ii](;B[aa])(;B[jj]TR[ii]))"));
    (0..3).for_each(|_| player.control("z"));
    assert_eq!(saved(&player), GAME);
}

#[test]
fn comments_marks_setup_and_information_are_edited() {
    let player = Driver::opening("(;SZ[9])");
    player.click("Comment");
    "pam]".chars().for_each(|key| player.press(key));
    player.press(Key::Escape);
    player.click("Editing tools > Set up white stones");
    player.play("A9 B9 B9");
    player.click("Black to move > Circle");
    player.play("A9");
    player.click("Label");
    player.play("C9 D9");
    player.fill("Label text", "7");
    player.play("E9 F9");
    player.control("i");
    player.fill("Black’s rank", "3d");
    player.fill("Komi", "many");
    assert!(player.shows("KM[many] makes no sense, and was passed over"));
    player.fill("Komi", "7");
    player.click("AGA > Done");
    assert_eq!(
        saved(&player),
        r"(;SZ[9]C[pam\]]AW[aa]PL[W]CR[aa]LB[ca:A][da:B][ea:7][fa:8]BR[3d]KM[7]RU[AGA])"
    );
}

#[test]
fn a_move_in_the_past_of_a_game_branches_and_the_game_waits() {
    let player = Driver::with(FRIENDS);
    player.play("h8 i9 j10");
    player.press(Key::PageUp);
    player.play("h8");
    assert!(player.notice().contains("taken") && player.shows("Move 2 of 3"));
    player.play("a1 a2");
    assert!(player.shows("4 · White a2"));
    player.click("Back to the game");
    assert_eq!(player.stones(), ["j10, black", "i9, white", "h8, black"]);
    player.play("k11");
    player.control("e");
    assert!(player.shows("3 · Black a1") && player.shows("4 · White k11"));
}

#[test]
fn the_computer_plays_on_from_a_variation() {
    let player = Driver::opening(GAME);
    player.click("2 · White g9 > Play on from here > White > Start");
    player.await_reply();
    assert_eq!((player.stones().len(), player.status()), (3, "Your move".into()));
    assert!(player.stones().contains(&"g9, white".into()));
    player.control("b");
    assert_eq!(player.status(), "game.sgf · Move 2");
}

#[test]
fn an_illegal_move_stands_on_the_board_with_its_reason() {
    let player = Driver::opening("(;SZ[9];B[aa];W[aa])");
    assert!(player.notice().contains("Move 2 at A9 is illegal"));
    assert!(player.shows("Illegal move. That point is taken"));
    assert_eq!(
        (player.stones(), player.board().get_flagged().row_count()),
        (vec!["A9, white".into()], 1)
    );
}

#[test]
fn gomoku_marked_as_go_is_noticed_and_switched() {
    let moves = ";B[hh];W[hi];B[ih];W[ii];B[jh];W[ji];B[gh];W[gi];B[fh]";
    let player = Driver::opening(&format!("(;GM[1]SZ[15]{moves})"));
    player.click("Switch to Gomoku");
    assert!(player.shows("i8, black") && player.shows("Five in a row"));
    player.control("i");
    player.click("Go > Done");
    assert!(player.shows("J8, black"));
}

#[test]
fn every_game_of_a_collection_is_reached_and_saved() {
    let player = Driver::opening("(;GM[4]GN[One];B[hh])(;SZ[5]GN[Two];B[aa])(;GM[3])");
    player.holding(Key::Shift, || player.press(Key::RightArrow));
    player.click("Game 1 of 3 > 2. Two");
    player.press(Key::Return);
    assert_eq!(player.stones(), ["A5, black", "C3, white"]);
    player.click("Next game");
    assert!(player.notice().starts_with("Cannot show game 3"));
    assert_eq!(saved(&player), "(;GM[4]GN[One];B[hh])(;SZ[5]GN[Two];B[aa];W[cc])(;GM[3])");
}

#[test]
fn a_turned_board_takes_clicks_and_keys_as_it_is_seen() {
    let player = Driver::opening("(;GM[4]SZ[7:5])");
    player.press(Key::F5);
    let [a1, a5, g1] = ["a1", "a5", "g1"].map(|name| player.position_of(name));
    assert!(a1.y == a5.y && a1.x < a5.x && a1.y < g1.y);
    player.press(Key::F6);
    assert_eq!(player.position_of("a1"), a5);
    player.holding(Key::Shift, || player.press(Key::DownArrow));
    player.press(Key::Return);
    player.play("a1");
    assert_eq!(saved(&player), "(;GM[4]SZ[7:5];B[ec];W[ae])");
}

#[test]
fn a_played_game_gives_up_its_moves_only_in_a_copy() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    player.press(Key::PageUp);
    player.press(Key::Delete);
    player.click("Edit a copy > Delete from here");
    assert!(player.shows("Moves: 7"));
    player.quit();
    assert_eq!(player.kept_games().iter().filter(|game| game.contains("B[lh]")).count(), 1);
}

#[test]
fn assumed_rules_are_announced_and_switched_with_one_click() {
    let player = Driver::opening("(;GM[4];B[hh];W[aa];B[ih];W[ba];B[jf];W[ca];B[jg];W[oo])");
    assert!(player.shows("Freestyle (assumed) · 15×15") && player.shows("j8, empty"));
    player.click("Switch to Renju");
    assert!(player.shows("j8, forbidden") && player.notice().is_empty());
}

#[test]
fn a_branch_is_drawn_next_to_its_line_however_many_follow_it() {
    // Each later branch is long, and pushes the earlier ones a row down.
    let stone = |number: u8| {
        format!(
            ";{}[{}{}]",
            ["B", "W"][usize::from(number % 2)],
            (b'a' + number % 19) as char,
            (b'a' + number / 19) as char
        )
    };
    let branch = |from: u8| (0..30).map(|step| stone(100 + from + step)).collect::<String>();
    let record = (0..60).rev().fold(String::new(), |rest, number| {
        format!("({}{rest})({})", stone(number), branch(number))
    });
    let player = Driver::opening(&format!("(;SZ[19]{record})"));
    player.press(Key::Home);
    let nodes = player.window().global::<TreeAdapter>().get_nodes();
    assert!(nodes.iter().any(|node| node.row == 1) && nodes.iter().any(|node| node.number == 3));
}

#[test]
fn a_candidate_is_pointed_at_excluded_and_added_from_the_table() {
    let player = Driver::opening("(;GM[4]RU[Freestyle]AB[hh][ih][jg][jf]AW[aa][oa]PL[B])");
    player.click("Engine > Find a win");
    player.wait_until(|it| it.shows("j8 wins in 3"));
    let position = centre(&player.find("j8 wins in 3"));
    player.send(WindowEvent::PointerMoved { position });
    assert_eq!(player.board().get_line().row_count(), 5);
    player.click("j8 wins in 3");
    assert_eq!(player.stones().len(), 7);

    player.click("Find a win");
    player.wait_until(|it| it.shows("Exclude this move"));
    assert!(player.board().get_candidates().iter().all(|it| it.text.starts_with('−')));
    player.click("Exclude this move");
    assert!(player.shows("All moves") && player.stones().len() == 7);
}

#[test]
fn the_book_plays_its_move_and_guessing_hides_the_tree() {
    let player = Driver::opening("(;GM[4]RU[Renju]RE[B+];B[hh];W[hg];B[ig])");
    player.click("First move > Book");
    player.wait_until(|it| it.shows("h8 1–0–0"));
    player.click("h8 1–0–0 > Guess the moves");
    player.play("h9");
    assert!(player.shows("At the first try: 1 of 1") && !player.shows("Variations"));
    assert_eq!(player.stones().len(), 3);
}
