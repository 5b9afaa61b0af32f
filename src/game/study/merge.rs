//! Adding the lines and remarks of one record to another.

use std::sync::Arc;

use crate::game::{NodeId, Property, Record, line_end, property};

/// Those with a list of values, which are joined.
const MARKS: [&str; 9] = ["TR", "SQ", "CR", "MA", "SL", "AR", "LN", "TB", "TW"];
/// Those with one value, in which the first record prevails.
const VERDICTS: [&str; 11] = ["N", "TE", "BM", "DO", "IT", "GB", "GW", "DM", "UC", "HO", "V"];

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
        for child in other.children(theirs) {
            let is_alike = |&it: &NodeId| are_alike((record, it), (other, child));
            // Only the remarks of a node with no stones matter, and any node of that position will do.
            let is_idle = |&it: &NodeId| record.is_idle(it) && !line_end::is_mark(record, it);
            let known = match other.is_idle(child) {
                true => record.children(own).find(is_idle).or(Some(own)),
                false => record.continuations(own).find(is_alike),
            };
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
        if !format!("\n\n{}\n\n", known.trim()).contains(&format!("\n\n{}\n\n", comment.trim())) {
            record.set(own, property::COMMENT, format!("{known}\n\n{comment}").trim());
        }
    }
    let point = |label: &Property| label.text().split(':').next().map(String::from);
    let is_new = |new: &&Property| {
        let mut namesakes = record.properties(own).iter().filter(|it| it.name() == new.name());
        match new.name() {
            "LB" => namesakes.all(|it| point(it) != point(new)),
            name if MARKS.contains(&name) => namesakes.all(|it| it != *new),
            name => VERDICTS.contains(&name) && namesakes.next().is_none(),
        }
    };
    for property in Vec::from_iter(other.properties(theirs).iter().filter(is_new)) {
        record.add(own, property.clone());
    }
}
