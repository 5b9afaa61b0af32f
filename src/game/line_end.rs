//! The empty node that ends a played game's main line where other moves branch off its last.
//!
//! To other programs the first child is the main line, so undone or tried moves must not be it.

use super::{NodeId, Record, property};

pub fn is_mark(record: &Record, node: NodeId) -> bool {
    matches!(record.properties(node), [only] if only.name() == property::LINE_END)
        && record.first_child(node).is_none()
}

pub fn mark(record: &mut Record, last: NodeId) {
    let end = record.add_child(last);
    record.set(end, property::LINE_END, "");
    record.promote(end);
}

/// Takes the mark below `last` away, if there is one.
pub fn unmark(record: &mut Record, last: NodeId) {
    if let Some(end) = record.first_child(last).filter(|&end| is_mark(record, end)) {
        record.detach(end);
    }
}
