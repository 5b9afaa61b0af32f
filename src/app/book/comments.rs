//! Searching the comments of a record.

use crate::engine::StopSignal;
use crate::game::{NodeId, Record, property};

const MAX_HITS: usize = 200;
/// How many characters before a hit are shown, and how many in all.
const LEAD_IN: usize = 12;
const EXCERPT_LENGTH: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommentHit {
    pub node: NodeId,
    pub move_number: usize,
    pub excerpt: String,
}

/// The comments that have every word of the search, in any case, in the order of the file.
pub fn search(record: &Record, text: &str, stop: &StopSignal) -> Vec<CommentHit> {
    let text = text.to_lowercase();
    let hit = |node| {
        let comment = property::one_line(&record.comment(node)?);
        let lower = comment.to_lowercase();
        let places: Option<Vec<_>> = text.split_whitespace().map(|word| lower.find(word)).collect();
        let skipped = lower[..places?.into_iter().min()?].chars().count().saturating_sub(LEAD_IN);
        let shown = comment.chars().skip(skipped).take(EXCERPT_LENGTH);
        Some(CommentHit {
            node,
            move_number: record.ancestry(node).filter_map(|it| record.mover(it)).count(),
            excerpt: (skipped > 0).then_some('…').into_iter().chain(shown).collect(),
        })
    };
    record.walk().take_while(|_| !stop.is_cancelled()).filter_map(hit).take(MAX_HITS).collect()
}
