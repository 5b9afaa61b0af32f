//! The solvers, the stock of puzzles, files of problems and the schedule.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use chrono::{Days, NaiveDate};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tengen::board::{Orientation, Point, Stone};
use tengen::coach::Theme;
use tengen::coach::puzzle::{self, Attempt, Goal, Puzzle, Schedule, Stage, Topic, stock};
use tengen::engine::StopSignal;
use tengen::formats;
use tengen::game::{Mark, Move, Position, Shape};
use tengen::go::RuleSet;
use tengen::go::reading::{CaptureSearch, LifeAndDeath};
use tengen::gomoku::{DEFAULT_SIZE, Rule};
use tengen::rating::Pool;

use crate::support;
use crate::support::go::{diagram, point, points};

pub fn answer(attempt: &mut Attempt, at: Move) -> Stage {
    let question = attempt.question().clone();
    if attempt.play(at).is_ok() {
        attempt.take(question.rule(at, &StopSignal::default()));
    }
    attempt.stage()
}

pub fn try_moves(puzzle: &Puzzle, names: &str) -> Attempt {
    let (mut attempt, setup) = (Attempt::new(puzzle), puzzle.setup());
    for name in names.split(' ') {
        answer(
            &mut attempt,
            Move::Place(setup.rules.kind().parse_point(name, setup.size).unwrap()),
        );
    }
    attempt
}

/// How many moves it takes.
pub fn solve_by_hints(puzzle: &Puzzle) -> u8 {
    let mut attempt = Attempt::new(puzzle);
    for moves in 1..20 {
        let tip = attempt
            .question()
            .tip(1, &StopSignal::default())
            .unwrap_or_else(|| panic!("{} has no hint", puzzle.id()));
        match answer(&mut attempt, tip.at) {
            Stage::Solved => return moves,
            stage => assert_eq!(stage, Stage::Open, "{}", puzzle.id()),
        }
    }
    panic!("{} has no end", puzzle.id())
}

#[test]
fn the_stock_is_large_themed_rated_a_third_defensive_and_has_no_twins() {
    let count = |pool| stock(pool).len();
    assert!(count(Pool::Gomoku) + count(Pool::Renju) >= 3000 && count(Pool::Go) >= 1000);
    for pool in Pool::ALL {
        let defensive = stock(pool).iter().filter(|it| it.topic().unwrap().is_defensive).count();
        assert!(3 * defensive >= count(pool), "{pool:?}");
        assert!(stock(pool).iter().map(|it| it.rating().unwrap()).is_sorted());
        let mut seen = HashSet::new();
        for puzzle in stock(pool) {
            let start = puzzle.start();
            let turned = |view: Orientation| {
                let stones = start.grid().stones();
                let own = stones.map(|(at, it)| (view.point(at, start.size()), it == start.turn()));
                Vec::from_iter(BTreeMap::from_iter(own))
            };
            assert!(seen.insert(Orientation::all().map(turned).min()), "{}", puzzle.id());
        }
    }
}

#[test]
fn a_longer_capture_is_rated_higher_and_life_and_death_is_not_for_a_first_day() {
    let median = |is_kind: &dyn Fn(&Goal) -> bool| {
        let ratings = stock(Pool::Go).iter().filter(|it| is_kind(it.goal())).map(Puzzle::rating);
        let ratings: Vec<_> = ratings.flatten().collect();
        ratings[ratings.len() / 2]
    };
    let captures =
        [1, 2, 3].map(|moves| median(&|it| matches!(it, Goal::Capture(own, _) if *own == moves)));
    assert!(captures.is_sorted() && captures[0] < 600, "{captures:?}");
    assert!(median(&|it| matches!(it, Goal::LifeAndDeath(..))) > captures[1]);
}

#[test]
fn every_puzzle_of_the_last_release_is_still_there_under_its_id() {
    let all: Vec<_> = Pool::ALL.into_iter().flat_map(stock).map(Puzzle::id).collect();
    let ids: HashSet<_> = all.iter().copied().collect();
    assert_eq!(ids.len(), all.len());
    let released = include_str!("../fixtures/v1/puzzle-ids.txt").lines();
    assert_eq!(Vec::from_iter(released.filter(|id| !ids.contains(id))), [""; 0]);
}

