//! Analysis of a Go position: candidate moves with their lines and evaluations.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::search::{Budget, Candidate, NodeValue, search};
use super::settled::Outlook;
use super::{Engine, Position, capture_go, choice};
use crate::engine::analysis::{self, Analysis, Effort, Evaluation};
use crate::go::RuleSet;

/// A move is shown only if it has more than the top visit count divided by this.
const MIN_SHARE: u32 = 25;

impl Engine {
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
            let mut next = position.clone();
            next.play(it.at);
            let line = [it.at].into_iter().chain(self.graph.line_from(next.key()));
            analysis::Candidate::new(line, evaluation(it.node_value))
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
