use std::collections::BTreeSet;

use tengen::board::{Point, Size, Stone};
use tengen::coach::Theme;
use tengen::coach::explain::{Explanation, Fault};
use tengen::coach::review::judge_move;
use tengen::engine::StopSignal;
use tengen::game::{GameKind, Move, Position, Rules};
use tengen::go::reading::{Chase, Technique};
use tengen::go::{RuleSet, chain, liberties, neighbours};

const SIZE: Size = Size::square(9).unwrap();

fn point(name: &str) -> Point {
    GameKind::Go.parse_point(name, SIZE).unwrap()
}

fn position(stones: [&str; 2], turn: Stone) -> Position {
    let mut position = Position::new(SIZE, Rules::Go(RuleSet::Chinese.into()));
    for (stone, names) in Stone::BOTH.into_iter().zip(stones) {
        position.set_up(names.split(' ').map(point), Some(stone));
    }
    position.set_turn(turn);
    position
}

fn explained(stones: [&str; 2], turn: Stone, at: &str) -> Explanation {
    let at = Move::Place(point(at));
    judge_move(&position(stones, turn), at, &StopSignal::default()).1.unwrap()
}

#[test]
fn the_reader_tells_ladders_nets_and_snapbacks_apart_and_sees_what_breaks_them() {
    let technique = |stones, target| {
        let position = position(stones, Stone::Black);
        Chase::find(position.go_scoring().unwrap().game(), point(target), None)
            .map(|it| it.technique)
    };
    assert_eq!(technique(["D5 E6 F5", "E5"], "E5"), Some(Technique::Atari));
    assert_eq!(technique(["D5 E6 F6", "E5"], "E5"), Some(Technique::Ladder));
    assert_eq!(technique(["D5 E6 F6", "E5 B2 C3 H2 H3"], "E5"), None);
    assert_eq!(technique(["D5 D4 E6 F6", "E5 B2 C3 H8 G7 H2 H3 B8"], "E5"), Some(Technique::Net));
    assert_eq!(technique(["B1 B2 C3 D3 E3 E2", "C2 D2 E1 F1 F2"], "C2"), Some(Technique::Snapback));
}

#[test]
fn running_in_a_ladder_and_self_atari_are_named() {
    let ladder = explained(["D5 E6 F5 F4 C7", "E5 G7 G6 D8"], Stone::White, "E4");
    assert_eq!(ladder.fault, Some(Fault::Allowed(Theme::Ladder)));
    assert!(ladder.refutation.len() > 6 && ladder.stones.contains(&point("E5")));

    let stones = ["C5 D6 E6 F5 D4 F4 C3", "D5 E5 G7 F7 C7 H6 G3"];
    assert_eq!(explained(stones, Stone::White, "E4").fault, Some(Fault::Played(Theme::SelfAtari)));
}

#[test]
fn a_move_on_the_corner_point_is_no_lesson_in_ladders() {
    assert_ne!(explained(["E5", "C3"], Stone::Black, "J9").theme(), Some(Theme::Ladder));
}

#[test]
fn a_snapback_and_a_hole_in_a_wall_are_named() {
    let snapback =
        explained(["B1 B2 C3 D3 E2 D1 G7", "C2 D2 E1 F1 F2 G3 G5 C7"], Stone::White, "C1");
    assert_eq!(snapback.fault, Some(Fault::Allowed(Theme::Snapback)));

    let walls = ["E1 E2 E3 E4 E6 E7 E8 E9", "F1 F2 F3 F4 F5 F6 F7 F8 F9"];
    assert_eq!(explained(walls, Stone::Black, "B8").fault, Some(Fault::Allowed(Theme::OpenBorder)));
}

#[test]
fn every_capture_and_cut_that_a_review_names_can_be_played_out() {
    let mut themes = BTreeSet::new();
    for (explanation, start) in super::errors(Rules::Go(RuleSet::Chinese.into()), SIZE) {
        let Some(theme) = explanation.theme() else { continue };
        let line =
            if explanation.is_missed() { &explanation.better } else { &explanation.refutation };
        let case = format!("{explanation:?} after {:?}", start.moves());
        match theme {
            Theme::Atari | Theme::SelfAtari | Theme::Ladder | Theme::Net | Theme::Snapback => {
                assert!(is_capture(theme, &start, line, explanation.stones[0]), "{case}");
            }
            Theme::Cut | Theme::Connection => {
                let is_own = theme == Theme::Connection;
                let owner = if is_own { start.turn() } else { start.turn().other() };
                let beside = neighbours(SIZE, line[0].point().unwrap());
                let beside = beside.filter(|&it| start.grid()[it] == Some(owner));
                let chains: BTreeSet<_> =
                    beside.map(|it| chain(start.grid(), it).into_iter().min()).collect();
                assert!(chains.len() >= 2, "{case}");
            }
            _ => {}
        }
        themes.insert(theme);
    }
    assert!(themes.len() >= 5, "{themes:?}");
}

fn is_capture(theme: Theme, start: &Position, line: &[Move], target: Point) -> bool {
    let end = line.iter().try_fold(start.clone(), |position, &at| {
        position.check(at).ok().map(|()| position.after(at))
    });
    let (before, first) = (room(start, target), start.after(line[0]));
    let has_shape = match theme {
        Theme::SelfAtari => before == 1,
        Theme::Ladder => before == 2 && line.len() > 5,
        Theme::Net => room(&first, target) == 2,
        _ => before <= 2,
    };
    has_shape && end.is_some_and(|it| it.grid()[target].is_none()) && is_lost(&first, target, 60)
}

fn room(position: &Position, target: Point) -> usize {
    liberties(position.grid(), &chain(position.grid(), target)).len()
}

/// Whether ataris capture the chain, whatever its owner plays, who is to move.
fn is_lost(position: &Position, target: Point, depth: u8) -> bool {
    let legal = |position: &Position, points: Vec<Point>| -> Vec<Position> {
        let moves = points.into_iter().map(Move::Place).filter(|&at| position.check(at).is_ok());
        moves.map(|at| position.after(at)).collect()
    };
    let falls = |position: &Position| {
        let ataris = Vec::from_iter(liberties(position.grid(), &chain(position.grid(), target)));
        ataris.len() <= 2 && legal(position, ataris).iter().any(|it| is_lost(it, target, depth - 1))
    };
    position.grid()[target].is_none()
        || (depth > 0
            && legal(position, position.grid().empty_points().collect()).iter().all(falls))
}
