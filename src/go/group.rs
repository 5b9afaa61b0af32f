use super::region::{chain, flood};
use crate::board::{Grid, Point};

/// The stones that one click marks dead or alive, sorted: the chain on `point`, and the chains of
/// its colour that hang on it through shared liberties and are no larger.
///
/// So a click on a group's body takes its loose stones along, but not the other way round.
pub fn group(grid: &Grid, point: Point) -> Vec<Point> {
    let Some(stone) = grid[point] else { return Vec::new() };
    let body = chain(grid, point);
    let follows = |member| body.contains(&member) || chain(grid, member).len() <= body.len();
    let mut group = flood(grid.size(), point, |from, to| match (grid[from], grid[to]) {
        (None, None) => false,
        (None, Some(other)) => other == stone && follows(to),
        (Some(_), other) => other != Some(stone.other()),
    });
    group.retain(|&member| grid[member].is_some());
    group.sort_unstable();
    group
}