/// The program that makes the puzzles plays every one through.
#[test]
fn a_sample_of_the_stock_is_solved_by_its_hints_and_not_by_a_move_in_a_corner() {
    for puzzle in Pool::ALL.into_iter().flat_map(|pool| stock(pool).iter().step_by(53)) {
        let moves = solve_by_hints(puzzle);
        if let Goal::Five(stated) | Goal::Capture(stated, _) = puzzle.goal() {
            assert_eq!(moves, *stated, "{}", puzzle.id());
        }
        let mut attempt = Attempt::new(puzzle);
        let stage = answer(&mut attempt, far_move(puzzle));
        assert!(stage == Stage::Failed || attempt.remark().contains("quicker"), "{}", puzzle.id());
    }
}

/// The legal move that is furthest from all stones.
pub fn far_move(puzzle: &Puzzle) -> Move {
    let start = puzzle.start();
    let is_answer = |at: &Move| matches!(puzzle.goal(), Goal::OneOf(all) if all.contains(at));
    let distance =
        |at: &Move| start.grid().stones().map(|it| it.0.distance(at.point().unwrap())).min();
    let moves = start.grid().empty_points().map(Move::Place);
    moves.filter(|at| start.check(*at).is_ok() && !is_answer(at)).max_by_key(distance).unwrap()
}

#[test]
fn a_counter_attack_is_no_defence_unless_the_threat_is_gone_after_it() {
    let topic = Some(Topic::defence(Theme::FourThree));
    let is_plain = |it: &&Puzzle| it.topic() == topic && it.points().iter().all(|at| at.y < 10);
    let plain = stock(Pool::Gomoku).iter().find(is_plain).unwrap();
    let (mut start, turn) = (plain.start(), plain.start().turn());
    start.set_up(support::points("b1 c1 d1").into_iter(), Some(turn));
    start.set_up(support::points("a1").into_iter(), Some(turn.other()));
    start.set_turn(turn);
    let puzzle = Puzzle::set(&start, &[], plain.goal().clone());
    assert_eq!(solve_by_hints(&puzzle), 1);
    let delayed = try_moves(&puzzle, "f1");
    assert!(delayed.stage() == Stage::Failed && delayed.remark().contains("puts the attack off"));
    let ignored = Attempt::new(&puzzle).question().rule(far_move(&puzzle), &StopSignal::default());
    assert!(ignored.remark.contains("a four and an open three") && ignored.refutation.is_some());
}

#[test]
fn a_players_set_is_near_their_rating_and_half_of_it_is_what_they_need() {
    let all: Vec<_> =
        stock(Pool::Gomoku).iter().map(|it| (it, it.rating().unwrap().into())).collect();
    let (need, mut rng) = (Topic::defence(Theme::FourThree), StdRng::seed_from_u64(1));
    for rating in [800.0, 1600.0] {
        let set = puzzle::for_player(&all, rating, &BTreeMap::new(), &mut rng);
        let mean = set.iter().map(|it| f64::from(it.rating().unwrap())).sum::<f64>() / 10.0;
        assert!((rating - 270.0..rating + 30.0).contains(&mean), "{mean}");
        let set = puzzle::for_player(&all, rating, &[(need, 1.0)].into(), &mut rng);
        assert!(set.iter().filter(|it| it.topic() == Some(need)).count() >= 5);
        assert_eq!(set.iter().map(Puzzle::id).collect::<HashSet<_>>().len(), 10);
    }
}

#[test]
fn no_puzzle_of_the_day_comes_twice_in_a_year() {
    for pool in Pool::ALL {
        let days = NaiveDate::from_ymd_opt(2027, 1, 1).unwrap().iter_days().take(365);
        let ids = days.map(|day| puzzle::of_the_day(stock(pool), day).unwrap().id());
        assert_eq!(ids.collect::<HashSet<_>>().len(), 365);
    }
}

fn five(black: &str, white: &str, moves: u8) -> Puzzle {
    let mut position = Position::new(DEFAULT_SIZE, Rule::Freestyle.into());
    position.set_up(support::points(black).into_iter(), Some(Stone::Black));
    position.set_up(support::points(white).into_iter(), Some(Stone::White));
    position.set_turn(Stone::Black);
    Puzzle::set(&position, &[], Goal::Five(moves))
}

