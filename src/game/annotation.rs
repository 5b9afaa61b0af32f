//! Remarks that join a record without displacing anything that it says.

use super::{Markup, MoveQuality, NodeId, Played, Property, Record, property};
use crate::board::{Point, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    pub node: NodeId,
    /// Each is added unless the node has one of its kind. Tengen's own are replaced.
    pub properties: Vec<Property>,
    /// Points that get triangles if the comment about them is added and the node has no marks.
    pub marked: Vec<Point>,
    /// Moves that could have been played in place of the node's, and a comment for the first.
    pub alternative: Option<(Vec<Played>, String)>,
}

impl Annotation {
    pub fn add_to(&self, record: &mut Record, size: Size) {
        if record.get(self.node, "C").is_none()
            && Markup::of(record, self.node, size).marks.is_empty()
        {
            property::set_points(record, self.node, "TR", self.marked.iter().copied());
        }
        for new in &self.properties {
            let is_quality = MoveQuality::of(new).is_some();
            let is_rival = |old: &Property| {
                old.name() == new.name() || (MoveQuality::of(old).is_some() && is_quality)
            };
            if new.name().starts_with("TG") || !record.properties(self.node).iter().any(is_rival) {
                record.set(self.node, new.name(), &new.text());
            }
        }
        let (Some((line, comment)), Some(mut node)) = (&self.alternative, record.parent(self.node))
        else {
            return;
        };
        let is_known = |child| property::played(record, child, size).as_ref() == line.first();
        if record.children(node).any(is_known) {
            return;
        }
        for (index, played) in line.iter().enumerate() {
            node = record.add_child(node);
            record.set(node, property::of(played.stone).play, &property::move_text(played.at));
            record.set_or_remove(node, "C", (index == 0).then_some(comment));
        }
    }
}
