//! Analysis of a Go position: candidate moves with their lines and evaluations.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::search::{Budget, Candidate, NodeValue, search};
use super::settled::Outlook;
use super::{Engine, NetOutput, Position, capture_go, choice};
use crate::engine::analysis::{self, Analysis, Effort, Evaluation};
use crate::game::Move;
use crate::go::RuleSet;

/// A move is shown only if it has more than the top visit count divided by this.
const MIN_SHARE: u32 = 25;

/// A move as a search has left it, for another program to show.
pub struct MoveReport {
    /// The move, and those that are expected to follow.
    pub line: Vec<Move>,
    pub visits: u32,
    /// The network's first opinion, from 0 to 1.
    pub prior: f32,
    /// The win rate, and a lower confidence bound (LCB) for it.
    pub chances: f32,
    pub least_chances: f32,
    pub lead: f32,
}

impl Engine {
    /// Searches on from the graph of earlier calls, and reports every move that has been tried,
    /// the most visited first. Only moves that `is_allowed` are tried, so call [`Engine::forget`]
    /// when that changes.
    pub fn ponder(
        &mut self,
        position: &Position,
        time: Duration,
        threads: usize,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Vec<MoveReport> {
        let mut net_output = NetOutput::of(&self.network, position);
        net_output.policy.retain(|&(at, _)| is_allowed(at));
        if net_output.policy.is_empty() {
            return Vec::new();
        }
        let (policy, stop) = (net_output.policy.clone(), &AtomicBool::new(false));
        let budget = Budget {
            started: Instant::now(),
            time,
            visits: u32::MAX,
            threads,
            stop,
            is_thrifty: false,
        };
        self.drop_stale_graph(position);
        let tried = search(&mut self.graph, &self.network, position, net_output, budget);
        let report = |it: Candidate| {
            let chances = evaluation(it.node_value).chances;
            MoveReport {
                line: self.line_after(position, it.at),
                visits: it.visits,
                prior: policy.iter().find(|(at, _)| *at == it.at).map_or(0.0, |it| it.1),
                chances,
                least_chances: (chances - (it.utility - it.floor()) / 2.0).max(0.0),
                lead: it.node_value.lead,
            }
        };
        tried.into_iter().map(report).collect()
    }

    fn line_after(&self, position: &Position, at: Move) -> Vec<Move> {
        let mut next = position.clone();
        next.play(at);
        [at].into_iter().chain(self.graph.line_from(next.key())).collect()
    }

    /// Searches on from the graph of earlier calls. A smaller board gets more visits per effort.
    pub fn analyse(&mut self, position: &Position, effort: Effort, stop: &AtomicBool) -> Analysis {
        if position.rules() == RuleSet::Capture {
            return capture_go::analyse(&self.network, position, effort.breadth);
        }
        let Outlook { net_output, ownership, settled } =
            Outlook::new(&self.network, position, false);
        let first = NodeValue::of(position, &net_output);
        let budget = Budget {
            started: Instant::now(),
            time: Duration::MAX,
            visits: effort.work.saturating_mul((400 / position.size().area() as u32).clamp(1, 4)),
            threads: effort.threads,
            stop,
            is_thrifty: false,
        };
        self.drop_stale_graph(position);
        let mut tried = search(&mut self.graph, &self.network, position, net_output, budget);
        let best = choice::soundest_move(&tried, &settled).map(|it| it.at);
        let most = tried.first().map_or(0, |it| it.visits);
        tried.retain(|it| Some(it.at) == best || it.visits > most / MIN_SHARE);
        tried.sort_by_key(|it| Some(it.at) != best);
        let candidate = |it: &Candidate| {
            analysis::Candidate::new(self.line_after(position, it.at), evaluation(it.node_value))
        };
        let mean = self.graph.get(position.key()).map_or(first, |root| root.mean);
        Analysis {
            evaluation: evaluation(mean.seen_by(position.turn())),
            candidates: tried.iter().take(effort.breadth).map(candidate).collect(),
            is_proved: false,
            open_points: ownership.doubt(),
        }
    }
}

fn evaluation(node_value: NodeValue) -> Evaluation {
    Evaluation { chances: (1.0 + node_value.result) / 2.0, lead: Some(node_value.lead), five: None }
}
