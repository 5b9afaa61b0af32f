use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::network::Network;
use super::search::{Budget, Graph, search};
use super::{NetOutput, Position};
use crate::board::{Size, Stone};
use crate::go::{Game, RuleSet};

/// The visits a second on one thread, over a search from scratch at each stage of a game.
pub fn benchmark(network: &Network, size: Size, time: Duration) -> f64 {
    const STAGES: usize = 4;
    let mut position = Position::new(Game::new(size, RuleSet::Chinese), Stone::Black, 7.5);
    let judge = |it: &Position| NetOutput::new(it, &network.consider_one(it));
    let (stop, mut visits, mut elapsed) = (AtomicBool::new(false), 0, Duration::ZERO);
    for _ in 0..STAGES {
        for _ in 0..size.area() / 10 {
            let favourite = judge(&position).policy.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
            if let Some((at, _)) = favourite {
                position.play(at);
            }
        }
        let (started, time) = (Instant::now(), time / STAGES as u32);
        let budget =
            Budget { started, time, visits: u32::MAX, threads: 1, stop: &stop, is_thrifty: false };
        let candidates =
            search(&mut Graph::default(), network, &position, judge(&position), budget);
        visits += 1 + candidates.iter().map(|candidate| candidate.visits).sum::<u32>();
        elapsed += started.elapsed();
    }
    f64::from(visits) / elapsed.as_secs_f64()
}
