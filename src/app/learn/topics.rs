//! How a player stands in each topic.

use std::collections::{BTreeMap, HashMap};

use super::mistakes;
use crate::coach::puzzle::{Topic, stock};
use crate::rating::Pool;
use crate::store::Progress;

/// Only so many of the latest tries in a topic count, since players get better.
const RECENT_TRIES: usize = 20;
/// Failing every puzzle of a topic weighs as much as so many mistakes in games.
const WEIGHT_OF_FAILURES: f64 = 2.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TopicProgress {
    pub puzzles: usize,
    pub solved: usize,
    /// The latest first tries, and how many of them were clean.
    pub tries: usize,
    pub clean: usize,
    /// The mistakes from games that are not learned yet.
    pub mistakes: usize,
}

impl TopicProgress {
    /// How much the topic wants practice. One failed puzzle alone says little.
    pub fn need(&self) -> f64 {
        let failures = (self.tries - self.clean) as f64 / (self.tries + 2) as f64;
        self.mistakes as f64 + WEIGHT_OF_FAILURES * failures
    }
}

/// Every topic that has built-in puzzles.
pub fn topics(pool: Pool, progress: &Progress) -> BTreeMap<Topic, TopicProgress> {
    let by_id: HashMap<_, _> =
        stock(pool).iter().filter_map(|it| Some((it.id(), it.topic()?))).collect();
    let mut topics = BTreeMap::<Topic, TopicProgress>::new();
    for (&id, &topic) in &by_id {
        let topic = topics.entry(topic).or_default();
        topic.puzzles += 1;
        topic.solved += usize::from(progress.solved.contains(id));
    }
    for first_try in progress.tries.iter().rev() {
        let topic = by_id.get(first_try.puzzle.as_str()).and_then(|it| topics.get_mut(it));
        if let Some(topic) = topic.filter(|it| it.tries < RECENT_TRIES) {
            topic.tries += 1;
            topic.clean += usize::from(first_try.clean);
        }
    }
    let own = progress.mistakes.values().filter_map(mistakes::read);
    for mistake in own.filter(|it| Pool::of(it.setup().rules) == pool) {
        if let Some(topic) = mistake.topic().and_then(|it| topics.get_mut(&it)) {
            topic.mistakes += 1;
        }
    }
    topics
}