#[test]
fn every_winning_move_is_accepted_even_a_slow_or_a_quiet_one() {
    let puzzle = five("g8 h8 i8 c3 d3 e3", "a15 c15 o15 o1", 2);
    for (first, remark) in
        [("f8", ""), ("j8", ""), ("f3", ""), ("k8", "quicker"), ("m13", "quicker")]
    {
        let attempt = try_moves(&puzzle, first);
        assert_eq!(attempt.stage(), Stage::Open, "{first}");
        assert!(
            attempt.remark().contains(remark) && attempt.remark().is_empty() == remark.is_empty()
        );
    }
    let mut attempt = try_moves(&five("g8 h8 i8", "g10 h10 i10", 2), "a1");
    assert!(attempt.stage() == Stage::Failed && !attempt.is_clean());
    attempt.retry();
    assert_eq!(attempt.shown().grid().stones().count(), 6);
}

#[test]
fn the_move_of_the_game_is_crossed_out_and_never_a_better_one() {
    let read = |played: &str| {
        let text = format!("(;GM[4]SZ[15]AB[gh][hh][ih][jh]AW[fh]PL[W]TGGOAL[better {played}])");
        Puzzle::read(Arc::new(formats::read(text.as_bytes()).unwrap().first)).unwrap()
    };
    assert_eq!(try_moves(&read("aa"), "k8").stage(), Stage::Solved);
    assert_eq!(try_moves(&read("kh"), "k8").stage(), Stage::Failed);
    let marks = Attempt::new(&read("aa")).markup().marks;
    assert_eq!(Vec::from_iter(marks), [(Point::new(0, 0), Mark::Shape(Shape::Cross))]);
}

#[test]
fn the_defender_puts_the_loss_off_with_its_fours() {
    let attempt = try_moves(&five("f8 g8 h9 h10 a2", "b2 c2 d2 o15", 4), "h8");
    let reply = attempt.shown().moves().last().unwrap().at.point().unwrap();
    assert!(support::points("e2 f2").contains(&reply));
    assert_eq!(attempt.question().goal, Goal::Five(3));
}

#[test]
fn a_hunt_finds_the_net_and_the_snapback_and_relies_on_no_ko() {
    let capture_search = |text, target, moves| {
        let game = diagram(text, RuleSet::Japanese).0;
        let found = CaptureSearch::new(&game, point(&game, target)).unwrap().winning_moves(moves);
        found
            .into_iter()
            .map(|it| tengen::go::notation::name(it, game.grid().size()))
            .collect::<Vec<_>>()
    };
    let snapback = "
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        X X X X . . .
        X O O O X . .
        X O . . O O .";
    assert_eq!(
        (capture_search(snapback, "C2", 1), capture_search(snapback, "C2", 2)),
        (vec![], vec!["D1".into()])
    );
    let net = "
        . . . . . O O
        . . . . . O O
        . X . . . . .
        . X O . . . .
        . . X X . . .
        . . . . . . .
        . . . . . . .";
    assert!(
        capture_search(net, "C4", 4).contains(&"D5".into())
            && capture_search(net, "C4", 2).is_empty()
    );
}

#[test]
fn a_siege_knows_the_dead_shapes_seki_and_ko() {
    let winning = |text: &str, turn, wins_kos| {
        let game = diagram(text, RuleSet::Japanese).0;
        let area = points(&game, "A1 B1 C1 D1 E1 F1 A2 B2 C2 D2 E2 F2");
        let life_and_death =
            LifeAndDeath::new(&game, turn, (point(&game, "C2"), Stone::White), &area, wins_kos);
        let name = |at: Option<_>| {
            at.map_or("pass".into(), |it| tengen::go::notation::name(it, game.grid().size()))
        };
        life_and_death.unwrap().winning_moves().into_iter().map(name).collect::<Vec<_>>()
    };
    let group =
        |edge: &str| format!(". . . . . . . .\nX X X X X X X .\nO O O O O O X .\n{edge} O X .");
    let (three, four, seki) = (group(". . . O O"), group(". . . . O"), group(". X X X ."));
    assert_eq!(winning(&three, Stone::Black, Stone::White), ["B1"]);
    assert_eq!(winning(&three, Stone::White, Stone::Black), ["B1"]);
    assert!(winning(&four, Stone::Black, Stone::Black).is_empty());
    assert!(winning(&group(". X X . O"), Stone::White, Stone::White).is_empty());
    assert_eq!(winning(&seki, Stone::White, Stone::Black), ["pass"]);
}

