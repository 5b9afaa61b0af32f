use std::collections::BTreeSet;

use tengen::board::{Axis, Grid, Point, Stone};
use tengen::coach::Theme;
use tengen::coach::explain::{Explanation, Fault};
use tengen::coach::review::judge_move;
use tengen::engine::StopSignal;
use tengen::game::{Move, Position};
use tengen::gomoku::{DEFAULT_SIZE, Rule};

use crate::support::{point, points};

fn explained(
    rule: Rule,
    [black, white]: [&str; 2],
    turn: Stone,
    at: &str,
) -> (Explanation, Position) {
    let mut position = Position::new(DEFAULT_SIZE, rule.into());
    position.set_up(points(black).into_iter(), Some(Stone::Black));
    position.set_up(points(white).into_iter(), Some(Stone::White));
    position.set_turn(turn);
    let at = Move::Place(point(at));
    let (_, explanation) = judge_move(&position, at, &StopSignal::default());
    (explanation.unwrap_or_else(|| panic!("{black} / {white}: no error")), position.after(at))
}

#[test]
fn each_way_to_win_is_named_whether_it_is_missed_or_allowed() {
    for (stones, theme) in [
        (["f8 g8 h8 i8", "e8 g9 h7 i9"], Theme::Four),
        (["g8 h8 i8", "g9 h7 i9"], Theme::OpenThree),
        (["f8 g8 h9 h10", "g9 g7 f10 j11"], Theme::DoubleThree),
        (["e8 f8 g8 h9 h10", "d8 g9 g7 f10 f9"], Theme::FourThree),
        (["e8 f8 g8 h9 h10 h11", "d8 h12 g9 g7 i10 i9"], Theme::DoubleFour),
    ] {
        let (missed, _) = explained(Rule::Freestyle, stones, Stone::Black, "a15");
        assert_eq!(missed.fault, Some(Fault::Missed(theme)), "{stones:?}");
        let (allowed, _) = explained(Rule::Freestyle, stones, Stone::White, "a15");
        assert_eq!(allowed.fault, Some(Fault::Allowed(theme)), "{stones:?}");
        assert!(!(missed.text() + &allowed.text()).contains("h8"));
    }
}

#[test]
fn a_refutation_marks_each_threat_as_it_is_made() {
    let stones = ["f8 g8 h9 h10", "g9 g7 f10 j11"];
    let (explanation, after) = explained(Rule::Freestyle, stones, Stone::White, "a15");
    let mut line = explanation.refute(&after);
    assert_eq!(line.advice(), explanation.advice());
    line.step(1);
    let first = line.advice();
    assert_eq!(first.text, "Black makes two open threes.");
    let rows =
        |rows: Vec<Vec<Point>>| BTreeSet::from_iter(rows.into_iter().map(BTreeSet::from_iter));
    assert_eq!(rows(first.rows), rows(vec![points("f8 g8 h8"), points("h8 h9 h10")]));
    line.step(isize::MAX);
    assert_eq!(line.advice().text, "Black makes five.");
}

#[test]
fn a_four_that_black_may_not_block_is_a_trap() {
    // Black's block on h8 would make two threes.
    let stones = ["f8 g8 h9 h10 m3", "j6 k5 l4 f10 j11"];
    let (missed, _) = explained(Rule::Renju, stones, Stone::White, "a15");
    assert_eq!(missed.fault, Some(Fault::Missed(Theme::ForbiddenPoint)));
}

#[test]
fn every_win_that_a_review_names_can_be_played_out() {
    let mut themes = BTreeSet::new();
    for rule in [Rule::Freestyle, Rule::Renju] {
        for (explanation, start) in super::errors(rule.into(), DEFAULT_SIZE) {
            let line =
                if explanation.is_missed() { &explanation.better } else { &explanation.refutation };
            match explanation.fault {
                Some(Fault::Played(theme)) => check_move(theme, &start),
                Some(Fault::Allowed(theme) | Fault::Missed(theme)) => {
                    check_win(theme, &start, line, rule)
                }
                Some(Fault::AllowedThreat(_) | Fault::MissedThreat(_)) => {
                    let idle = start.after(line[0]).after(Move::Pass);
                    check_win(Theme::Vct, &idle, &line[2..], rule);
                }
                Some(Fault::Stray) | None => {}
            }
            themes.extend(explanation.theme());
        }
    }
    assert!(themes.len() >= 6, "{themes:?}");
}

