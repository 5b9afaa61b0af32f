//! Whether one record is a later state of another.

use super::{NodeId, Property, Record};
use crate::game::{line_end, property};

impl Record {
    /// Whether this record has every node of `earlier` with all its properties, apart from Tengen's
    /// notes on the state of play, which each move rewrites, and the name of the program.
    pub fn includes(&self, earlier: &Self) -> bool {
        let has_all = |own: NodeId, theirs: NodeId| {
            let is_state = |it: &Property| {
                theirs == Self::ROOT
                    && (it.name().starts_with(property::OWN_PREFIX) || it.name() == "AP")
            };
            let mut properties = earlier.properties(theirs).iter();
            properties.all(|it| is_state(it) || self.properties(own).contains(it))
        };
        let mut pairs = vec![(Self::ROOT, Self::ROOT)];
        while let Some((own, theirs)) = pairs.pop() {
            for child in earlier.children(theirs).filter(|&it| !line_end::is_mark(earlier, it)) {
                match self.children(own).find(|&it| has_all(it, child)) {
                    Some(counterpart) => pairs.push((counterpart, child)),
                    None => return false,
                }
            }
        }
        has_all(Self::ROOT, Self::ROOT)
    }
}
