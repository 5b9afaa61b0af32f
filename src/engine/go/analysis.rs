//! Analysis of a Go position: candidate moves with their lines and evaluations.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::search::{Budget, Candidate, NodeValue, search};
use super::settled::Outlook;
use super::{Engine, NetOutput, Position, capture_go, choice};
use crate::engine::analysis::{self, Analysis, Effort, Evaluation, SearchExtent};
use crate::game::Move;
use crate::go::RuleSet;

/// A move is shown only if it has more than the top visit count divided by this.
const MIN_SHARE: u32 = 25;
/// A table of more moves than this states their visits, and so can show those with few.
const LONG_LIST: usize = 5;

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
        let network = self.network();
        let mut net_output = NetOutput::of(&network, position);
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
        self.drop_stale_graph(position, &network);
        let tried = search(&mut self.graph, &network, position, net_output, budget);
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
    /// Call [`Engine::forget`] when `is_allowed` changes.
    pub fn analyse(
        &mut self,
        position: &Position,
        effort: Effort,
        is_allowed: impl Fn(Move) -> bool,
        stop: &AtomicBool,
    ) -> Analysis {
        let network = self.network();
        if position.rules() == RuleSet::Capture {
            let mut analysis = capture_go::analyse(&network, position, effort.breadth);
            analysis.is_proved &= analysis.best().is_some_and(|it| is_allowed(it.at()));
            analysis.candidates.retain(|it| is_allowed(it.at()));
            return analysis;
        }
        let Outlook { mut net_output, ownership, settled } =
            Outlook::new(&network, position, false);
        let first = NodeValue::of(position, &net_output);
        let moves = net_output.policy.len();
        net_output.policy.retain(|&(at, _)| is_allowed(at));
        if net_output.policy.is_empty() {
            return Analysis::bare(evaluation(first.seen_by(position.turn())));
        }
        // The search explores by the priors, and would hardly try moves that had little of them.
        if net_output.policy.len() < moves {
            let total = net_output.policy.iter().map(|it| it.1).sum::<f32>().max(f32::MIN_POSITIVE);
            net_output.policy.iter_mut().for_each(|it| it.1 /= total);
        }
        let budget = Budget {
            started: Instant::now(),
            time: Duration::MAX,
            visits: effort.work.saturating_mul((400 / position.size().area() as u32).clamp(1, 4)),
            threads: effort.threads,
            stop,
            is_thrifty: false,
        };
        self.drop_stale_graph(position, &network);
        let visits = |engine: &Self| engine.graph.get(position.key()).map_or(0, |it| it.visits);
        let earlier_visits = visits(self);
        let mut tried = search(&mut self.graph, &network, position, net_output, budget);
        let best = choice::soundest_move(&tried, &settled).map(|it| it.at);
        let most = tried.first().map_or(0, |it| it.visits);
        let too_few = if effort.breadth > LONG_LIST { 1 } else { most / MIN_SHARE };
        tried.retain(|it| Some(it.at) == best || it.visits > too_few);
        tried.sort_by_key(|it| Some(it.at) != best);
        let candidate = |it: &Candidate| {
            let (line, extent) =
                (self.line_after(position, it.at), Some(SearchExtent::Visits(it.visits)));
            analysis::Candidate {
                extent,
                ..analysis::Candidate::new(line, evaluation(it.node_value))
            }
        };
        let mean = self.graph.get(position.key()).map_or(first, |root| root.mean);
        Analysis {
            evaluation: evaluation(mean.seen_by(position.turn())),
            candidates: tried.iter().take(effort.breadth).map(candidate).collect(),
            is_proved: false,
            open_points: ownership.doubt(),
            nodes: visits(self).saturating_sub(earlier_visits).into(),
        }
    }
}

fn evaluation(node_value: NodeValue) -> Evaluation {
    Evaluation { chances: (1.0 + node_value.result) / 2.0, lead: Some(node_value.lead), five: None }
}
