//! Capture Go: its ending, its reader and its levels.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen::board::{Size, Stone};
use tengen::engine::go::{self, Engine, Limits};
use tengen::game::{Action, GameKind, Level, Move, Outcome, Position, Reason, Rules};
use tengen::go::RuleSet;
use tengen::go::reading::{Foresight, first_capture};

use crate::support::go::{diagram, point};

const SIZE: Size = Size::square(9).unwrap();

fn after(moves: &str, rule_set: RuleSet) -> Position {
    let moves = moves.split_whitespace().map(|it| GameKind::Go.parse_point(it, SIZE).unwrap());
    moves.fold(Position::new(SIZE, Rules::Go(rule_set.into())), |it, at| it.after(Move::Place(at)))
}

#[test]
fn the_first_capture_ends_it_and_no_other_game() {
    assert_eq!(after("A2 A1", RuleSet::Capture).outcome(), None);
    let won = Outcome::win(Stone::Black, Reason::Capture);
    assert_eq!(after("A2 A1 B1", RuleSet::Capture).outcome(), Some(won));
    assert_eq!(after("A2 A1 B1", RuleSet::Chinese).outcome(), None);
    assert_eq!(RuleSet::parse(RuleSet::Capture.name()), Some(RuleSet::Capture));
}

#[test]
fn the_reader_finds_a_net_only_if_asked_and_gives_no_stone_away() {
    let first = |text, sees_nets| {
        let game = diagram(text, RuleSet::Capture).0;
        let line = first_capture(&game, Stone::Black, Foresight { moves: 20, sees_nets });
        line.map(|line| line[0] == Some(point(&game, "D5")))
    };
    let net = "
        . . . . . . . . .
        . . . . . . . . .
        . . . . . O O . .
        . . . . . O O . .
        . X . . . . . . .
        . X O . . . . . .
        . . X X . . . . .
        . . . . . . . . .
        . . . . . . . . .";
    assert_eq!([first(net, false), first(net, true)], [None, Some(true)]);
    let snapback = "
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        X X X X X . .
        X O O O X . .
        X O . . O O .";
    assert_eq!(first(snapback, false), None);
}

#[test]
fn a_high_level_beats_level_1_with_either_colour_by_legal_moves() {
    let stop = AtomicBool::new(false);
    let winner = |seed: u64| {
        let (strong, mut engine) = (Stone::BOTH[seed as usize % 2], Engine::new(None, seed));
        let mut position = after("", RuleSet::Capture);
        while position.outcome().is_none() && position.move_count() < 100 {
            let level = if position.turn() == strong { Level::LADDER[7] } else { Level::WEAKEST };
            let limits = Limits::new(level, Duration::MAX, &stop);
            let at = match engine.choose(&go::Position::of(&position).unwrap(), &limits) {
                Action::Place(point) => Move::Place(point),
                _ => Move::Pass,
            };
            assert_eq!(position.check(at), Ok(()));
            position = position.after(at);
        }
        position.outcome().and_then(|it| it.winner).map(|it| it == strong)
    };
    assert_eq!(Vec::from_iter((0..6).map(winner)), [Some(true); 6]);
}
