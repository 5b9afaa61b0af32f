//! The rows that must be answered at once. Each is given as its stones, from end to end.

use super::{Rule, is_forbidden, winning_line, winning_points};
use crate::board::{Axis, Grid, Point, Stone};

/// The threats that one stone is part of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Threats {
    pub fours: Vec<Vec<Point>>,
    pub threes: Vec<Vec<Point>>,
    /// Whether one of the fours can be completed at either end.
    pub has_open_four: bool,
}

impl Threats {
    pub fn through(grid: &Grid, point: Point, rule: Rule) -> Self {
        let Some(stone) = grid[point] else { return Self::default() };
        let own = |mut rows: Vec<Vec<Point>>| {
            rows.retain(|row| row.contains(&point));
            rows
        };
        let (fours, mut threes) =
            (own(fours(grid, stone, rule)), own(open_threes(grid, stone, rule)));
        // A four holds threes, and so may two threes of one line hold each other's stones.
        let shares_line =
            |one: &[Point], other: &[Point]| one.iter().filter(|it| other.contains(it)).count() > 1;
        threes.retain(|three| !fours.iter().any(|four| shares_line(three, four)));
        threes.dedup_by(|one, other| shares_line(one, other));
        let fives =
            winning_points(grid, stone, rule).filter_map(|at| winning_line(grid, at, stone, rule));
        let has_open_four = fives.filter(|five| five.contains(&point)).count() > fours.len();
        Self { fours, threes, has_open_four }
    }
}

/// The rows that one more stone would win with.
pub fn fours(grid: &Grid, stone: Stone, rule: Rule) -> Vec<Vec<Point>> {
    let rows =
        winning_points(grid, stone, rule).filter_map(|at| winning_line(grid, at, stone, rule));
    distinct_stones(grid, rows)
}

/// The rows that one more stone would turn into a four with two ways to win.
pub fn open_threes(grid: &Grid, stone: Stone, rule: Rule) -> Vec<Vec<Point>> {
    let (mut board, mut rows) = (grid.clone(), Vec::new());
    for (point, axis) in grid.empty_points().flat_map(|point| Axis::ALL.map(|axis| (point, axis))) {
        let reach = || (-4..=4).filter_map(|distance| grid.size().along(point, axis, distance));
        if reach().filter(|&near| grid[near] == Some(stone)).count() < 3 {
            continue;
        }
        board[point] = Some(stone);
        let ends = reach().filter(|&end| board[end].is_none());
        let fives = ends.filter_map(|end| winning_line(&board, end, stone, rule));
        let fives: Vec<_> = fives.filter(|five| five.contains(&point)).collect();
        board[point] = None;
        if let [one, other, ..] = &fives[..]
            && !(rule.restricts(stone) && is_forbidden(grid, point))
        {
            let shared = one.iter().copied().filter(|it| other.contains(it) && grid[*it].is_some());
            rows.extend(Some(shared.collect::<Vec<_>>()).filter(|stones| stones.len() == 3));
        }
    }
    distinct_stones(grid, rows.into_iter())
}

fn distinct_stones(grid: &Grid, rows: impl Iterator<Item = Vec<Point>>) -> Vec<Vec<Point>> {
    let stones = |row: Vec<Point>| row.into_iter().filter(|&it| grid[it].is_some()).collect();
    let mut rows: Vec<Vec<Point>> = rows.map(stones).collect();
    rows.sort();
    rows.dedup();
    rows
}
