//! Benson's algorithm: what stays alive even if its owner never moves again.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::RuleSet;
use super::board::{Board, ByVertex, Vertex};
use crate::board::{Grid, Point, Size, Stone};

/// The stones inside unconditionally alive territory, if the rules remove dead stones at all.
pub fn surely_dead(grid: &Grid, rules: RuleSet) -> BTreeSet<Point> {
    let board = Board::with_stones(grid);
    let owners = Stone::BOTH.into_iter().filter(|_| rules.removes_dead_stones());
    owners
        .flat_map(|owner| enclosures(&board, grid.size(), owner, rules))
        .filter(|enclosure| enclosure.is_safe && enclosure.inner_openings < 2)
        .flat_map(|enclosure| enclosure.points.into_iter().map(Point::from))
        .filter(|&point| grid[point].is_some())
        .collect()
}

pub(super) fn area(board: &Board, size: Size, rules: RuleSet) -> Grid {
    let mut area = Grid::new(size);
    size.points().for_each(|point| area[point] = board.stone(point.into()));
    for owner in Stone::BOTH {
        for enclosure in enclosures(board, size, owner, rules) {
            let is_certain = enclosure.is_safe && enclosure.inner_points < 2;
            if is_certain || !enclosure.has_stones {
                for point in enclosure.points.into_iter().map(Point::from) {
                    area[point] = area[point].filter(|_| !is_certain).or(Some(owner));
                }
            }
        }
    }
    area
}

/// Some of the owner's chains, known by their heads.
type Chains = SmallVec<[Vertex; 8]>;

/// A region with none of the owner's stones, and some around it.
#[derive(Default)]
struct Enclosure {
    points: Vec<Vertex>,
    has_stones: bool,
    walls: Chains,
    /// The chains that keep a liberty here whatever the opponent does.
    vital_to: Option<Chains>,
    /// How many points touch no wall.
    inner_points: usize,
    /// How many of those could be an eye of the opponent's.
    inner_openings: usize,
    /// Whether every wall is unconditionally alive.
    is_safe: bool,
}

fn enclosures(board: &Board, size: Size, owner: Stone, rules: RuleSet) -> Vec<Enclosure> {
    let mut seen = ByVertex::<bool>::default();
    let mut enclosures = Vec::new();
    for start in size.points().map(Vertex::from) {
        if !seen[start] && board.stone(start) != Some(owner) {
            enclosures.push(Enclosure::around(start, board, owner, rules, &mut seen));
        }
    }
    enclosures.retain(|enclosure| !enclosure.walls.is_empty());
    while give_up_unsafe(&mut enclosures) {}
    enclosures
}

/// Marks the enclosures that have a wall short of two safe, vital ones. True if there were any.
fn give_up_unsafe(enclosures: &mut [Enclosure]) -> bool {
    let mut eyes = ByVertex::<u16>::default();
    let safe = enclosures.iter().filter(|enclosure| enclosure.is_safe);
    safe.flat_map(|enclosure| enclosure.vital_to.iter().flatten()).for_each(|&it| eyes[it] += 1);
    let mut changed = false;
    for enclosure in enclosures.iter_mut().filter(|enclosure| enclosure.is_safe) {
        enclosure.is_safe = enclosure.walls.iter().all(|&wall| eyes[wall] >= 2);
        changed |= !enclosure.is_safe;
    }
    changed
}

impl Enclosure {
    fn around(
        start: Vertex,
        board: &Board,
        owner: Stone,
        rules: RuleSet,
        seen: &mut ByVertex<bool>,
    ) -> Self {
        let mut enclosure = Self { points: vec![start], is_safe: true, ..Self::default() };
        seen[start] = true;
        let mut visited = 0;
        while let Some(&point) = enclosure.points.get(visited) {
            visited += 1;
            let mut touches_wall = false;
            for beside in point.neighbours() {
                if board.stone(beside) == Some(owner) {
                    touches_wall = true;
                    add(&mut enclosure.walls, board.head(beside));
                } else if !board.is_border(beside) && !std::mem::replace(&mut seen[beside], true) {
                    enclosure.points.push(beside);
                }
            }
            let has_stone = board.stone(point).is_some();
            enclosure.has_stones |= has_stone;
            enclosure.inner_points += usize::from(!touches_wall);
            // Suicide lets the opponent empty the points under its own stones.
            if !has_stone || rules.allows_suicide() {
                enclosure.inner_openings += usize::from(!touches_wall);
                let vital_to = enclosure.vital_to.get_or_insert_with(|| enclosure.walls.clone());
                vital_to.retain(|&mut wall| {
                    let is_of_wall = |at| board.stone(at) == Some(owner) && board.head(at) == wall;
                    point.neighbours().into_iter().any(is_of_wall)
                });
            }
        }
        enclosure
    }
}

fn add(chains: &mut Chains, chain: Vertex) {
    if !chains.contains(&chain) {
        chains.push(chain);
    }
}
