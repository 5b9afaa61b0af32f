//! What records play next from one position, whatever the move order and the symmetry.

use std::cmp::Reverse;

use super::{GameSetup, Mark, Markup, Move, NodeId, Outcome, Position, Record, Replay, property};
use crate::board::{ByStone, Grid, Orientation, Stone};

pub struct BookLookup {
    position: Position,
    counts: [usize; 2],
    /// The orientations that keep the board's shape, the upright one first.
    orientations: Vec<Orientation>,
    /// Those that also leave the position as it is.
    symmetries: Vec<Orientation>,
    moves: Vec<BookMove>,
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
    /// The first that any record gives it.
    pub label: Option<String>,
    pub comment: Option<String>,
}

impl BookLookup {
    pub fn new(position: Position) -> Self {
        let (grid, size) = (position.grid(), position.size());
        let orientations: Vec<_> = Orientation::all().filter(|it| it.size(size) == size).collect();
        let symmetries =
            orientations.iter().copied().filter(|&it| matches(grid, it, grid)).collect();
        Self { counts: counts(grid), orientations, symmetries, moves: Vec::new(), position }
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Whether a record with this setup could have the position.
    pub fn fits(&self, setup: &GameSetup) -> bool {
        (setup.rules.kind(), setup.size) == (self.position.rules().kind(), self.position.size())
    }

    /// Tells whether the record plays on from the position.
    pub fn add(&mut self, record: &Record, setup: &GameSetup) -> bool {
        let mut found = Vec::new();
        if self.fits(setup) {
            Replay::each_move(record, setup, |node, played, before| {
                let is_alike =
                    played.stone == self.position.turn() && counts(before.grid()) == self.counts;
                let fits = |&it: &Orientation| {
                    is_alike && matches(before.grid(), it, self.position.grid())
                };
                let orientation = self.orientations.iter().copied().find(fits);
                found.extend(orientation.map(|it| (node, played.at, it)));
                // A line that comes back to the position is still one line.
                orientation.is_none()
            });
        }
        let main = record
            .line_from(Record::ROOT)
            .find(|node| found.first().is_some_and(|it| it.0 == *node));
        let outcome = record.info(property::RESULT).and_then(|it| Outcome::parse(&it));
        for &(node, at, orientation) in &found {
            let entry = self.entry(turned(at, orientation, &self.position));
            entry.lines += count_lines(record, node);
            entry.label = entry.label.take().or_else(|| label(record, node, at, setup));
            entry.comment = entry.comment.take().or_else(|| comment(record, node));
            match outcome.filter(|&it| main == Some(node) && it != Outcome::VOID) {
                Some(Outcome { winner: Some(winner), .. }) => entry.wins[winner] += 1,
                Some(_) => entry.draws += 1,
                None => {}
            }
        }
        !found.is_empty()
    }

    /// The move with most lines first.
    pub fn moves(&self) -> Vec<&BookMove> {
        let mut moves: Vec<_> = self.moves.iter().collect();
        moves.sort_by_key(|it| Reverse(it.lines));
        moves
    }

    fn entry(&mut self, at: Move) -> &mut BookMove {
        let is_twin = |other: &BookMove| {
            self.symmetries.iter().any(|&it| turned(at, it, &self.position) == other.at)
        };
        let index = self.moves.iter().position(is_twin).unwrap_or(self.moves.len());
        if index == self.moves.len() {
            let wins = ByStone::default();
            self.moves.push(BookMove { at, lines: 0, wins, draws: 0, label: None, comment: None });
        }
        &mut self.moves[index]
    }
}

fn counts(grid: &Grid) -> [usize; 2] {
    Stone::BOTH.map(|stone| grid.count(stone))
}

/// Both grids must have the same numbers of stones.
fn matches(grid: &Grid, orientation: Orientation, other: &Grid) -> bool {
    grid.stones().all(|(point, stone)| other[orientation.point(point, grid.size())] == Some(stone))
}

fn turned(at: Move, orientation: Orientation, position: &Position) -> Move {
    at.point().map_or(Move::Pass, |point| Move::Place(orientation.point(point, position.size())))
}

fn count_lines(record: &Record, top: NodeId) -> usize {
    let (mut waiting, mut lines) = (vec![top], 0);
    while let Some(node) = waiting.pop() {
        lines += usize::from(record.first_child(node).is_none());
        waiting.extend(record.children(node));
    }
    lines
}

/// A move's label stands on its point in the node before, where the move is still a choice.
fn label(record: &Record, node: NodeId, at: Move, setup: &GameSetup) -> Option<String> {
    match Markup::of(record, record.parent(node)?, setup.size).marks.remove(&at.point()?)? {
        Mark::Label(text) => Some(text),
        Mark::Shape(_) => None,
    }
}

fn comment(record: &Record, node: NodeId) -> Option<String> {
    record.comment(node).map(|it| it.trim().to_owned()).filter(|it| !it.is_empty())
}
