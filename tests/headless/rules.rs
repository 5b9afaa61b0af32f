//! Wins and forbidden points, by example and against a reference that follows the rule book.

use proptest::prelude::*;
use tengen::board::{Axis, Grid, Point, Size, Stone};
use tengen::gomoku::{FoulKind, Rule, foul, is_forbidden, winning_line};

use crate::support::{grid, point, points, seeded, shared_table};

fn wins(grid: &Grid, name: &str, stone: Stone) -> Vec<Rule> {
    let wins = |&rule: &Rule| winning_line(grid, point(name), stone, rule).is_some();
    Rule::ALL.into_iter().filter(wins).collect()
}

fn foul_kind(black: &str, white: &str, name: &str) -> Option<FoulKind> {
    foul(&grid(black, white), point(name)).map(|foul| foul.kind)
}

#[test]
fn five_wins_under_every_rule_and_is_reported_from_end_to_end() {
    let grid = grid("d4 e5 g7 h8", "");
    assert_eq!(wins(&grid, "f6", Stone::Black), Rule::ALL);
    let line = winning_line(&grid, point("f6"), Stone::Black, Rule::Standard);
    assert_eq!(line, Some(points("d4 e5 f6 g7 h8")));
}

#[test]
fn six_wins_only_in_freestyle_and_for_white_in_renju() {
    let row = "c8 d8 e8 g8 h8";
    assert_eq!(wins(&grid(row, ""), "f8", Stone::Black), [Rule::Freestyle]);
    assert_eq!(wins(&grid("", row), "f8", Stone::White), [Rule::Freestyle, Rule::Renju]);
}

#[test]
fn caro_refuses_a_five_between_two_stones_but_the_edge_is_no_block() {
    let caro_wins =
        |black, white| wins(&grid(black, white), "c8", Stone::Black).contains(&Rule::Caro);
    assert!(!caro_wins("b8 d8 e8 f8", "a8 g8"));
    assert!(caro_wins("b8 d8 e8 f8", "g8"));
    assert!(caro_wins("a8 b8 d8 e8", "f8"));
}

#[test]
fn a_double_three_names_its_two_lines() {
    let foul = foul(&grid("f8 g8 h9 h11", ""), point("h8")).unwrap();
    assert_eq!(foul.kind, FoulKind::DoubleThree);
    assert_eq!(foul.lines, [points("f8 g8 h8"), points("h11 h9 h8")]);
}

#[test]
fn two_fours_are_forbidden_on_one_line_too() {
    for black in ["e8 g8 i8 k8", "e8 f8 i8 k8 l8", "d8 e8 f8 j8 k8 l8", "e8 f8 g8 h9 h10 h11"] {
        assert_eq!(foul_kind(black, "", "h8"), Some(FoulKind::DoubleFour), "{black}");
    }
}

#[test]
fn a_straight_four_and_a_four_three_are_legal() {
    assert_eq!(foul_kind("e8 f8 g8", "", "h8"), None);
    assert_eq!(foul_kind("e8 f8 g8 h9 h10", "", "h8"), None);
}

#[test]
fn a_five_beats_every_foul() {
    let overline = "h5 h6 h7 h9 h10";
    assert_eq!(foul_kind(overline, "", "h8"), Some(FoulKind::Overline));
    assert_eq!(foul_kind(&format!("{overline} d8 e8 f8 g8"), "", "h8"), None);
}

#[test]
fn a_three_without_room_for_a_straight_four_does_not_count() {
    assert_eq!(foul_kind("f8 g8 h9 h10", "d8 j8", "h8"), None);
    assert_eq!(foul_kind("a8 b8 c9 c10", "", "c8"), None);
}

