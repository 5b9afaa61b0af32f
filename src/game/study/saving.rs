//! Converting between a study and a table, and bookmarks that survive a restart.

use std::fmt;
use std::sync::Arc;

use super::{EditError, ROOT, Study};
use crate::board::ByStone;
use crate::game::{GameSetup, Illegal, Player, Record, Table, TimeControl, property};

/// A node, named in a way that outlasts writing and reading the record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    game: usize,
    depth: usize,
    /// The index among the nodes of that depth, in file order.
    row: usize,
}

impl Bookmark {
    /// The index of its game in the collection.
    pub const fn game(self) -> usize {
        self.game
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split_whitespace().map(|number| number.parse().ok());
        Some(Self { game: numbers.next()??, depth: numbers.next()??, row: numbers.next()?? })
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.game, self.depth, self.row)
    }
}

impl From<&Table> for Study {
    fn from(table: &Table) -> Self {
        let mut study = Self::of_game(vec![Arc::new(table.to_record())], 0, table.setup().clone());
        study.go_to(usize::MAX);
        study
    }
}

impl Study {
    pub fn bookmark(&self) -> Bookmark {
        let row = self.tree.column(self.depth).iter().position(|cell| cell.node == self.node());
        Bookmark { game: self.game, depth: self.depth, row: row.unwrap_or(0) }
    }

    /// Goes to a bookmark, ignoring a game or node that does not exist.
    pub fn go_to_bookmark(&mut self, Bookmark { game, depth, row }: Bookmark) {
        if (game == self.game || self.choose_game(game).is_ok())
            && let Some(cell) = self.tree.column(depth).get(row)
        {
            self.select(cell.node);
        }
    }

    /// The game that was played, to go on with it or to see its result.
    pub fn to_table(&self) -> Option<Table> {
        self.is_played().then(|| Table::from_record(self.record().clone(), &mut Vec::new()).ok())?
    }

    /// A copy at the same node, no longer marked as a played game, so that it accepts any edit.
    #[must_use]
    pub fn to_copy(&self) -> Self {
        let mut games = self.games.clone();
        forget_play(Arc::make_mut(&mut games[self.game]));
        let setup = super::setup_of(&games[self.game]).unwrap_or_else(|_| self.setup.clone());
        let mut copy = Self::of_game(games, self.game, setup);
        copy.select(self.node());
        copy
    }

    /// A new, untimed game that goes on from the position shown.
    pub fn play_on(&self, players: ByStone<Player>) -> Result<Table, EditError> {
        if self.position.outcome().is_some() {
            return Err(Illegal::GameOver.into());
        }
        let setup = GameSetup { time: TimeControl::None, players, ..self.setup.clone() };
        let mut record = self.copy_line(&setup, self.depth);
        record.set(ROOT, property::PLAYED_FROM, &self.position.move_count().to_string());
        Table::from_record(record, &mut Vec::new()).map_err(EditError::Unplayable)
    }

    /// The line being followed, from the root to its end, with only its stones.
    pub fn line_record(&self) -> Record {
        self.copy_line(&self.setup, self.last_depth())
    }

    fn copy_line(&self, setup: &GameSetup, last_depth: usize) -> Record {
        // An opening's choices are not copied.
        let mut copy =
            GameSetup { rules: setup.rules.opened_freely(), ..setup.clone() }.to_record();
        // The handicap is copied like any other stones, from wherever the record has it.
        copy.remove(ROOT, "AB");
        let mut last = ROOT;
        for node in self.line.nodes().take(last_depth + 1) {
            let properties = self.record().properties(node).iter();
            let stones = properties.filter(|it| it.changes_position());
            let mut stones = stones.peekable();
            if self.played(node).is_some() || (node != ROOT && stones.peek().is_some()) {
                last = copy.add_child(last);
            }
            stones.for_each(|property| copy.push(last, property.clone()));
        }
        copy
    }
}

/// Makes a game that was played in Tengen a record like any other.
pub(super) fn forget_play(record: &mut Record) {
    let is_of_play =
        |name: &str| name.starts_with(property::OWN_PREFIX) && name != property::HANDICAP;
    record.retain(ROOT, |it| !is_of_play(it.name()));
}
