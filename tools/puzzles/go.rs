//! Chains that can be caught or saved in just one way, from games between the low levels.

use std::time::Duration;

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use tengen::board::{Point, Size, Stone};
use tengen::coach::Theme;
use tengen::coach::explain::Capture;
use tengen::coach::puzzle::{Goal, Topic};
use tengen::engine::go::network::Network;
use tengen::engine::go::{self, Engine, Limits};
use tengen::game::{Action, Level, Move, Position, Rules};
use tengen::go::reading::{CaptureSearch, Chase, Technique};
use tengen::go::{RuleSet, chain, chains, liberties, neighbours, surroundings};

use crate::gomoku::GO_ON;
use crate::proof::{ANY_WAYS, Demands, Proof, Task, at_most};
use crate::strip::without;

const SIZE: Size = Size::square(9).unwrap();
const MAX_MOVES: usize = 60;
/// How often a chain with one, two or three liberties is looked at. An atari makes a dull puzzle.
const INTEREST: [f64; 3] = [0.02, 0.4, 0.15];
const MAX_FILLED: usize = 3;
/// Saved stones must have this many liberties, or they may only die more slowly.
const SAFE_LIBERTIES: usize = 3;

pub fn candidates(rng: &mut StdRng) -> Vec<(Position, Task)> {
    let mut engine = Engine::new(None, rng.random());
    let mut position = Position::new(SIZE, Rules::Go(RuleSet::Japanese.into()));
    let limits = Limits::new(Level::LADDER[rng.random_range(0..3)], Duration::MAX, &GO_ON);
    let mut candidates = Vec::new();
    while position.move_count() < MAX_MOVES
        && let Some(Action::Place(point)) =
            go::Position::of(&position).map(|it| engine.choose(&it, &limits))
    {
        position = position.after(Move::Place(point));
        let grid = position.grid();
        // A chain that the last move is far from has been looked at before.
        for stones in
            chains(grid).into_iter().filter(|it| it.iter().any(|it| it.distance(point) <= 1))
        {
            let room = liberties(grid, &stones);
            candidates.extend(snapbacks(&position, &stones));
            if INTEREST.get(room.len() - 1).is_some_and(|&chance| rng.random_bool(chance)) {
                candidates.extend(for_both_sides(&position, stones[0]));
            }
        }
    }
    candidates.shuffle(rng);
    candidates
}

fn for_both_sides(position: &Position, target: Point) -> [(Position, Task); 2] {
    Stone::BOTH.map(|turn| {
        let mut position = without(position, &[]);
        position.set_turn(turn);
        let is_own = position.grid()[target] == Some(turn);
        (position, if is_own { Task::Save(target) } else { Task::Capture(target) })
    })
}

/// Games have few snapbacks, so this also tries the chain with its other liberties filled.
fn snapbacks(position: &Position, stones: &[Point]) -> Vec<(Position, Task)> {
    let (grid, target) = (position.grid(), stones[0]);
    let room = liberties(grid, stones);
    let pairs = room.iter().flat_map(|&one| neighbours(SIZE, one).map(move |other| [one, other]));
    let filled = |pair: [Point; 2]| {
        let mut filled = without(position, &[]);
        let others = room.iter().copied().filter(|it| !pair.contains(it));
        filled.set_up(others, grid[target].map(Stone::other));
        let is_legal =
            chains(filled.grid()).iter().all(|it| !liberties(filled.grid(), it).is_empty());
        let chase =
            is_legal.then(|| Chase::beginning(filled.go_scoring()?.game(), target, pair[0]))??;
        (chase.technique == Technique::Snapback).then(|| for_both_sides(&filled, target))
    };
    let is_small = room.len() <= MAX_FILLED + 2;
    pairs.filter(|pair| is_small && room.contains(&pair[1])).filter_map(filled).flatten().collect()
}

