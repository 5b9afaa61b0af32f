//! Groups on the edge whose life hangs on one move, from random eye spaces.

use std::collections::BTreeSet;

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use tengen::board::{Grid, Point, Size, Stone};
use tengen::coach::Theme;
use tengen::coach::puzzle::{Goal, Topic};
use tengen::game::{Position, Rules};
use tengen::go::reading::LifeAndDeath;
use tengen::go::{RuleSet, chain, chains, neighbours, surroundings};

use crate::proof::{Proof, Task};

const SIZE: Size = Size::square(13).unwrap();
/// So that the fight inside has nothing to do with the wall.
const WALL_LIBERTIES: usize = 4;

/// So many shapes yield about as many puzzles as one game does.
const DRAWS: usize = 12;

type Points = BTreeSet<Point>;

pub fn candidates(rng: &mut StdRng) -> Vec<(Position, Task)> {
    (0..DRAWS).filter_map(|_| candidate(rng)).collect()
}

fn candidate(rng: &mut StdRng) -> Option<(Position, Task)> {
    let defender = if rng.random() { Stone::Black } else { Stone::White };
    let (grid, area) = draw(defender, rng)?;
    let own = chains(&grid).into_iter().filter(|chain| grid[chain[0]] == Some(defender));
    let target = own.max_by_key(Vec::len).filter(|chain| chain.len() >= 4)?[0];
    let is_safe = |chain: &Vec<Point>| {
        let is_inside = chain.iter().all(|it| area.contains(it));
        let counts = |it: &Point| grid[*it].is_none() && (is_inside || !area.contains(it));
        let liberties: Points = surroundings(SIZE, chain).filter(counts).collect();
        liberties.len() >= if is_inside { 1 } else { WALL_LIBERTIES }
    };
    let has_atari = surroundings(SIZE, &chain(&grid, target))
        .filter(|&it| grid[it].is_none())
        .collect::<Points>()
        .len()
        < 2;
    if has_atari || !chains(&grid).iter().all(is_safe) {
        return None;
    }

    let mut position = Position::new(SIZE, Rules::Go(RuleSet::Japanese.into()));
    grid.stones().for_each(|(point, stone)| position.set_up([point].into_iter(), Some(stone)));
    position.set_turn(Stone::Black);
    Some((position, Task::Life(target, Vec::from_iter(area))))
}

pub fn prove(position: &Position, target: Point, area: &[Point]) -> Option<Proof> {
    let (game, turn, defender) =
        (position.go_scoring()?.game(), position.turn(), position.grid()[target]?);
    let winning_moves = |wins_kos| {
        Some(
            LifeAndDeath::new(game, turn, (target, defender), area, wins_kos).ok()?.winning_moves(),
        )
    };
    let [Some(answer)] = winning_moves(turn.other())?[..] else { return None };
    let topic = Topic { theme: Theme::LifeAndDeath, is_defensive: defender == turn };
    // No other move may lead even to a ko.
    (winning_moves(turn)? == [Some(answer)])
        .then(|| Proof::only(answer, Goal::LifeAndDeath(target, area.into()), topic))
}

/// The stones, and every point inside the wall.
fn draw(defender: Stone, rng: &mut StdRng) -> Option<(Grid, Points)> {
    let bottom = SIZE.height() - 1;
    let mut space = Points::from([Point::new(if rng.random_bool(0.6) { 0 } else { 5 }, bottom)]);
    for _ in 0..rng.random_range(2..=7) {
        let beside =
            space.iter().flat_map(|&it| neighbours(SIZE, it)).filter(|it| !space.contains(it));
        let is_low = |it: &Point| bottom - it.y < 2 || (bottom - it.y == 2 && it.x == 0);
        space.insert(beside.filter(is_low).choose(rng)?);
    }
    let group = ring(&space);
    let area = &space | &group;
    let mut grid = Grid::new(SIZE);
    ring(&area).into_iter().for_each(|point| grid[point] = Some(defender.other()));
    group.iter().for_each(|&point| grid[point] = Some(defender));

    let mut area = area;
    for _ in 0..rng.random_range(0..=3) {
        let point = *group.iter().choose(rng)?;
        // A gap in the group, or a stone of the wall that has pushed into it.
        grid[point] = rng.random_bool(0.4).then_some(defender.other());
        if grid[point].is_some() && chain(&grid, point).iter().any(|it| !area.contains(it)) {
            area.remove(&point);
        }
    }
    for _ in 0..rng.random_range(0..=2) {
        grid[*space.iter().choose(rng)?] =
            Some(if rng.random_bool(0.7) { defender.other() } else { defender });
    }
    Some((grid, area))
}

/// The points around these, diagonals too.
fn ring(points: &Points) -> Points {
    let touches =
        |at: &Point| points.iter().any(|it| it.x.abs_diff(at.x) <= 1 && it.y.abs_diff(at.y) <= 1);
    SIZE.points().filter(|at| !points.contains(at) && touches(at)).collect()
}
