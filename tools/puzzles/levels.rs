//! A puzzle's first rating, from which levels solve it.

use std::time::Duration;

use rand::Rng;
use rand::rngs::StdRng;
use tengen::board::{Point, Rect};
use tengen::coach::explain::Capture;
use tengen::coach::puzzle::Goal;
use tengen::engine::gomoku::best_defence;
use tengen::engine::{go, gomoku};
use tengen::game::{Action, Level, Move, Position};
use tengen::go::{chain, liberties};
use tengen::rating::{Pool, Scale};

use crate::gomoku::{GO_ON, input};
use crate::proof::Proof;

const TRIES: usize = 4;
/// The higher levels take too long, and solve nearly everything.
const LEVELS: usize = 8;
/// Once so many levels in a row have solved it every time, the higher ones are taken to as well.
const ENOUGH_LEVELS: usize = 2;
const RATINGS: std::ops::RangeInclusive<u16> = 300..=2900;
const PROOF_NODES: u64 = 3000;
/// A level may take so many moves more than the quickest win.
const SLACK: u8 = 2;
/// A ladder repeats itself, so a long one is no harder to read than so many moves.
const LADDER_MOVES: usize = 3;

/// The rating at which the levels would be expected to solve it as often as they do.
pub fn rating(position: &Position, proof: &Proof, rng: &mut StdRng) -> u16 {
    let (mut solved, mut perfect_levels) = (0, 0);
    for level in Level::all().take(LEVELS) {
        let count = match perfect_levels {
            ENOUGH_LEVELS.. => TRIES,
            _ => (0..TRIES).filter(|_| solves(position, proof, level, rng.random())).count(),
        };
        perfect_levels = if count == TRIES { perfect_levels + 1 } else { 0 };
        solved += count;
    }
    let scale = Scale::of(Pool::of(position.rules()));
    let expected = |rating: u16| {
        let chance =
            |level| 1.0 / (1.0 + 10_f64.powf((f64::from(rating) - scale.rating_of(level)) / 400.0));
        TRIES as f64 * Level::all().take(LEVELS).map(chance).sum::<f64>()
    };
    // The half keeps a puzzle that every level solves from having no rating at all.
    RATINGS.step_by(10).find(|&it| expected(it) < solved as f64 - 0.5).unwrap_or(*RATINGS.end())
}

fn solves(position: &Position, proof: &Proof, level: Level, seed: u64) -> bool {
    let mut engine = gomoku::Engine::new(seed);
    let limits = gomoku::Limits::new(level, Duration::MAX, &GO_ON);
    let mut choose = |position: &Position| engine.choose(&input(position), &limits);
    match proof.goal {
        Goal::Five(moves) => wins(position.clone(), moves + SLACK, choose).is_some(),
        Goal::Defend(_) => choose(position).is_some_and(|it| proof.answers.contains(&it)),
        _ => {
            let plays_it = || {
                go_move(position, proof, level, seed).is_some_and(|it| proof.answers.contains(&it))
            };
            match proof.goal {
                Goal::LifeAndDeath(..) => reads_it(position, proof, level) && plays_it(),
                _ => reads_it(position, proof, level) || plays_it(),
            }
        }
    }
}

/// Plays the win out against the best defence.
fn wins(
    mut position: Position,
    moves: u8,
    mut choose: impl FnMut(&Position) -> Option<Point>,
) -> Option<()> {
    for _ in 0..moves {
        position = position.after(Move::Place(choose(&position)?));
        if position.outcome().is_some() {
            return Some(());
        }
        let reply = *best_defence(&input(&position), PROOF_NODES, &GO_ON)?.first()?;
        position = position.after(Move::Place(reply));
    }
    None
}

/// Whether the level reads as far in Capture Go as the puzzle needs. In ordinary Go it has no reason
/// to take stones that cannot get away.
fn reads_it(position: &Position, proof: &Proof, level: Level) -> bool {
    let (grid, foresight) = (position.grid(), go::foresight(level));
    let room = proof.goal.target().map(|it| liberties(grid, &chain(grid, it))).unwrap_or_default();
    let is_plain = proof.answers.iter().any(|it| room.contains(it));
    let moves = match &proof.goal {
        Goal::Capture(moves, _) if is_plain || foresight.sees_nets => usize::from(*moves),
        Goal::Capture(..) => return false,
        Goal::LifeAndDeath(_, area) => {
            area.iter().filter(|&&it| grid[it].is_none()).count().div_ceil(2)
        }
        Goal::Save(target) => {
            let refutation =
                |&point: &Point| Capture::of(&position.after(Move::Place(point)), *target);
            let legal = room.iter().filter(|&&it| position.check(Move::Place(it)).is_ok());
            let longest = legal.filter_map(refutation).map(|it| it.line.len().div_ceil(2)).max();
            1 + longest.unwrap_or(0).min(LADDER_MOVES) + usize::from(!is_plain)
        }
        _ => LADDER_MOVES,
    };
    moves <= foresight.moves.into()
}

/// The level's move in the part of the board where the fight is.
fn go_move(position: &Position, proof: &Proof, level: Level, seed: u64) -> Option<Point> {
    let fight = match &proof.goal {
        Goal::LifeAndDeath(_, area) => area.clone(),
        goal => chain(position.grid(), goal.target()?),
    };
    let margin = if matches!(proof.goal, Goal::LifeAndDeath(..)) { 0 } else { 2 };
    let mut confined = go::Position::of(position)?;
    confined.area =
        Rect::bounding(&[fight, proof.answers.clone()].concat(), margin, position.size())?;
    let limits = go::Limits::new(level, Duration::MAX, &GO_ON);
    match go::Engine::new(None, seed).choose(&confined, &limits) {
        Action::Place(point) => Some(point),
        _ => None,
    }
}
