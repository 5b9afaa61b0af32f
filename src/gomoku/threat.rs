//! The rows that must be answered at once. Each is given as its stones, from end to end.

use super::{Rule, is_forbidden, winning_line, winning_points};
use crate::board::{Axis, Grid, Point, Stone};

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
