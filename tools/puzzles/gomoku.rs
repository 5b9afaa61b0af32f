//! Forced wins and their defences, from games between the middle levels.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use tengen::board::{Axis, Point};
use tengen::coach::Theme;
use tengen::coach::explain::Win;
use tengen::coach::puzzle::{Goal, Topic};
use tengen::engine::StopSignal;
use tengen::engine::gomoku::{
    Engine, Limits, SearchInput, SearchResult, best_defence, shortest_win,
};
use tengen::game::{Level, Move, Position, Rules};
use tengen::gomoku::{DEFAULT_SIZE, Rule, Threats, fours};

use crate::proof::{Demands, Proof, Task, at_most};

pub static GO_ON: AtomicBool = AtomicBool::new(false);
const MAX_STONES: usize = 44;
/// In the winner's moves.
const LONGEST_WIN: usize = 8;
const LONGEST_THREAT: usize = 6;
const MAX_DEFENCES: usize = 4;
const QUICK_NODES: u64 = 600;
const FINAL_NODES: u64 = 20_000;
/// For each other first move, of which most do not win.
const RIVAL_NODES: u64 = 2500;
/// A defence holds if neither the prover nor the search finds a win with so many.
const HOLDING_NODES: u64 = 40_000;
/// Without this, stripping would leave a defender who only loses more slowly.
const MAX_ATTACKERS_CHANCES: f64 = 0.9;

pub fn candidates(rule: Rule, rng: &mut StdRng) -> Vec<(Position, Task)> {
    let (mut engine, mut position) =
        (Engine::new(rng.random()), Position::new(DEFAULT_SIZE, rule.into()));
    let limits = Limits::new(Level::LADDER[rng.random_range(1..5)], Duration::MAX, &GO_ON);
    let mut candidates = Vec::new();
    while position.outcome().is_none() && position.move_count() < MAX_STONES {
        let mut idle = position.clone();
        idle.set_turn(position.turn().other());
        for position in [position.clone(), idle] {
            candidates.extend([Task::Win, Task::Defend].map(|task| (position.clone(), task)));
        }
        let Some(point) = engine.choose(&input(&position), &limits) else { break };
        position = position.after(Move::Place(point));
    }
    candidates.shuffle(rng);
    candidates
}

pub fn win(position: &Position, demands: Demands) -> Option<Proof> {
    let nodes = if demands.is_final { FINAL_NODES } else { QUICK_NODES };
    let win = Win::prove(position, nodes, &StopSignal::default())?;
    let (topic, moves) = (Topic::attack(win.theme), win.length());
    // A forced first move is no puzzle.
    let is_forced =
        moves > 1 && !fours(position.grid(), position.turn().other(), rule(position)).is_empty();
    if moves > LONGEST_WIN || !(demands.wants)(topic) || is_forced {
        return None;
    }
    let length = |point| {
        let next = position.after(Move::Place(point));
        match next.outcome() {
            Some(_) => Some((point, 1)),
            None if moves == 1 => None,
            None if win.line[0] == Move::Place(point) => Some((point, moves)),
            None => Some((
                point,
                1 + best_defence(&input(&next), nodes.min(RIVAL_NODES), &GO_ON)?.len() / 2,
            )),
        }
    };
    let threats = legal_points(position).filter(|&it| may_threaten(position, it));
    // An open three has two ends.
    let most_answers = if win.theme == Theme::OpenThree { 2 } else { 1 };
    // The longer search of the final proof finds more of the slow wins.
    let most_slower = if demands.is_final { 3 } else { 2 };
    let ways = at_most(
        demands.most_ways.unwrap_or(most_answers + most_slower),
        threats.filter_map(length),
    )?;
    let answers: Vec<_> = ways.iter().filter(|it| it.1 <= moves).map(|it| it.0).collect();
    let is_clear = answers.len() <= most_answers || demands.most_ways.is_some();
    // The search also sees wins that begin quietly.
    let is_quickest = || {
        search(position, nodes)
            .and_then(|it| it.plies_to_five())
            .is_none_or(|plies| plies + 1 >= 2 * moves as i32)
    };
    (!answers.is_empty() && is_clear && (!demands.is_final || is_quickest())).then_some(Proof {
        goal: Goal::Five(moves as u8),
        topic,
        answers,
        ways: ways.len(),
    })
}

