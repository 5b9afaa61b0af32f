//! Capture Go. The network knows only ordinary Go, so it suggests moves and a reader checks them.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::network::Network;
use super::style::{PolicySampling, Style};
use super::{NetOutput, Position};
use crate::engine::analysis::{Analysis, Candidate, Evaluation};
use crate::game::{Level, Move};
use crate::go::reading::{Foresight, first_capture};

/// How many of the winner's moves each level reads.
const MOVES: [u8; 10] = [1, 1, 2, 2, 3, 4, 6, 10, 20, 40];
const FIRST_LEVEL_WITH_NETS: u8 = 7;
/// How often the lowest levels move without looking at the reply.
const CARELESSNESS: [f64; 2] = [0.4, 0.1];

pub fn choose(network: &Network, position: &Position, level: Level, rng: &mut impl Rng) -> Move {
    let foresight = foresight(level);
    if let Some(line) = win(position, foresight) {
        return line[0];
    } else if position.passes() > 0 && position.for_white(position.margin(&BTreeSet::new())) > 0.0 {
        return Move::Pass;
    }
    let carelessness = CARELESSNESS.get(usize::from(level.number() - 1));
    let is_careless = carelessness.is_some_and(|&chance| rng.random_bool(chance));
    let PolicySampling { breadth, temperature } = Style::of(level).sampling();
    let moves = suggestions(network, position);
    let is_safe = |it: &&(Move, f32)| is_careless || loss(position, it.0, foresight).is_none();
    let mut safe: Vec<_> = moves.iter().filter(is_safe).take(breadth).collect();
    safe.retain(|(at, _)| *at != Move::Pass);
    let drawn = safe.choose_weighted(rng, |(_, share)| share.powf(temperature.recip()));
    let length = |at| loss(position, at, foresight).map_or(usize::MAX, |line| line.len());
    // Where every stone loses, so may the pass, and the longest defence is left.
    let longest = || moves.iter().rev().map(|it| it.0).max_by_key(|&at| length(at));
    drawn.ok().map(|it| it.0).or_else(longest).unwrap_or(Move::Pass)
}

/// A position counts as even unless a capture can be forced.
pub fn analyse(network: &Network, position: &Position, breadth: usize) -> Analysis {
    let foresight = foresight(Level::STRONGEST);
    let forced = |chances, line: Vec<Move>| {
        let five = Some(line.len().div_ceil(2) as u8);
        Candidate::new(line, Evaluation { chances, lead: None, five })
    };
    let won = win(position, foresight).map(|line| forced(1.0, line));
    let (is_proved, mut candidates, mut lost) = (won.is_some(), Vec::from_iter(won), Vec::new());
    for (at, _) in suggestions(network, position) {
        if candidates.len() >= breadth {
            break;
        }
        match loss(position, at, foresight) {
            Some(line) => lost.push(forced(0.0, [vec![at], line].concat())),
            None if candidates.iter().any(|it| it.at() == at) => {}
            None => candidates.push(Candidate::new([at], Evaluation::EVEN)),
        }
    }
    lost.sort_by_key(|it| std::cmp::Reverse(it.line.len()));
    candidates.extend(lost);
    candidates.truncate(breadth);
    let evaluation = candidates.first().map_or(Evaluation::EVEN, |best| best.evaluation);
    Analysis { candidates, is_proved, ..Analysis::bare(evaluation) }
}

/// How far a level reads.
pub fn foresight(level: Level) -> Foresight {
    let number = level.number();
    Foresight { moves: MOVES[usize::from(number - 1)], sees_nets: number >= FIRST_LEVEL_WITH_NETS }
}

/// The network's favourite first, and the pass last.
fn suggestions(network: &Network, position: &Position) -> Vec<(Move, f32)> {
    let mut moves = NetOutput::of(network, position).policy;
    moves.sort_by(|a, b| (a.0 == Move::Pass).cmp(&(b.0 == Move::Pass)).then(b.1.total_cmp(&a.1)));
    moves
}

fn win(position: &Position, foresight: Foresight) -> Option<Vec<Move>> {
    let line = first_capture(position.game(), position.turn(), foresight)?;
    Some(line.into_iter().map(|at| at.map_or(Move::Pass, Move::Place)).collect())
}

/// The opponent's win after the move `at`.
fn loss(position: &Position, at: Move, foresight: Foresight) -> Option<Vec<Move>> {
    let mut next = position.clone();
    next.play(at);
    win(&next, foresight)
}
