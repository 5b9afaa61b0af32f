//! Game information, wherever a record keeps it.

use std::borrow::Cow;

use super::{NodeId, Property, Record, property};

/// Longer than any game. Information is not looked for beyond it.
const MAX_DEPTH: usize = 1000;

/// What Cyberoro, Sina and the Nihon Ki-in write in the root, in place of SGF's own names.
const ALIASES: [(&str, &str); 4] = [("EV", "TE"), ("DT", "RD"), ("HA", "HD"), ("KM", "KO")];

impl Record {
    /// A value that describes the game, such as `PB` or `RU`. It may stand anywhere in the main
    /// line, or under a server's name for it. An empty value is an absent one.
    pub fn info(&self, name: &str) -> Option<Cow<'_, str>> {
        find(self, self.line_from(Self::ROOT), name).map(|(_, value)| value.text())
    }
}

/// The value, and the node of `line` that holds it.
pub(super) fn find<'a>(
    record: &'a Record,
    line: impl Iterator<Item = NodeId>,
    name: &str,
) -> Option<(NodeId, &'a Property)> {
    let value_in = |node, name| {
        let is_stated = |it: &&Property| it.name() == name && !it.escaped().trim().is_empty();
        Some((node, record.properties(node).iter().find(is_stated)?))
    };
    let mut line = line.take(MAX_DEPTH);
    line.find_map(|node| value_in(node, name))
        .or_else(|| value_in(Record::ROOT, alias(record, name)?))
}

/// Changes the value where `line` has it, or else in the root. `None` removes it.
pub(super) fn set(
    record: &mut Record,
    line: impl Iterator<Item = NodeId>,
    name: &str,
    text: Option<&str>,
) {
    let node = find(record, line, name).map_or(Record::ROOT, |(node, _)| node);
    record.set_or_remove(node, name, text);
    if let Some(alias) = alias(record, name) {
        record.remove(Record::ROOT, alias);
    }
}

fn alias(record: &Record, name: &str) -> Option<&'static str> {
    let &(_, alias) = ALIASES.iter().find(|&&(standard, _)| standard == name)?;
    // Beside a move, `TE[1]` is SGF's mark for a good one.
    let has_move =
        record.properties(Record::ROOT).iter().any(|it| property::mover(it.name()).is_some());
    (alias != "TE" || !has_move).then_some(alias)
}