/// `after` is the position that the move has led to.
fn check_move(theme: Theme, after: &Position) {
    let (played, mut before) = (*after.moves().last().unwrap(), after.grid().clone());
    before[played.at.point().unwrap()] = None;
    let holds = match theme {
        Theme::WastedFour => !fives(after.grid(), played.stone).is_empty(),
        Theme::OpenThree => has_three(after.grid(), played.stone),
        Theme::WrongEnd => has_three(&before, after.turn()),
        _ => after.outcome().is_some(),
    };
    assert!(holds, "{theme:?} in {:?}", after.moves());
}

fn check_win(theme: Theme, start: &Position, line: &[Move], rule: Rule) {
    let (winner, mut position, mut was_trapped) = (start.turn(), start.clone(), false);
    let case = format!("{theme:?}: {line:?} after {:?}", start.moves());
    for &at in line {
        if position.turn() != winner {
            let threats = fives(position.grid(), winner);
            let is_threatened = !threats.is_empty() || has_three(position.grid(), winner);
            assert!(is_threatened, "{case}");
            was_trapped |= threats.iter().any(|&it| position.check(Move::Place(it)).is_err());
            assert!(theme != Theme::Vcf || !threats.is_empty(), "{case}");
        }
        assert!(position.outcome().is_none() && position.check(at).is_ok(), "{case}");
        position = position.after(at);
    }
    assert_eq!(position.outcome().and_then(|it| it.winner), Some(winner), "{case}");
    assert!(theme != Theme::ForbiddenPoint || was_trapped, "{case}");

    let first = start.after(line[0]);
    let (grid, at) = (first.grid(), line[0].point().unwrap());
    let (fours, threes) = (fives(grid, winner).len(), three_axes(grid, at, winner));
    let has_shape = match theme {
        Theme::Four => line.len() == 1,
        Theme::OpenThree | Theme::DoubleFour => fours >= 2,
        Theme::FourThree => fours >= 1 && threes >= 1,
        Theme::DoubleThree => threes >= 2,
        _ => return,
    };
    assert!(has_shape, "{case}");
    if rule == Rule::Freestyle && theme != Theme::Four {
        assert!(loses(grid, winner.other(), 8), "{case}");
    }
}

/// Whether every move of `defender` loses to a five, an open four, or a block that keeps those.
fn loses(grid: &Grid, defender: Stone, depth: u8) -> bool {
    let attacker = defender.other();
    let wins = |grid: &Grid| match fives(grid, defender)[..] {
        _ if !fives(grid, attacker).is_empty() => true,
        [] => has_three(grid, attacker),
        [block] => depth > 0 && loses(&with(grid, block, attacker), defender, depth - 1),
        _ => false,
    };
    fives(grid, defender).is_empty()
        && grid.empty_points().all(|at| wins(&with(grid, at, defender)))
}

fn with(grid: &Grid, at: Point, stone: Stone) -> Grid {
    let mut grid = grid.clone();
    grid[at] = Some(stone);
    grid
}

fn completes(grid: &Grid, at: Point, axis: Axis, stone: Stone) -> bool {
    let holds = |step| grid.size().along(at, axis, step).is_some_and(|it| grid[it] == Some(stone));
    let run = |sign: i32| (1..).take_while(|step| holds(sign * step)).count();
    grid[at].is_none() && run(-1) + run(1) >= 4
}

fn fives(grid: &Grid, stone: Stone) -> Vec<Point> {
    let wins = |&at: &Point| Axis::ALL.into_iter().any(|axis| completes(grid, at, axis, stone));
    grid.empty_points().filter(wins).collect()
}

fn has_three(grid: &Grid, stone: Stone) -> bool {
    grid.stones().any(|(at, it)| it == stone && three_axes(grid, at, stone) > 0)
}

/// The lines through `at` with no four, on which one more stone leaves two points for five.
fn three_axes(grid: &Grid, at: Point, stone: Stone) -> usize {
    let has_three = |&axis: &Axis| {
        let near = || (-4..=4).filter_map(|step| grid.size().along(at, axis, step));
        let ends = |grid: &Grid| near().filter(|&it| completes(grid, it, axis, stone)).count();
        let mut empty = near().filter(|&it| grid[it].is_none());
        ends(grid) == 0 && empty.any(|it| ends(&with(grid, it, stone)) >= 2)
    };
    Axis::ALL.into_iter().filter(has_three).count()
}
