//! Typed questions about one node of a record.

use std::borrow::Cow;

use super::{NodeId, Property, Record, property};
use crate::board::Stone;

/// What an annotator says of a move. A node has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveQuality {
    Good,
    Interesting,
    Doubtful,
    Bad,
    VeryBad,
}

impl MoveQuality {
    pub fn of(property: &Property) -> Option<Self> {
        Some(match property.name() {
            "TE" => Self::Good,
            "IT" => Self::Interesting,
            "DO" => Self::Doubtful,
            "BM" if property.escaped() == "2" => Self::VeryBad,
            "BM" => Self::Bad,
            _ => return None,
        })
    }

    pub fn to_property(self) -> Property {
        match self {
            Self::Good => Property::new("TE", "1"),
            Self::Interesting => Property::new("IT", ""),
            Self::Doubtful => Property::new("DO", ""),
            Self::Bad => Property::new("BM", "1"),
            Self::VeryBad => Property::new("BM", "2"),
        }
    }
}

impl Property {
    pub fn proved_winner(stone: Stone) -> Self {
        Self::new(property::PROVED, property::of(stone).play)
    }

    /// Whether it places or removes stones, or says whose turn it is.
    pub fn changes_position(&self) -> bool {
        ["AB", "AW", "AE", "PL", "B", "W"].contains(&self.name())
    }
}

impl Record {
    pub fn comment(&self, node: NodeId) -> Option<Cow<'_, str>> {
        self.get(node, property::COMMENT)
    }

    pub fn node_name(&self, node: NodeId) -> Option<Cow<'_, str>> {
        self.get(node, "N")
    }

    /// Whose move the node holds, even if that lies off the board.
    pub fn mover(&self, node: NodeId) -> Option<Stone> {
        self.properties(node).iter().find_map(|it| property::mover(it.name()))
    }

    /// Whether the node leaves the position as it is, as one with only a comment or a swap does.
    pub fn is_idle(&self, node: NodeId) -> bool {
        !self.properties(node).iter().any(Property::changes_position)
    }

    /// The first nodes below this one that change the position, in the order of the file.
    pub fn continuations(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = Vec::from_iter(self.first_child(node));
        std::iter::from_fn(move || {
            loop {
                let next = waiting.pop()?;
                waiting.extend(self.next_sibling(next));
                if !self.is_idle(next) {
                    return Some(next);
                }
                waiting.extend(self.first_child(next));
            }
        })
    }

    /// Whether it says nothing but its board and its rules.
    pub fn is_bare(&self) -> bool {
        let is_routine =
            |it: &Property| ["GM", "FF", "CA", "AP", "SZ", "RU", "KM", "DT"].contains(&it.name());
        self.first_child(Self::ROOT).is_none() && self.properties(Self::ROOT).iter().all(is_routine)
    }

    pub fn has_setup(&self, node: NodeId) -> bool {
        ["AB", "AW", "AE"].into_iter().any(|name| self.get(node, name).is_some())
    }

    pub fn move_quality(&self, node: NodeId) -> Option<MoveQuality> {
        self.properties(node).iter().find_map(MoveQuality::of)
    }

    /// Whether the annotator calls the position good for this side.
    pub fn is_good_for(&self, node: NodeId, stone: Stone) -> bool {
        self.get(node, if stone == Stone::Black { "GB" } else { "GW" }).is_some()
    }

    /// The side that Tengen has proved to win from the node's position.
    pub fn proved_winner(&self, node: NodeId) -> Option<Stone> {
        property::parse_stone(&self.get(node, property::PROVED)?)
    }

    /// Whether the node has uliGo's mark for a wrong variation of a problem.
    pub fn is_wrong_variation(&self, node: NodeId) -> bool {
        self.get(node, "WV").is_some()
    }
}