fn problems(text: &str) -> Vec<Puzzle> {
    let games: Vec<_> =
        formats::read(text.as_bytes()).unwrap().into_games().into_iter().map(Arc::new).collect();
    puzzle::from_games(&games).map(|(_, puzzle)| puzzle).collect()
}

#[test]
fn a_files_problems_are_judged_however_it_marks_its_answers() {
    let tree = |first: &str, second: &str| {
        format!("(;SZ[9]AW[aa]C[Black to kill](;B[ai];W[bi];B[ci]{first})(;B[di];W[ei]{second}))")
    };
    for (first, second, is_first) in [
        ("", "", true),
        ("", "C[RIGHT]", false),
        ("C[Incorrect]", "", false),
        ("C[正解]", "C[失败]", true),
        ("WV[]", "C[The right side lives]", false),
        ("C[Not correct]", "TE[1]", false),
        ("", "C[White fails to escape. Correct, and A1 is wrong.]", false),
        ("C[不正确]", "C[没错]", false),
        ("C[Correct]", "C[Black dies. See how the solution differs.]", true),
        ("C[Right side dies]", "C[Right, it lives.]", false),
        ("", "N[Solution]", false),
        ("BM[1]", "", false),
        ("GW[1]", "", false),
        ("", "GB[1]", false),
        ("", "TE[1]", true),
        ("C[Wrong]TE[1]", "", false),
        (";C[Wrong]", "", false),
    ] {
        let [puzzle] = &problems(&tree(first, second))[..] else { panic!() };
        assert_eq!(Attempt::new(puzzle).task(), "Black to kill");
        let is_solved = |moves| try_moves(puzzle, moves).stage() == Stage::Solved;
        assert_eq!(
            [is_solved("A1 C1"), is_solved("D1"), is_solved("J9")],
            [is_first, !is_first, false],
            "{first}{second}"
        );
    }
    let shared_root =
        problems("(;SZ[9](;AW[aa]AB[bb];W[cc])(;AW[ii];B[dd])(;AW[ee]))(;SZ[9];B[aa])");
    let turns: Vec<_> = shared_root.iter().map(|it| it.start().turn()).collect();
    assert_eq!(turns, [Stone::White, Stone::Black]);
}

#[test]
fn a_right_first_move_does_not_excuse_the_next_and_a_variation_may_have_a_title() {
    let stages = |tree: &str, lines: [&str; 2]| {
        let [puzzle] = &problems(&format!("(;SZ[9]AW[aa]{tree})"))[..] else { panic!("{tree}") };
        lines.map(|moves| try_moves(puzzle, moves).stage())
    };
    for (tree, right, wrong) in [
        (";B[ai]TE[1];W[bi](;B[ci];W[ei])(;B[di]C[RIGHT])", "A1 D1", "A1 C1"),
        (";B[ai]C[Correct];W[bi](;B[ci]C[Wrong])(;B[di])", "A1 D1", "A1 C1"),
        (";B[ai](;W[ei])(;W[bi](;B[ci])(;B[di]C[RIGHT]))", "A1 D1", "A1 C1"),
        ("(;N[失败图];B[ai];W[bi])(;N[正解图];B[ci])", "C1", "A1"),
        (";PL[W](;W[ai]GB[1])(;W[ci]GW[1])", "C1", "A1"),
        ("(;B[ai];W[bi]BM[1];B[ci])(;B[di]C[Black fails])", "A1 C1", "D1"),
    ] {
        assert_eq!(stages(tree, [right, wrong]), [Stage::Solved, Stage::Failed], "{tree}");
    }
}

#[test]
fn a_mistake_comes_back_ever_later_and_from_the_start_after_a_slip() {
    let day = |number| NaiveDate::from_ymd_opt(2026, 1, 1).unwrap() + Days::new(number);
    let clean = |it: &Schedule| it.after(it.due, true);
    let days: Vec<_> =
        std::iter::successors(Some(Schedule::new(day(0))), clean).map(|it| it.due).collect();
    assert_eq!(days, [1, 4, 11, 32, 92].map(day));
    let later = Schedule { due: day(30), streak: 3 };
    assert_eq!(later.after(day(20), true), Some(later));
    assert_eq!(later.after(day(31), false), Some(Schedule::new(day(31))));
}