pub fn capture(position: &Position, target: Point, demands: Demands) -> Option<Proof> {
    let game = position.go_scoring()?.game();
    let mut search = CaptureSearch::new(game, target)?;
    let (goal, capture) =
        match (search.line(Goal::MAX_CAPTURE_MOVES), Chase::find(game, target, None)) {
            (Some(line), _) => {
                let chase = Chase::beginning(game, target, line[0]?);
                let named = chase
                    .and_then(|it| Capture::by(position, target, &it))
                    .filter(|it| it.theme != Theme::Atari);
                let moves = line.len().div_ceil(2) as u8;
                (
                    Goal::Capture(moves, target),
                    named.or_else(|| Capture::along(position, target, &line))?,
                )
            }
            (None, Some(chase)) => {
                let capture =
                    Capture::by(position, target, &chase).filter(|it| it.theme == Theme::Ladder)?;
                (Goal::Ladder(target), capture)
            }
            (None, None) => return None,
        };
    let is_plain = capture.theme == Theme::Atari && capture.line.len() > 1;
    let is_race = is_plain && is_race(position, &capture.stones);
    let topic = Topic::attack(if is_race { Theme::CapturingRace } else { capture.theme });
    let answer = capture.line[0].point()?;
    // It must be urgent, and no other way may work that the puzzle would have to refuse.
    let mut idle = position.clone();
    idle.set_turn(position.turn().other());
    let is_other_way =
        |point: Point| point != answer && Chase::beginning(game, target, point).is_some();
    let is_clear = (demands.wants)(topic)
        && !position.grid().empty_points().any(is_other_way)
        && Capture::escapes(&idle, target).next().is_some()
        && search.winning_moves(Goal::MAX_CAPTURE_MOVES).iter().all(|&it| it == answer);
    (is_clear || demands.most_ways == ANY_WAYS).then(|| Proof::only(answer, goal, topic))
}

pub fn save(position: &Position, target: Point, demands: Demands) -> Option<Proof> {
    let mut idle = position.clone();
    idle.set_turn(position.turn().other());
    let threat = Capture::of(&idle, target)?;
    if ![threat.theme, Theme::Connection].into_iter().map(Topic::defence).any(demands.wants) {
        return None;
    }
    // Before a ladder or a net has begun, there is seldom only one way out.
    let most = if threat.theme == Theme::Atari { 1 } else { 2 };
    let mut answers =
        at_most(demands.most_ways.unwrap_or(most), Capture::escapes(position, target))?;
    answers.sort_unstable();
    let after = |answer| position.after(Move::Place(answer));
    let connects = chain(after(*answers.first()?).grid(), target).len() > threat.stones.len() + 1;
    let topic =
        Topic::defence(if connects && most == 1 { Theme::Connection } else { threat.theme });
    let is_safe = |&answer: &Point| {
        let next = after(answer);
        let has_captured = next.grid().count(next.turn()) < position.grid().count(next.turn());
        let room = liberties(next.grid(), &chain(next.grid(), target)).len();
        (has_captured || room >= SAFE_LIBERTIES) && is_expected_to_live(&next, target)
    };
    answers.iter().all(is_safe).then_some(Proof {
        goal: Goal::Save(target),
        topic,
        ways: answers.len(),
        answers,
    })
}

/// The network's opinion, which no reader could give for an open position.
fn is_expected_to_live(position: &Position, target: Point) -> bool {
    let (Some(stone), Some(position)) = (position.grid()[target], go::Position::of(position))
    else {
        return false;
    };
    go::estimate(&Network::built_in(), &position).ownership.claim(stone, target) > 0.0
}

/// Whether a chain of the attacker's beside the prey would be captured first, with the move lost.
fn is_race(position: &Position, prey: &[Point]) -> bool {
    let (grid, mut idle) = (position.grid(), position.clone());
    idle.set_turn(position.turn().other());
    let is_at_risk = |point: Point| {
        let stones = chain(grid, point);
        stones.len() > 1
            && liberties(grid, &stones).len() > 1
            && Capture::of(&idle, point).is_some()
    };
    let mut rivals =
        surroundings(grid.size(), prey).filter(|&it| grid[it] == Some(position.turn()));
    prey.len() > 1 && rivals.any(is_at_risk)
}
