use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

use super::*;
use crate::board::Size;
use crate::gomoku::winning_points;

/// Plays and takes back random moves under every rule, and checks each position on the way.
pub fn walk<T>(start: impl Fn(&Position) -> T, check: impl Fn(&mut T, &mut Position)) {
    let mut rng = StdRng::seed_from_u64(5);
    for (width, height) in [(5, 5), (7, 9), (9, 9), (11, 11), (22, 6), (5, 22), (22, 22)] {
        for variant in Variant::ALL {
            let grid = Grid::new(Size::new(width, height).unwrap());
            let mut position = Position::new(&SearchInput::new(&grid, variant, Stone::Black));
            let mut state = start(&position);
            for _ in 0..150 {
                match position.candidates().into_iter().choose(&mut rng) {
                    Some(cell) if rng.random_bool(0.8) => position.play(cell),
                    _ => position.undo(),
                }
                check(&mut state, &mut position);
            }
        }
    }
}

fn for_random_positions(check: impl Fn(&mut Position)) {
    walk(|_| (), |(), position| check(position));
}

/// The moves after which `holds` is true, with the opponent to move.
fn moves_that(position: &mut Position, holds: impl Fn(&Position) -> bool) -> CellSet {
    let cells = position.empty.into_iter();
    let works = |&cell: &Cell| {
        position.play(cell);
        let result = holds(position);
        position.undo();
        result
    };
    cells.filter(works).collect()
}

#[test]
fn updated_patterns_equal_fresh_ones() {
    for_random_positions(|position| {
        let fresh = position.afresh();
        assert_eq!((position.hash(), position.empty), (fresh.hash(), fresh.empty));
        for (updated, fresh) in
            [(position.ours(), fresh.ours()), (position.theirs(), fresh.theirs())]
        {
            for cell in position.empty {
                assert_eq!(updated.shapes(cell), fresh.shapes(cell));
            }
            for threat in [Threat::Build, Threat::Three, Threat::Four, Threat::Five] {
                assert_eq!(updated.at_least(threat), fresh.at_least(threat));
            }
        }
    });
}

#[test]
fn fives_and_forbidden_points_agree_with_the_referee() {
    for_random_positions(|position| {
        let Variant::Table(rule) = position.variant else { return };
        for stone in Stone::BOTH {
            let fives: CellSet =
                winning_points(&position.grid, stone, rule).map(Cell::at).collect();
            assert_eq!(position.prospects.of(stone).cells(Threat::Five), fives);
        }
        let restricted = rule.restricts(position.turn);
        for cell in position.empty {
            let forbidden = restricted && is_forbidden(&position.grid, cell.point());
            assert_eq!(position.is_legal(cell), !forbidden);
        }
    });
}

#[test]
fn the_blocks_are_exactly_the_moves_that_leave_no_five() {
    for_random_positions(|position| {
        if position.faces_four() {
            let blocks = moves_that(position, |next| !next.ours().has(Threat::Five));
            assert_eq!(position.blocks(), blocks);
        }
    });
}

#[test]
fn the_defences_include_every_move_that_leaves_no_open_four() {
    for_random_positions(|position| {
        if position.faces_three() && !position.faces_four() {
            let defences = moves_that(position, |next| !next.ours().has(Threat::OpenFour));
            assert_eq!(position.defences() & defences, defences);
        }
    });
}

#[test]
fn an_open_four_cannot_be_blocked() {
    for_random_positions(|position| {
        for cell in position.ours().cells(Threat::OpenFour) {
            position.play(cell);
            assert!(position.faces_four() && position.blocks().is_empty());
            position.undo();
        }
    });
}
