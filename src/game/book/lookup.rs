//! What books have on one position.

use std::cmp::Reverse;

use super::source::{BookGame, MoveNote, Stretch};
use crate::board::{ByStone, Orientation};
use crate::game::{Move, Outcome, Position};
use crate::gomoku::Rule;

const MAX_GAMES: usize = 20;

pub struct BookLookup<N> {
    position: Position,
    symmetries: Vec<Orientation>,
    pub(super) moves: Vec<BookMove>,
    /// How many records play on from the position.
    pub records: usize,
    /// The first of them, with the names of their sources.
    pub games: Vec<(N, BookGame)>,
}

/// A move, together with its mirror images where the position is symmetric.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// As the first record that has it plays it, turned to fit the position.
    pub at: Move,
    /// How many games, or ends of variations, lie beyond it.
    pub lines: usize,
    /// The results of the games that have it in their main line.
    pub wins: ByStone<usize>,
    pub draws: usize,
    /// The first that any record says of it.
    pub note: MoveNote,
}

impl<N: Clone> BookLookup<N> {
    pub fn new(position: Position) -> Self {
        let symmetries = Orientation::symmetries(position.grid()).collect();
        Self { position, symmetries, moves: Vec::new(), records: 0, games: Vec::new() }
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The move with most lines first.
    pub fn moves(&self) -> Vec<&BookMove> {
        let mut moves: Vec<_> = self.moves.iter().filter(|it| it.lines > 0).collect();
        moves.sort_by_key(|it| Reverse(it.lines));
        moves
    }

    pub(super) fn add_game(&mut self, source: &N, game: &BookGame) {
        self.records += 1;
        if self.games.len() < MAX_GAMES {
            self.games.push((source.clone(), game.clone()));
        }
    }

    /// The index of the move or its mirror image in `moves`, to which it is added if it is new.
    pub(super) fn slot(&mut self, at: Move) -> usize {
        let size = self.position.size();
        let is_twin = |other: &BookMove| {
            let turned = |by: &Orientation| at.point().map(|point| by.point(point, size));
            self.symmetries.iter().any(|by| turned(by) == other.at.point())
        };
        let index = self.moves.iter().position(is_twin).unwrap_or(self.moves.len());
        if index == self.moves.len() {
            let (wins, note) = Default::default();
            self.moves.push(BookMove { at, lines: 0, wins, draws: 0, note });
        }
        index
    }
}

impl BookMove {
    /// `rule` is that of the position that is looked up.
    pub(super) fn count(&mut self, stretch: &Stretch, game: &BookGame, rule: Option<Rule>) {
        self.lines += stretch.lines as usize;
        if let Some(note) = &stretch.note {
            self.note.complete(note, game.rule == rule);
        }
        match game.outcome.filter(|_| stretch.is_main_line) {
            Some(Outcome { winner: Some(winner), .. }) => self.wins[winner] += 1,
            Some(_) => self.draws += 1,
            None => {}
        }
    }
}
