//! Hints, analysis, reviews, puzzles and lessons.

use std::fs;
use std::time::Duration;

use chrono::Days;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, Model};
use tengen::engine::StopSignal;
use tengen::window::Contact;
use tengen::window::ui::{DrillAdapter, Form, LearnAdapter, ReviewAdapter, Setting};

use crate::driver::{Driver, FRIENDS};

/// White misses a win in two with move 8, and Black wins with one of its own.
const MISSED_WIN: &str = "h8 h9 i8 i9 j7 j9 c13 m13 g8 m3 f8 e8 j8";

fn review(player: &Driver) -> ReviewAdapter<'_> {
    player.window().global()
}

fn await_review(player: &Driver) {
    player.wait_until(|it| review(it).get_active() && review(it).get_progress() >= 1.0);
}

fn await_outcome(player: &Driver) -> String {
    let outcome = |it: &Driver| it.window().global::<DrillAdapter>().get_outcome();
    player.wait_until(|it| !outcome(it).is_empty());
    outcome(player).into()
}

fn await_stones(player: &Driver, count: usize) {
    player.wait_until(|it| it.stones().len() == count);
}

#[test]
fn a_hint_shows_the_threat_and_then_the_move_and_marks_the_game() {
    let mut player = Driver::with(FRIENDS);
    player.play("h8 g8 i8 a3 j8 a5 l8");
    player.click("Hint");
    player.await_notice("This four threatens five");
    assert_eq!(
        (player.board().get_bands().row_count(), player.board().get_candidates().row_count()),
        (1, 0)
    );
    player.click("Show the move");
    assert_eq!(
        (player.notice().as_str(), player.board().get_candidates().row_count()),
        ("Play k8.", 1)
    );
    player.play("a7");
    assert_eq!((player.notice().as_str(), player.board().get_candidates().row_count()), ("", 0));
    player.control("z");
    player.launch(None);
    player.play("a7 k8");
    assert!(player.shows("Five in a row · With help\nBlack 1 – 0 White"));
}

#[test]
fn analysis_shows_candidates_their_lines_and_a_bar_and_follows_the_board() {
    let player = Driver::with(FRIENDS);
    player.play("h8 a1 i8 a3 j8 a5");
    player.press("l");
    player.wait_until(|it| it.board().get_standing() == "Black wins in 2");
    let best = player.board().get_candidates().row_data(0).unwrap();
    assert_eq!(best.text, "+2");
    let name = if best.cell == 7 * 15 + 6 { "g8" } else { "k8" };
    player.send(WindowEvent::PointerMoved { position: player.position_of(name) });
    assert_eq!(player.board().get_line().row_count(), 3);
    player.play(name);
    player.wait_until(|it| it.board().get_standing() == "Black wins in 1");
    player.press(Key::Escape);
    assert!(
        player.board().get_standing().is_empty()
            && player.board().get_candidates().row_count() == 0
    );
}

#[test]
fn a_long_press_on_a_candidate_shows_its_line_and_places_nothing() {
    let player = Driver::with(&format!("{FRIENDS}touch.mode = 'on'\ntouch.direct = true"));
    player.tap("h8 > g8 > i8 > a3 > j8 > a5 > l8 > Home > Analyse > Live analysis");
    player.wait_until(|it| it.board().get_candidates().row_count() == 1);
    player.pass_time(Duration::from_secs(1));
    player.finger(0, Contact::Down(player.position_of("k8")));
    player.pass_time(Duration::from_secs(1));
    player.finger(0, Contact::Up);
    assert!(player.board().get_line().row_count() > 0 && player.stones().len() == 7);
}

#[test]
#[ignore = "needs GNU Go"]
fn an_engine_that_offers_no_analysis_says_so() {
    let gnugo = crate::support::gnugo();
    let player = Driver::with(&format!(
        "game = 'go'\n[[engines]]\nname = 'GNU Go'\ngame = 'go'\npath = '{gnugo}'\narguments = ['--mode', 'gtp']"
    ));
    player.click("Settings > Engines");
    player.window().global::<Form>().invoke_choose(Setting::Analyst, 1);
    player.click("Close");
    player.press("l");
    player.await_notice("GNU Go cannot analyse: it offers no analysis.");
}

