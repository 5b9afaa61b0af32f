//! Taking a study's edits back.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{EditError, Study, setup_of};
use crate::game::{Illegal, NodeId, Record, property};

/// A property that is being typed into, and how long its text has become.
#[derive(Clone, Debug)]
pub struct Typing {
    name: String,
    length: usize,
}

impl Typing {
    pub fn of(name: &str, text: &str) -> Self {
        Self { name: name.into(), length: text.chars().count() }
    }

    /// Replacing or erasing a selection is a change of its own.
    fn goes_on_to(&self, next: &Self) -> bool {
        self.name == next.name && next.length + 1 >= self.length
    }
}

#[derive(Clone, Debug, Default)]
pub struct History {
    done: VecDeque<Change>,
    undone: Vec<Change>,
    version: u64,
    versions_made: u64,
    /// The last change, if it was typed and the study has not moved since.
    pub typing: Option<Typing>,
}

/// The other side of a change. Records share what they have in common, so this is small.
#[derive(Clone, Debug)]
pub struct Change {
    pub game: usize,
    pub record: Arc<Record>,
    pub version: u64,
    pub node: NodeId,
    /// The node that is shown on this side.
    pub own_node: NodeId,
}

impl History {
    const MAX_CHANGES: usize = 500;

    pub fn note(&mut self, change: Change, typing: Option<&Typing>) {
        if !self.typing.as_ref().zip(typing).is_some_and(|(last, next)| last.goes_on_to(next)) {
            if self.done.len() == Self::MAX_CHANGES {
                self.done.pop_front();
            }
            self.done.push_back(change);
        }
        self.undone.clear();
        self.versions_made += 1;
        self.version = self.versions_made;
    }
}

impl Study {
    /// Names the state of the games. Undo returns to an earlier one.
    pub const fn version(&self) -> u64 {
        self.history.version
    }

    pub fn was_helped(&self) -> bool {
        self.record().get(Record::ROOT, property::HELPED).is_some()
    }

    /// Marks a game that is still to be played on, in every state that undo or redo can reach.
    pub fn note_help(&mut self) {
        let History { done, undone, .. } = &mut self.history;
        let others = done.iter_mut().chain(undone).map(|change| &mut change.record);
        for record in others.chain(&mut self.games) {
            Arc::make_mut(record).set(Record::ROOT, property::HELPED, "");
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    pub const fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), EditError> {
        let change = self.history.done.pop_back().ok_or(Illegal::NothingToUndo)?;
        let reverse = self.cross(change);
        self.history.undone.push(reverse);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), EditError> {
        let change = self.history.undone.pop().ok_or(Illegal::NothingToRedo)?;
        let reverse = self.cross(change);
        self.history.done.push_back(reverse);
        Ok(())
    }

    /// Goes to the other side of a change, and returns the way back.
    fn cross(&mut self, Change { game, record, version, node, own_node }: Change) -> Change {
        // It was shown before, so it still can be.
        if let Ok(setup) = setup_of(&record) {
            self.setup = setup;
        }
        let record = std::mem::replace(&mut self.games[game], record);
        let version = std::mem::replace(&mut self.history.version, version);
        self.turn_to(game);
        self.select(node);
        Change { game, record, version, node: own_node, own_node: node }
    }
}