#[test]
fn a_three_whose_only_extension_is_forbidden_does_not_count() {
    assert_eq!(foul_kind("e8 g8 h9 h10", "", "h8"), Some(FoulKind::DoubleThree));
    assert_eq!(foul_kind("e8 g8 h9 h10 f5 f6 f7", "f4", "h8"), None);
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn every_reference_position_has_exactly_its_forbidden_points() {
    let rows = shared_table("gomoku/renju-forbidden.tsv");
    assert!(!rows.is_empty());
    for row in rows {
        let grid = grid(&row[0], &row[1]);
        let mut found: Vec<_> = grid.empty_points().filter(|&at| is_forbidden(&grid, at)).collect();
        let mut expected = points(&row[2]);
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{row:?}");
    }
}

/// The rule book, word for word, copying the board for every question.
mod naive {
    use super::*;

    pub fn with(grid: &Grid, point: Point, stone: Stone) -> Grid {
        let mut grid = grid.clone();
        grid[point] = Some(stone);
        grid
    }

    fn whole_line(grid: &Grid, point: Point, axis: Axis) -> Vec<Point> {
        (-25..=25).filter_map(|distance| grid.size().along(point, axis, distance)).collect()
    }

    fn row(grid: &Grid, point: Point, axis: Axis) -> Vec<Point> {
        let line = whole_line(grid, point, axis);
        line.split(|&at| grid[at] != grid[point]).find(|row| row.contains(&point)).unwrap().to_vec()
    }

    fn ends(grid: &Grid, row: &[Point], axis: Axis) -> [Option<Point>; 2] {
        [grid.size().along(row[0], axis, -1), grid.size().along(row[row.len() - 1], axis, 1)]
    }

    pub fn wins(grid: &Grid, point: Point, stone: Stone, rule: Rule) -> bool {
        let grid = with(grid, point, stone);
        Axis::ALL.into_iter().any(|axis| {
            let row = row(&grid, point, axis);
            let blocks =
                |end: &Option<Point>| end.is_some_and(|at| grid[at] == Some(stone.other()));
            match (rule, stone) {
                (Rule::Freestyle, _) | (Rule::Renju, Stone::White) => row.len() >= 5,
                (Rule::Standard | Rule::Renju, _) => row.len() == 5,
                (Rule::Caro, _) => row.len() == 5 && !ends(&grid, &row, axis).iter().all(blocks),
            }
        })
    }

    /// Each empty point that makes a row of `length` through `point`, with the board and that row.
    fn additions(
        grid: &Grid,
        point: Point,
        axis: Axis,
        length: usize,
    ) -> Vec<(Point, Grid, Vec<Point>)> {
        let empty = whole_line(grid, point, axis).into_iter().filter(|&at| grid[at].is_none());
        empty
            .map(|at| (at, with(grid, at, Stone::Black)))
            .map(|(at, grid)| (at, grid.clone(), row(&grid, point, axis)))
            .filter(|(at, _, row)| row.len() == length && row.contains(at))
            .collect()
    }

    pub fn foul(before: &Grid, point: Point) -> Option<FoulKind> {
        let grid = with(before, point, Stone::Black);
        if wins(before, point, Stone::Black, Rule::Renju) {
            return None;
        }
        if Axis::ALL.into_iter().any(|axis| row(&grid, point, axis).len() > 5) {
            return Some(FoulKind::Overline);
        }
        let fours: std::collections::HashSet<Vec<Point>> = Axis::ALL
            .into_iter()
            .flat_map(|axis| additions(&grid, point, axis, 5))
            .map(|(added, _, row)| row.into_iter().filter(|&at| at != added).collect())
            .collect();
        if fours.len() >= 2 {
            return Some(FoulKind::DoubleFour);
        }
        let has_three = |&axis: &Axis| {
            additions(&grid, point, axis, 4).into_iter().any(|(added, four, _)| {
                additions(&four, point, axis, 5).len() == 2
                    && !wins(&grid, added, Stone::Black, Rule::Renju)
                    && foul(&grid, added).is_none()
            })
        };
        (Axis::ALL.iter().filter(|axis| has_three(axis)).count() >= 2)
            .then_some(FoulKind::DoubleThree)
    }
}

fn crowded_grid() -> impl Strategy<Value = Grid> {
    let cell =
        prop_oneof![7 => Just(None), 4 => Just(Some(Stone::Black)), 1 => Just(Some(Stone::White))];
    (5..=10u8, 5..=10u8, prop::collection::vec(cell, 100)).prop_map(|(width, height, cells)| {
        let mut grid = Grid::new(Size::new(width, height).unwrap());
        for (point, cell) in grid.size().points().zip(cells) {
            grid[point] = cell;
        }
        grid
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn wins_match_the_rule_book(black_heavy in crowded_grid(), swap: bool) {
        let mut grid = black_heavy.clone();
        let stone = if swap { Stone::White } else { Stone::Black };
        for (point, colour) in black_heavy.stones() {
            grid[point] = Some(if swap { colour.other() } else { colour });
        }
        for point in grid.empty_points() {
            for rule in Rule::ALL {
                let found = winning_line(&grid, point, stone, rule).is_some();
                prop_assert_eq!(found, naive::wins(&grid, point, stone, rule), "{:?} {:?}", point, rule);
            }
        }
    }

    #[test]
    fn fouls_match_the_rule_book(grid in crowded_grid()) {
        for point in grid.empty_points() {
            let found = foul(&grid, point).map(|foul| foul.kind);
            prop_assert_eq!(found, naive::foul(&grid, point), "{:?}", point);
        }
    }
}