pub fn defence(position: &Position, demands: Demands) -> Option<Proof> {
    let nodes = if demands.is_final { FINAL_NODES } else { QUICK_NODES };
    let mut idle = position.clone();
    idle.set_turn(position.turn().other());
    let threat = Win::prove(&idle, nodes, &StopSignal::default())?;
    let may_be_wrong_end =
        threat.theme == Theme::OpenThree && (demands.wants)(Topic::defence(Theme::WrongEnd));
    let is_wanted = may_be_wrong_end || (demands.wants)(Topic::defence(threat.theme));
    if threat.length() > LONGEST_THREAT || !is_wanted || has_win(position, nodes) {
        return None;
    }
    let line: Vec<_> = threat.line.iter().filter_map(|at| at.point()).collect();
    let distance = |point: &Point| line.iter().map(|it| it.distance(*point)).min();
    let mut points: Vec<_> = legal_points(position).collect();
    points.sort_by_key(distance);
    // A counter-attack is judged when it is played, by whether the threat outlasts it.
    points.retain(|&it| (demands.is_final || distance(&it) <= Some(2)) && !is_threat(position, it));
    let most = if threat.theme == Theme::OpenThree { 3 } else { MAX_DEFENCES };
    let defends = |&point: &Point| {
        !has_win(
            &position.after(Move::Place(point)),
            if demands.is_final { nodes } else { 2 * nodes },
        )
    };
    let mut answers =
        at_most(demands.most_ways.unwrap_or(most), points.into_iter().filter(defends))?;
    answers.sort_unstable();
    let holds = |&point: &Point| {
        let next = position.after(Move::Place(point));
        let nodes = if demands.is_final { HOLDING_NODES } else { 3 * QUICK_NODES };
        let found = search(&next, nodes).filter(|it| it.plies_to_five().is_none());
        found
            .and_then(|it| it.chances())
            .is_some_and(|it| demands.is_final || it < MAX_ATTACKERS_CHANCES)
    };
    if answers.is_empty() || !answers.iter().all(holds) {
        return None;
    }
    let is_choice = threat.theme == Theme::OpenThree && answers.len() == 1;
    let topic = Topic::defence(if is_choice { Theme::WrongEnd } else { threat.theme });
    Some(Proof { goal: Goal::Defend(answers.clone()), topic, ways: answers.len(), answers })
}

pub fn input(position: &Position) -> SearchInput<'_> {
    SearchInput::new(position.grid(), rule(position), position.turn())
}

fn rule(position: &Position) -> Rule {
    if let Rules::Gomoku(rules) = position.rules() { rules.rule } else { Rule::default() }
}

fn has_win(position: &Position, nodes: u64) -> bool {
    shortest_win(&input(position), nodes, &GO_ON).is_some()
}

fn search(position: &Position, nodes: u64) -> Option<SearchResult> {
    let limits = Limits { nodes, ..Limits::new(Level::STRONGEST, Duration::MAX, &GO_ON) };
    Engine::new(0).think(&input(position), &limits, |_| ())
}

fn legal_points(position: &Position) -> impl Iterator<Item = Point> {
    position.grid().empty_points().filter(|&it| position.check(Move::Place(it)).is_ok())
}

fn may_threaten(position: &Position, point: Point) -> bool {
    most_in_a_five(position, point) >= 2
}

fn is_threat(position: &Position, point: Point) -> bool {
    let threats =
        || Threats::through(position.after(Move::Place(point)).grid(), point, rule(position));
    may_threaten(position, point) && threats() != Threats::default()
}

/// The most stones of the side to move in five points through `point` that hold no other stone.
fn most_in_a_five(position: &Position, point: Point) -> usize {
    let own = |axis, first: i32| {
        (first..first + 5).try_fold(0, |count, step| {
            match position.grid()[position.size().along(point, axis, step)?] {
                Some(stone) => (stone == position.turn()).then_some(count + 1),
                None => Some(count),
            }
        })
    };
    let fives =
        Axis::ALL.into_iter().flat_map(|axis| (-4..=0).filter_map(move |first| own(axis, first)));
    fives.max().unwrap_or(0)
}
