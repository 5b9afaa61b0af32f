//! Monte Carlo graph search, guided by a network.

mod bias;
mod descent;
mod graph;
mod node_value;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use descent::{End, Path};
pub use graph::Graph;
use graph::{Key, Node};
pub use node_value::{NodeValue, Utility};

use super::network::Network;
use super::{NetOutput, Position};
use crate::game::Move;

/// Below the root, no more moves than these are ever tried.
const MAX_MOVES: usize = 28;
/// Pending evaluations cannot guide each other, so allow only one per this many visits made.
const VISITS_PER_PENDING: u32 = 6;

/// When a search ends, and with how many threads it gets there.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub started: Instant,
    pub time: Duration,
    pub visits: u32,
    pub threads: usize,
    pub stop: &'a AtomicBool,
    /// Whether the search stops once the rest of the budget could hardly change the best move.
    pub is_thrifty: bool,
}

/// A move at the root, as the search left it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub at: Move,
    pub visits: u32,
    /// The move's value, for the side to move at the root.
    pub node_value: NodeValue,
    pub utility: f32,
}

impl Candidate {
    /// The lower confidence bound (LCB) of the move's utility.
    pub fn floor(&self) -> f32 {
        let visits = self.visits as f32;
        self.utility - 4.0 * ((self.node_value.variance() + 0.3 / visits) / visits).sqrt()
    }
}

/// The moves tried, the most visited first. `net_output` stands in for the network at the root.
pub fn search(
    graph: &mut Graph,
    network: &Network,
    root: &Position,
    net_output: NetOutput,
    budget: Budget,
) -> Vec<Candidate> {
    let (key, first) = (root.key(), NodeValue::of(root, &net_output));
    let utility = Utility::new(root.size(), graph.get(key).map_or(first, |node| node.mean));
    graph.replant(key, Node::new(root, first, ranked(net_output.policy, usize::MAX)));
    let state = Mutex::new(State { graph, in_flight: 0, fresh_visits: 0, is_over: false });
    let team = Team { state, news: Condvar::new(), network, root, key, utility, budget };
    thread::scope(|scope| {
        (1..budget.threads).for_each(|_| _ = scope.spawn(|| team.work()));
        team.work();
    });

    let Some(node) = graph.get(key) else { return Vec::new() };
    let tried = node.policy.iter().zip(&node.edges).filter(|(_, edge)| edge.visits > 0);
    let candidates = tried.filter_map(|(&(at, _), edge)| {
        let mean = graph.get(edge.child)?.mean;
        let (node_value, utility) = (mean.seen_by(root.turn()), utility.of(mean, root.turn()));
        Some(Candidate { at, visits: edge.visits, node_value, utility })
    });
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));
    candidates
}

/// The `most` likeliest moves in order, and the pass in any case.
fn ranked(mut policy: Vec<(Move, f32)>, most: usize) -> Box<[(Move, f32)]> {
    policy.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
    let is_kept = |&(rank, (at, _)): &(usize, (Move, f32))| rank < most || at == Move::Pass;
    let mut kept = Vec::with_capacity(policy.len().min(most.saturating_add(1)));
    kept.extend(policy.into_iter().enumerate().filter(is_kept).map(|(_, entry)| entry));
    kept.into()
}

/// The threads of one search. They take turns at the graph, and run the network side by side.
struct Team<'a> {
    state: Mutex<State<'a>>,
    /// Signalled when a batch has been evaluated.
    news: Condvar,
    network: &'a Network,
    root: &'a Position,
    key: Key,
    utility: Utility,
    budget: Budget<'a>,
}

struct State<'a> {
    graph: &'a mut Graph,
    in_flight: u32,
    /// The visits that needed a network evaluation, and so took time.
    fresh_visits: u32,
    is_over: bool,
}

#[derive(Default)]
struct Batch {
    paths: Vec<Path>,
    positions: Vec<Position>,
    /// Whether the graph gave some visits without the network.
    has_progressed: bool,
}

impl<'a> Team<'a> {
    fn work(&self) {
        let (mut state, mut batch_time) = (self.lock(), Duration::ZERO);
        while !state.is_over && !self.is_spent(&state, batch_time) {
            let began = Instant::now();
            let Batch { paths, positions, has_progressed } = self.gather(&mut state);
            if paths.is_empty() {
                if !has_progressed && state.in_flight > 0 {
                    state = self.news.wait(state).unwrap_or_else(PoisonError::into_inner);
                }
                continue;
            }
            drop(state);
            let nodes = self.evaluate(&positions);
            state = self.lock();
            for ((path, position), node) in paths.iter().zip(&positions).zip(nodes) {
                state.graph.add(position.key(), node);
                path.complete(state.graph);
            }
            state.in_flight -= paths.len() as u32;
            state.fresh_visits += paths.len() as u32;
            self.news.notify_all();
            batch_time = began.elapsed();
        }
        state.is_over = true;
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn visits(&self, state: &State) -> u32 {
        state.graph.get(self.key).map_or(0, |root| root.visits)
    }

    fn gather(&self, state: &mut State) -> Batch {
        let (mut batch, mut taken) = (Batch::default(), Vec::new());
        let size = Network::batch_for(self.root.size());
        for _ in 0..8 * size {
            let visits = self.visits(state);
            let has_room = visits + state.in_flight < self.budget.visits
                && state.in_flight <= visits / VISITS_PER_PENDING;
            if !has_room || batch.paths.len() == size || taken.len() == size {
                break;
            }
            match Path::descend(state.graph, self.root, self.utility) {
                (path, End::Known) => {
                    path.complete(state.graph);
                    batch.has_progressed = true;
                }
                (path, End::Taken) => taken.push(path),
                (path, End::New(position)) => {
                    batch.paths.push(path);
                    batch.positions.push(*position);
                    state.in_flight += 1;
                }
            }
        }
        taken.iter().for_each(|path| path.abandon(state.graph));
        batch
    }

    fn evaluate(&self, positions: &[Position]) -> Vec<Node> {
        let node = |(position, outputs): (&Position, _)| {
            let net_output = NetOutput::new(position, &outputs);
            let first = NodeValue::of(position, &net_output);
            // Two passes end the game, so the node is terminal and keeps the network's value.
            let policy = if position.passes() < 2 { net_output.policy } else { Vec::new() };
            Node::new(position, first, ranked(policy, MAX_MOVES))
        };
        positions.iter().zip(self.network.consider(positions)).map(node).collect()
    }

    fn is_spent(&self, state: &State, batch_time: Duration) -> bool {
        let (budget, visits) = (&self.budget, self.visits(state));
        let elapsed = budget.started.elapsed();
        let left = budget.time.saturating_sub(elapsed + batch_time);
        let is_out = budget.stop.load(Relaxed) || left.is_zero() || visits >= budget.visits;
        // A game that is all but over needs no network, and would race through visits for ever.
        let is_exhausted = visits / 50 > state.fresh_visits + 2000;
        if is_out || is_exhausted || state.graph.is_full() {
            return true;
        }
        let Some(root) = state.graph.get(self.key).filter(|_| budget.is_thrifty) else {
            return false;
        };
        let top_two = |[first, second]: [u32; 2], visits: u32| {
            [first.max(visits), second.max(first.min(visits))]
        };
        let [first, second] = root.edges.iter().map(|edge| edge.visits).fold([0; 2], top_two);
        let to_come = state.fresh_visits as f32 * left.div_duration_f32(elapsed);
        let to_come = to_come.min((budget.visits - visits) as f32);
        state.fresh_visits >= 32 && (first - second) as f32 > to_come
    }
}
