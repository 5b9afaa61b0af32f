//! How each analysed position of a study stood, for the graph that fills in as one steps.

use crate::board::ByHash;
use crate::game::Study;

/// The graph is about this many pixels wide.
const MAX_NODES: usize = 1000;

/// Black's chances, by the hash of the line that leads to a position.
#[derive(Default)]
pub struct Trend(ByHash<f32>);

impl Trend {
    pub fn note(&mut self, study: &Study, chances: f32) {
        let hash = study.line_hashes().take(MAX_NODES).nth(study.depth());
        self.0.extend(hash.map(|hash| (hash, chances)));
    }

    /// The depths on the study's line that have been analysed, with Black's chances.
    pub fn along<'a>(&'a self, study: &'a Study) -> impl Iterator<Item = (usize, f32)> {
        let hashes = study.line_hashes().take(MAX_NODES).enumerate();
        hashes.filter_map(|(depth, hash)| Some((depth, *self.0.get(&hash)?)))
    }
}
