//! Connected sets of points: chains, territories and the like.

use std::collections::BTreeSet;

use crate::board::{Axis, Grid, Point, Size};

pub fn neighbours(size: Size, point: Point) -> impl Iterator<Item = Point> {
    [(Axis::Column, -1), (Axis::Row, -1), (Axis::Row, 1), (Axis::Column, 1)]
        .into_iter()
        .filter_map(move |(axis, distance)| size.along(point, axis, distance))
}

/// The neighbours of all these points, with repeats.
pub fn surroundings(size: Size, points: &[Point]) -> impl Iterator<Item = Point> {
    points.iter().flat_map(move |&point| neighbours(size, point))
}

/// `start`, then every point reached from it by steps that `may_step(from, to)` allows.
pub fn flood(size: Size, start: Point, may_step: impl Fn(Point, Point) -> bool) -> Vec<Point> {
    let mut seen = vec![false; size.area()];
    seen[size.index(start)] = true;
    let mut reached = vec![start];
    let mut visited = 0;
    while let Some(&from) = reached.get(visited) {
        visited += 1;
        for to in neighbours(size, from) {
            if !seen[size.index(to)] && may_step(from, to) {
                seen[size.index(to)] = true;
                reached.push(to);
            }
        }
    }
    reached
}

/// One [`flood`] from each of `starts` that no earlier flood has reached.
pub fn floods(
    size: Size,
    starts: impl Iterator<Item = Point>,
    may_step: impl Fn(Point, Point) -> bool,
) -> Vec<Vec<Point>> {
    let mut seen = vec![false; size.area()];
    let mut floods = Vec::new();
    for start in starts {
        if !seen[size.index(start)] {
            let reached = flood(size, start, &may_step);
            for &point in &reached {
                seen[size.index(point)] = true;
            }
            floods.push(reached);
        }
    }
    floods
}

/// The connected parts of the points that belong.
pub fn regions(size: Size, belongs: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    floods(size, size.points().filter(|&point| belongs(point)), |_, to| belongs(to))
}

pub fn chains(grid: &Grid) -> Vec<Vec<Point>> {
    floods(grid.size(), grid.stones().map(|(point, _)| point), |from, to| grid[from] == grid[to])
}

/// The stones that are solidly joined to the one on `point`.
pub fn chain(grid: &Grid, point: Point) -> Vec<Point> {
    flood(grid.size(), point, |_, to| grid[to] == grid[point])
}

/// The empty points beside these stones.
pub fn liberties(grid: &Grid, stones: &[Point]) -> BTreeSet<Point> {
    surroundings(grid.size(), stones).filter(|&point| grid[point].is_none()).collect()
}

pub fn without(grid: &Grid, points: &BTreeSet<Point>) -> Grid {
    let mut rest = grid.clone();
    for &point in points.iter().filter(|&&point| grid.size().contains(point)) {
        rest[point] = None;
    }
    rest
}

/// The owner of each empty point from which only one colour can be reached.
pub fn enclosed(grid: &Grid) -> Grid {
    let mut owners = Grid::new(grid.size());
    for region in regions(grid.size(), |point| grid[point].is_none()) {
        let mut walls = surroundings(grid.size(), &region).filter_map(|point| grid[point]);
        let owner = walls.next().filter(|&first| walls.all(|wall| wall == first));
        for &point in &region {
            owners[point] = owner;
        }
    }
    owners
}
