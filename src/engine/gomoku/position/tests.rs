use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

use super::*;
use crate::board::Size;
use crate::gomoku::winning_points;

/// Plays and takes back random moves under every rule, and checks each position on the way.
fn for_random_positions(check: impl Fn(&mut Position)) {
    let mut rng = StdRng::seed_from_u64(5);
    for (width, height) in [(5, 5), (7, 9), (9, 9), (11, 11), (22, 6), (5, 22), (22, 22)] {
        for rule in Rule::ALL {
            let grid = Grid::new(Size::new(width, height).unwrap());
            let mut position = Position::new(&Problem { grid: &grid, rule, stone: Stone::Black });
            let mut history = Vec::new();
            for _ in 0..150 {
                match position.candidates().into_iter().choose(&mut rng) {
                    Some(cell) if rng.random_bool(0.8) => history.push(position.play(cell)),
                    _ => history.pop().into_iter().for_each(|played| position.undo(played)),
                }
                check(&mut position);
            }
        }
    }
}

fn referee_fives(position: &Position, stone: Stone) -> CellSet {
    winning_points(&position.grid, stone, position.rule).map(Cell::at).collect()
}

/// The moves after which `holds` is true, with the opponent to move.
fn moves_that(position: &mut Position, holds: impl Fn(&Position) -> bool) -> CellSet {
    let cells = position.empty.into_iter();
    let works = |&cell: &Cell| {
        let played = position.play(cell);
        let result = holds(position);
        position.undo(played);
        result
    };
    cells.filter(works).collect()
}

#[test]
fn updated_patterns_equal_fresh_ones() {
    for_random_positions(|position| {
        let Position { ref grid, rule, turn, .. } = *position;
        let fresh = Position::new(&Problem { grid, rule, stone: turn });
        assert_eq!((position.hash(), position.empty), (fresh.hash(), fresh.empty));
        for stone in Stone::BOTH {
            let (updated, fresh) = (&position.outlooks[stone], &fresh.outlooks[stone]);
            for cell in grid.size().points().map(Cell::at) {
                assert_eq!(updated.at(cell), fresh.at(cell));
            }
            assert_eq!(updated.at_least(Threat::Build), fresh.at_least(Threat::Build));
            assert_eq!(updated.worth_moving(), fresh.worth_moving());
            assert_eq!(updated.worth_waiting(), fresh.worth_waiting());
        }
    });
}

#[test]
fn fives_and_forbidden_points_agree_with_the_referee() {
    for_random_positions(|position| {
        for stone in Stone::BOTH {
            assert_eq!(
                position.outlooks[stone].cells(Threat::Five),
                referee_fives(position, stone)
            );
        }
        let restricted = position.rule.restricts(position.turn);
        for cell in position.empty {
            let forbidden = restricted && is_forbidden(&position.grid, cell.point());
            assert_eq!(position.is_legal(cell), !forbidden);
        }
    });
}

#[test]
fn the_blocks_are_exactly_the_moves_that_leave_no_five() {
    for_random_positions(|position| {
        if position.theirs().has(Threat::Five) {
            let blocks = moves_that(position, |next| !next.ours().has(Threat::Five));
            assert_eq!(position.blocks(), blocks);
        }
    });
}

#[test]
fn the_defences_include_every_move_that_leaves_no_open_four() {
    for_random_positions(|position| {
        if position.theirs().has(Threat::OpenFour) && !position.theirs().has(Threat::Five) {
            let defences = moves_that(position, |next| !next.ours().has(Threat::OpenFour));
            assert_eq!(position.defences() & defences, defences);
        }
    });
}

#[test]
fn an_open_four_cannot_be_blocked() {
    for_random_positions(|position| {
        for cell in position.ours().cells(Threat::OpenFour) {
            let played = position.play(cell);
            assert!(position.theirs().has(Threat::Five) && position.blocks().is_empty());
            position.undo(played);
        }
    });
}
