//! Undo and redo for a study's edits.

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

    /// Whether `next` continues this typing. Replacing or erasing a selection is a new undo step.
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

/// The state that an undo or redo restores. Records share their nodes, so this is small.
#[derive(Clone, Debug)]
pub struct Change {
    pub game: usize,
    pub record: Arc<Record>,
    pub version: u64,
    pub node: NodeId,
    /// The node to show when the undo or redo is itself reversed.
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
    /// Identifies the state of the games. Undo returns to an earlier version.
    pub const fn version(&self) -> u64 {
        self.history.version
    }

    pub fn was_helped(&self) -> bool {
        self.record().get(Record::ROOT, property::HELPED).is_some()
    }

    /// Marks the game as assisted, in every state that undo or redo can reach.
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

    /// Restores the state in a change, and returns the change that reverses this.
    fn cross(&mut self, Change { game, record, version, node, own_node }: Change) -> Change {
        // The record was shown before, so its setup is valid.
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
