//! The reference diagrams of Cyberoro and the Nihon Ki-in, `(RN[..]PT[..];...)`. One stands in the
//! middle of the game, and plays it again from the first move before it goes its own way.

use crate::game::{NodeId, Property, Record, property};

/// A diagram that has been read, and is not yet part of its record's tree.
pub struct Diagram {
    /// The node that holds `RN` and `PT`, with the moves below it.
    pub title: NodeId,
    /// The node that it follows in the file.
    pub after: NodeId,
}

/// Whether a variation that has no semicolon and opens with this property is a diagram.
pub fn is_title(name: &str) -> bool {
    matches!(name, "RN" | "PT")
}

/// Makes each diagram a variation, from the move at which it leaves the game.
pub fn attach(record: &mut Record, diagrams: &[Diagram]) {
    if diagrams.is_empty() {
        return;
    }
    let game: Vec<_> =
        record.line_from(Record::ROOT).filter(|&node| move_of(record, node).is_some()).collect();
    for diagram in diagrams {
        let branch = drop_repeated_moves(record, diagram, &game).unwrap_or(diagram.after);
        // An empty node keeps a diagram at the end of the game off the main line.
        if record.first_child(branch).is_none() {
            record.add_child(branch);
        }
        record.attach(diagram.title, branch);
    }
}

/// Returns the last node of `game` that the diagram repeated.
fn drop_repeated_moves(record: &mut Record, diagram: &Diagram, game: &[NodeId]) -> Option<NodeId> {
    let first = record.first_child(diagram.title)?;
    let mut repeated = None;
    for (own, &played) in record.line_from(first).zip(game) {
        let only_repeats =
            matches!(record.properties(own), [it] if Some(it) == move_of(record, played));
        if !only_repeats || record.next_sibling(own).is_some() {
            break;
        }
        repeated = Some((own, played));
        if played == diagram.after {
            break;
        }
    }
    let (own, played) = repeated?;
    record.detach(first);
    while let Some(child) = record.first_child(own) {
        record.detach(child);
        record.attach(child, diagram.title);
    }
    Some(played)
}

fn move_of(record: &Record, node: NodeId) -> Option<&Property> {
    record.properties(node).iter().find(|it| property::mover(it.name()).is_some())
}
