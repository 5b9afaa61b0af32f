//! The course, puzzles and a teacher's sets.

use std::fs;

use chrono::Days;
use tengen::app::dialog::learn::{LearnInput, LearnPage};
use tengen::app::learn::{Drill, Selection};
use tengen::app::{BoardInput, Command, Dialog, DialogInput, PuzzleSource};
use tengen::board::Point;
use tengen::coach::Theme;
use tengen::coach::puzzle::{Stage, Topic};
use tengen::engine::StopSignal;
use tengen::game::{Move, Reach};
use tengen::rating::Pool;

use crate::player::{FRIENDS, Player};

const FOUR_THREE: Selection = Selection::Topic(Topic::attack(Theme::FourThree));

fn drill(player: &Player) -> &Drill {
    player.app.mode().drill().unwrap()
}

fn stage(player: &Player) -> Stage {
    drill(player).attempt().stage()
}

fn page(player: &Player) -> &LearnPage {
    let Some(Dialog::Learn(page)) = player.dialog() else { panic!("Learn is not open") };
    page
}

fn send(player: &mut Player, inputs: &[LearnInput]) {
    if player.dialog().is_none() {
        player.run(&[Command::Learn]);
    }
    inputs.iter().for_each(|&input| player.send(DialogInput::Learn(input)));
}

fn play(player: &mut Player, at: Move) {
    match at {
        Move::Place(point) => player.send(BoardInput::Click(point, Reach::Group)),
        Move::Pass => player.send(Command::Pass),
    }
    player.wait_until(|it| stage(it) != Stage::Judging);
}

fn solve(player: &mut Player) {
    while stage(player) == Stage::Open {
        let tip = drill(player).attempt().question().tip(1, &StopSignal::default());
        play(player, tip.unwrap().at);
    }
    assert_eq!(stage(player), Stage::Solved);
}

fn rating(player: &mut Player) -> f64 {
    send(player, &[]);
    page(player).ratings().of_player(player.app.player())
}

#[test]
fn text_from_another_thread_is_in_the_players_language() {
    let mut player = Player::with("language = 'zh-CN'");
    player.run(&[Command::Lesson]);
    solve(&mut player);
    assert_eq!(drill(&player).remark(), "五子连珠，你赢了。");
}

#[test]
fn a_position_with_only_its_passes_is_no_problem() {
    let mut player = Player::with("");
    player.open("(;SZ[7]AB[da:dg]AW[ea:eg];B[];W[])");
    player.run(&[Command::SolveFile]);
    player.await_notice("no problem");
    assert!(player.app.mode().drill().is_none());
}

#[test]
fn a_puzzle_whose_moves_were_shown_stays_unsolved() {
    let mut player = Player::with("");
    send(&mut player, &[LearnInput::Select(FOUR_THREE), LearnInput::Pick(0)]);
    while stage(&player) == Stage::Open {
        player.run(&[Command::Hint]);
        player.wait_until(|it| it.hint().remedy.is_some());
        player.run(&[Command::Hint]);
        let point = player.hint().advice.point.unwrap();
        play(&mut player, Move::Place(point));
    }
    assert!(stage(&player) == Stage::Solved && player.app.progress().solved.is_empty());
    assert!(drill(&player).remark().contains("does not count"));

    for (days, solved) in [(0, 0), (1, 1)] {
        player.relaunch();
        player.today.set(player.today.get() + Days::new(days));
        send(&mut player, &[LearnInput::Select(FOUR_THREE), LearnInput::Pick(0)]);
        solve(&mut player);
        assert_eq!(player.app.progress().solved.len(), solved);
    }
}

#[test]
fn a_unit_goes_on_where_it_was_left_and_the_first_of_go_leads_to_capture_go() {
    let unit = [LearnInput::Pool(Pool::Go), LearnInput::Select(Selection::Unit(0))];
    let mut player = Player::with("");
    send(&mut player, &unit);
    solve(&mut player);
    player.relaunch();
    send(&mut player, &unit);
    assert_eq!(drill(&player).progress().0, 2);
    while player.app.mode().drill().is_some() {
        solve(&mut player);
        player.run(&[Command::Next]);
    }
    assert!(
        player.app.progress().solved.contains("lesson-go")
            && player.app.progress().tries.is_empty()
    );

    player.run(&[Command::Confirm]);
    assert!(player.table().setup().rules.is_capture_go());
    // Stones along the edge, with no thought for their liberties.
    while player.table().position().outcome().is_none() {
        let position = player.table().position();
        let point =
            position.grid().empty_points().find(|&it| position.check(Move::Place(it)).is_ok());
        player.send(BoardInput::Click(point.unwrap(), Reach::Group));
        player.await_reply();
    }
    player.relaunch();
    assert_eq!(player.reason(), "First capture");
    let career = player.app.ledger().history().career(player.app.player(), Pool::Go);
    assert_eq!(career.and_then(|it| it.estimate()), None);
}

#[test]
fn only_a_first_try_is_rated_and_it_moves_the_puzzles_rating_too() {
    let mut player = Player::with("");
    let first = rating(&mut player);
    send(&mut player, &[LearnInput::Select(FOUR_THREE), LearnInput::Pick(20)]);
    let puzzle = drill(&player).attempt().puzzle().clone();
    player.run(&[Command::Hint]);
    solve(&mut player);
    assert!(drill(&player).remark().contains("(−"));
    let lowered = rating(&mut player);
    let own = puzzle.rating().unwrap();
    assert!(lowered < first && page(&player).ratings().of_puzzle(puzzle.id(), own) > own.into());

    send(&mut player, &[LearnInput::Pick(20)]);
    solve(&mut player);
    player.relaunch();
    assert_eq!(rating(&mut player), lowered);
    assert_eq!(page(&player).topics()[0].0, Topic::attack(Theme::FourThree));
    send(&mut player, &[LearnInput::Select(Selection::ForPlayer)]);
    solve(&mut player);
    assert!(rating(&mut player) > lowered);
}

