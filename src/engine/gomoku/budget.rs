//! When a search has to end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The clock is read once in so many nodes, a small fraction of a millisecond.
const NODES_PER_CHECK: u64 = 128;

pub struct Exhausted;

#[derive(Clone)]
pub struct Budget<'a> {
    started: Instant,
    time: Duration,
    stop: &'a AtomicBool,
    node_limit: u64,
    nodes: u64,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn new(time: Duration, nodes: u64, stop: &'a AtomicBool) -> Self {
        Self { started: Instant::now(), time, stop, node_limit: nodes, nodes: 0 }
    }

    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    pub const fn nodes_left(&self) -> u64 {
        self.node_limit - self.nodes
    }

    /// How much of the time has gone, from 0 to 1.
    pub fn time_spent(&self) -> f32 {
        self.started.elapsed().div_duration_f32(self.time)
    }

    /// Allows at most `nodes` further nodes.
    pub fn tighten(&mut self, nodes: u64) {
        self.node_limit = self.node_limit.min(self.nodes.saturating_add(nodes));
    }

    /// Runs `work` with `1 / parts` of the remaining budget, and at most `nodes`.
    pub fn lend<T>(&mut self, parts: u32, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (time, node_limit, elapsed) = (self.time, self.node_limit, self.started.elapsed());
        self.time = elapsed.saturating_add(time.saturating_sub(elapsed) / parts);
        self.tighten(nodes.min(self.nodes_left() / u64::from(parts)));
        let result = work(self);
        (self.time, self.node_limit) = (time, node_limit);
        result
    }

    /// Counts one node, or fails if the budget is exhausted.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Exhausted> {
        let check_due = self.nodes.is_multiple_of(NODES_PER_CHECK);
        if self.nodes >= self.node_limit || (check_due && self.is_called_off()) {
            return Err(Exhausted);
        }
        self.nodes += 1;
        Ok(())
    }

    fn is_called_off(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.started.elapsed() >= self.time
    }
}
