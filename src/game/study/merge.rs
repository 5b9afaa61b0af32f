//! Adding the lines and remarks of one record to another.

use std::sync::Arc;

use crate::game::{NodeId, Property, Record, line_end, property};

/// What a node says besides its comment and its labels. The first record to say it prevails.
const REMARKS: [&str; 11] = ["N", "TE", "BM", "DO", "IT", "TR", "SQ", "CR", "MA", "AR", "LN"];

/// The games of another file.
#[derive(Clone, Debug)]
pub struct OtherGames(pub Arc<[Record]>);

impl PartialEq for OtherGames {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for OtherGames {}

/// Whether both nodes set up and play the same.
pub fn are_alike(own: (&Record, NodeId), other: (&Record, NodeId)) -> bool {
    let is_within = |(a, at_a): (&Record, NodeId), (b, at_b): (&Record, NodeId)| {
        let mut stones = a.properties(at_a).iter().filter(|it| it.changes_position());
        stones.all(|it| b.properties(at_b).contains(it))
    };
    is_within(own, other) && is_within(other, own)
}

/// Returns how many nodes were added. The roots must be alike.
pub fn merge(record: &mut Record, other: &Record) -> usize {
    let (mut pairs, mut added) = (vec![(Record::ROOT, Record::ROOT)], 0);
    while let Some((own, theirs)) = pairs.pop() {
        add_remarks(record, own, other, theirs);
        for child in other.children(theirs).filter(|&it| !line_end::is_mark(other, it)) {
            let is_match = |&it: &NodeId| {
                !line_end::is_mark(record, it) && are_alike((record, it), (other, child))
            };
            let known = record.children(own).find(is_match);
            let counterpart = known.unwrap_or_else(|| {
                let node = record.add_child(own);
                // Tengen's own properties hold only under the other record's rules.
                let is_standard = |it: &&Property| !it.name().starts_with(property::OWN_PREFIX);
                for property in other.properties(child).iter().filter(is_standard) {
                    record.push(node, property.clone());
                }
                added += 1;
                node
            });
            pairs.push((counterpart, child));
        }
    }
    added
}

fn add_remarks(record: &mut Record, own: NodeId, other: &Record, theirs: NodeId) {
    if let Some(comment) = other.comment(theirs) {
        let known = record.comment(own).unwrap_or_default().into_owned();
        if !known.contains(comment.trim()) {
            record.set(own, property::COMMENT, format!("{known}\n\n{comment}").trim());
        }
    }
    let point = |label: &Property| label.text().split(':').next().map(String::from);
    let is_new = |new: &&Property| {
        let mut namesakes = record.properties(own).iter().filter(|it| it.name() == new.name());
        match new.name() {
            "LB" => namesakes.all(|it| point(it) != point(new)),
            name => REMARKS.contains(&name) && namesakes.next().is_none(),
        }
    };
    for property in Vec::from_iter(other.properties(theirs).iter().filter(is_new)) {
        record.add(own, property.clone());
    }
}