#[test]
fn the_theme_of_a_blunder_in_a_game_is_what_is_practised() {
    let mut player = Player::with(FRIENDS);
    player.play("h8 h9 i8 i9 j7 j9 c13 g9 a1 f9");
    player.run(&[Command::ToggleReview]);
    player.wait_until(|it| !it.app.progress().mistakes.is_empty());
    send(&mut player, &[]);
    let (weakest, progress) = page(&player).topics()[0];
    assert!(progress.mistakes > 0);
    send(&mut player, &[LearnInput::Select(Selection::ForPlayer)]);
    let mut topics = Vec::new();
    while player.app.mode().drill().is_some() {
        topics.extend(drill(&player).attempt().puzzle().topic());
        player.run(&[Command::Next]);
    }
    assert!(topics.len() == 10 && topics.contains(&weakest), "{topics:?}");
}

#[test]
fn the_streak_counts_days_in_a_row() {
    let mut player = Player::with("");
    let mut streaks = Vec::new();
    for days in [0, 1, 1, 2] {
        player.today.set(player.today.get() + Days::new(days));
        streaks.push(player.app.progress().streak(player.today.get()));
        send(&mut player, &[LearnInput::Select(Selection::Daily)]);
        solve(&mut player);
        player.run(&[Command::Next]);
        streaks.push(player.app.progress().streak(player.today.get()));
    }
    assert_eq!(streaks, [0, 1, 1, 2, 2, 3, 0, 1]);
}

#[test]
fn back_leads_to_the_previous_puzzle_and_then_to_the_list_the_page_and_the_game() {
    let mut player = Player::with("");
    send(
        &mut player,
        &[LearnInput::Select(FOUR_THREE), LearnInput::TurnPage(1), LearnInput::Pick(30)],
    );
    player.run(&[Command::PreviousPuzzle, Command::CloseOverlay]);
    assert_eq!(page(&player).state().list.as_ref().unwrap().first, 29);
    player.run(&[Command::CloseOverlay]);
    assert!(page(&player).state().list.is_none());
    player.run(&[Command::CloseOverlay]);
    assert!(player.dialog().is_none() && player.app.mode().play().is_some());
}

#[test]
fn a_go_problem_is_zoomed_and_the_cursor_stays_in_view() {
    let mut player = Player::opening("(;SZ[19]AW[ra][rb][sb]AB[qa][qb][rc][sc];B[sa]C[Correct])");
    player.run(&[Command::SolveFile]);
    player.wait_until(|it| it.app.mode().drill().is_some());
    let view = player.app.mode().view();
    assert_eq!((view.origin, view.size.width()), (Point::new(12, 0), 7));
    (0..20).for_each(|_| player.send(BoardInput::StepCursor(-1, 0)));
    assert_eq!(player.app.pointer().aim().point(), Some(Point::new(12, 3)));
}

#[test]
fn a_teachers_files_are_sets_with_each_players_progress() {
    let problem = |point: &str| format!("(;SZ[9]AW[{point}];B[ee]C[Correct])");
    let mut player = Player::with("");
    for (name, text) in [
        ("problems/Week 1.SGF", problem("aa") + &problem("ab") + &problem("ee")),
        ("problems/five.sgf", "(;GM[4]AB[hh][hi][hj];B[hk]C[RIGHT])".into()),
        ("problems/cut off.sgf", "not a record".into()),
        ("stick/ladders/10.sgf", problem("ba")),
        ("stick/ladders/2.sgf", problem("bb")),
        ("stick/ladders/._2.sgf", problem("bc")),
        ("stick/game.sgf", "(;SZ[9];B[aa];W[bb])".into()),
    ] {
        fs::create_dir_all(player.path(name).parent().unwrap()).unwrap();
        fs::write(player.path(name), text).unwrap();
    }
    let ann = player.add("Ann");
    send(&mut player, &[]);
    player.wait_until(|it| !page(it).refused_files().is_empty());
    assert_eq!(page(&player).sets().len(), 1);
    send(&mut player, &[LearnInput::Pool(Pool::Go)]);
    let sets: Vec<_> =
        page(&player).sets().iter().map(|it| (it.source.clone(), it.puzzles.len())).collect();
    assert_eq!(sets, ["Week 1", "ladders"].map(|name| (PuzzleSource::File(name.into()), 2)));
    let refused = Vec::from_iter(page(&player).refused_files().iter().map(|it| &it.0));
    assert_eq!(refused, ["cut off.sgf", "Week 1.SGF"]);

    send(&mut player, &[LearnInput::ListSet(1), LearnInput::Pick(0)]);
    assert!(player.has_point("B8, white"));
    solve(&mut player);
    player.run(&[Command::LeaveDrill]);
    let (page, own) = (page(&player), player.app.player());
    let set = page.state().list.as_ref().unwrap();
    assert!(page.everyone().len() == 2 && page.everyone().iter().any(|it| it.0 == ann));
    for (id, progress) in page.everyone() {
        assert_eq!(set.count_solved(progress), usize::from(*id == own));
    }
}