#[test]
fn one_click_reviews_a_game_whose_mistake_is_tried_again_and_comes_back_another_day() {
    let mut player = Driver::with(FRIENDS);
    player.play(MISSED_WIN);
    player.click("Review");
    await_review(&player);
    review(&player).invoke_seek(8);
    assert!(
        review(&player).get_text().starts_with("White had an open three")
            && player.shows("Blunder")
    );
    assert_eq!(player.board().get_rings().row_count(), 1);

    player.click("Try again");
    assert!(player.stones().len() == 7 && player.shows("Force a win in 2 moves."));
    player.play("a1");
    assert_eq!(await_outcome(&player), "Not this one");
    player.click("Try again");
    player.play("g9");
    await_stones(&player, 9);
    player.play(if player.shows("f9, empty") { "f9" } else { "k9" });
    assert_eq!(await_outcome(&player), "Correct");
    player.click("Back to the review > Next moment");
    assert_ne!(review(&player).get_moves_shown(), 8);

    player.today = player.today + Days::new(1);
    player.launch(None);
    let [kept] = &player.kept_games()[..] else { panic!() };
    assert!(
        kept.contains("BM[2]")
            && kept.contains("White had an open three")
            && !kept.contains("TGHELP")
    );
    player.press("r");
    await_review(&player);
    player.press(Key::F2);
    let label = |it: &Driver| it.window().global::<LearnAdapter>().get_standing().mistakes;
    let before = label(&player);
    player.click(&before);
    assert!(before.contains('·') && player.status() == "My mistakes");
    player.press("h");
    player.launch(None);
    player.press(Key::F2);
    assert_ne!(label(&player), before);
}

#[test]
fn a_reviewed_file_is_left_alone_and_the_library_gets_the_review() {
    let text = "(;GM[4];B[hh]C[mine];W[hg];B[ih];W[ig];B[ji];W[jg];B[cc];W[mc])";
    let mut player = Driver::opening(text);
    player.click("Review");
    await_review(&player);
    player.click("Key moment: move 8");
    assert_eq!(player.board().get_candidates().row_count(), 0);
    player.click("Show me");
    assert_eq!(player.board().get_tags().row_count(), 1);
    assert!(!player.shows("m13, white") && player.stones().len() == 8);
    player.quit();
    assert_eq!(fs::read_to_string(player.path("game.sgf")).unwrap(), text);
    let [kept] = &player.kept_games()[..] else { panic!() };
    assert!(kept.contains("C[mine]") && kept.contains("In place of move 8"));
    assert!(!player.path("progress.json").exists());
}

#[test]
fn a_puzzle_leaves_the_game_and_its_clock_waiting_and_its_solution_is_remembered() {
    let mut player = Driver::with(&format!("{FRIENDS}gomoku.time = 'sudden-death'"));
    player.play("h8");
    player.press(Key::F2);
    player.click("Go > Today’s puzzle");
    assert_eq!(player.status(), "Today’s puzzle");
    player.pass_time(Duration::from_secs(600));
    player.control("e");
    assert_eq!(player.notice(), "Leave the puzzle first");
    solve(&player);
    player.press(Key::Escape);
    player.press(Key::Escape);
    assert_eq!((player.stones().len(), player.status().as_str()), (1, "White to move"));

    player.launch(None);
    player.press(Key::F2);
    player.click("Go");
    assert_eq!(player.window().global::<LearnAdapter>().get_daily().detail, "Days in a row: 1");
}

#[test]
fn a_puzzle_is_picked_from_a_list_and_played_on_its_part_of_the_board() {
    let player = Driver::with("");
    player.press(Key::F2);
    player.click("Go");
    let learn = player.window().global::<LearnAdapter>();
    let topic = learn.get_topics().iter().position(|it| it.title == "Killing a group");
    learn.invoke_choose_topic(topic.unwrap() as i32);
    player.click("Next page > Puzzle 25");
    player.run(tengen::window::ui::Command::Rotate);
    assert!(
        player.board().get_metrics().columns < player.app().mode().shown().size().width().into()
    );
    solve(&player);
    player.click("Previous puzzle");
    assert!(player.window().global::<DrillAdapter>().get_place().starts_with("24 of "));
}

#[test]
fn the_first_screen_offers_a_lesson_until_it_is_done() {
    const OFFER: &str = "New to Gomoku? Learn the rules";
    let mut player = Driver::with("");
    player.click(OFFER);
    while player.app().mode().drill().is_some() {
        solve(&player);
        player.click(if player.shows("Finish") { "Finish" } else { "Next" });
    }
    player.launch(None);
    assert!(player.stones().is_empty() && !player.shows(OFFER));
}

/// Clicks each answer by its name.
fn solve(player: &Driver) {
    while player.app().mode().awaits_move() {
        let question = player.app().mode().drill().unwrap().attempt().question().clone();
        let answer = question.tip(1, &StopSignal::default()).unwrap().at.point().unwrap();
        player.play(&question.position.name(answer));
        player.wait_until(|it| it.app().mode().awaits_move() || it.shows("Correct"));
    }
}
