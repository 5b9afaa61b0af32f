//! Move selection from the network's policy or a search's results.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::search::Candidate;
use super::settled::Settled;
use super::style::PolicySampling;
use super::{NetOutput, Position};
use crate::game::Move;
use crate::go::neighbours;

/// The points that a move in settled territory must gain over the best one elsewhere.
const PROOF_OF_NEED: f32 = 2.5;
/// The points that closing a border, or filling a dame, may seem to cost beside a pass.
const COST_OF_TIDINESS: f32 = 1.5;
/// In the opening, moves within this much utility of the best are played for variety.
const OPENING_LEEWAY: f32 = 0.02;

pub fn by_policy(
    position: &Position,
    net_output: &NetOutput,
    settled: &Settled,
    PolicySampling { breadth, temperature }: PolicySampling,
    rng: &mut impl Rng,
) -> Move {
    let mut moves: Vec<_> =
        net_output.policy.iter().filter(|(at, _)| !settled.contains(*at)).collect();
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    let Some(&&(favourite, share)) = moves.first() else { return Move::Pass };
    // A pass ends the game, so it is never sampled, and no stone is thrown away to put it off.
    let has_last_word = |&&(_, next): &&(Move, f32)| settled.has_loose_ends && next > 0.02 * share;
    if favourite == Move::Pass && !moves.get(1).is_some_and(has_last_word) {
        return Move::Pass;
    }
    let is_own = |point| position.grid()[point] == Some(position.turn());
    let fills_eye = |point| neighbours(position.size(), point).all(is_own);
    moves.retain(|(at, _)| at.point().is_some_and(|point| *at == favourite || !fills_eye(point)));
    moves.truncate(if favourite == Move::Pass { 1 } else { breadth });
    let drawn = moves.choose_weighted(rng, |(_, share)| share.powf(temperature.recip()));
    drawn.map_or(Move::Pass, |&&(at, _)| at)
}

/// The soundest move, or in the opening one that is as good.
pub fn by_search(
    position: &Position,
    candidates: &[Candidate],
    settled: &Settled,
    rng: &mut impl Rng,
) -> Option<Candidate> {
    let best = soundest_move(candidates, settled)?;
    if position.moves_made() > position.size().area() / 30 || best.at == Move::Pass {
        return Some(best);
    }
    let is_close = |it: &&Candidate| {
        it.utility > best.utility - OPENING_LEEWAY && 4 * it.visits >= best.visits
    };
    let stones = candidates.iter().filter(|it| !settled.contains(it.at) && it.at != Move::Pass);
    let close: Vec<_> = stones.filter(is_close).collect();
    Some(close.choose_weighted(rng, |it| it.visits).map_or(best, |&&it| it))
}

/// The best move to play. `None` if the search stopped before it tried a playable one.
pub fn soundest_move(candidates: &[Candidate], settled: &Settled) -> Option<Candidate> {
    let is_open = |candidate: &Candidate| !settled.contains(candidate.at);
    let open = soundest(candidates, is_open)?;
    let gains = |one: &Candidate, other: &Candidate| one.node_value.lead - other.node_value.lead;
    let needed = soundest(candidates, |_| true).filter(|it| gains(it, &open) > PROOF_OF_NEED);
    let tidying = soundest(candidates, |it| is_open(it) && it.at != Move::Pass).filter(|stone| {
        open.at == Move::Pass && settled.has_loose_ends && gains(&open, stone) < COST_OF_TIDINESS
    });
    needed.or(tidying).or(Some(open))
}

/// The allowed move with the best lower confidence bound (LCB), among the well-visited ones.
fn soundest(
    candidates: &[Candidate],
    is_allowed: impl Fn(&Candidate) -> bool,
) -> Option<Candidate> {
    let mut allowed = candidates.iter().filter(|it| is_allowed(it)).peekable();
    let most = allowed.peek()?.visits;
    let sound = allowed.filter(|candidate| 6 * candidate.visits >= most);
    sound.max_by(|a, b| a.floor().total_cmp(&b.floor())).copied()
}
