//! The moves of one file's games, on their way into a book.

use std::collections::HashMap;

use compact_str::CompactString;

use super::key::{Hasher, Key};
use crate::board::{ByStone, Stone};
use crate::game::{
    GameSetup, Mark, Markup, Move, NodeId, Outcome, Record, Replay, Rules, property,
};
use crate::gomoku::Rule;

/// A line that comes back to a position within so many moves is still one line.
const LONGEST_CYCLE: usize = 8;
const MAX_COMMENT_LENGTH: usize = 400;

/// `name` says where the games came from.
pub struct BookSource<N> {
    pub(super) name: N,
    pub(super) games: Vec<BookGame>,
    pub(super) stretches: Vec<Stretch>,
    /// Each move's key, and the index of its stretch.
    pub(super) moves: Vec<(Key, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookGame {
    /// Its place in its source, from 0.
    pub index: usize,
    pub players: ByStone<CompactString>,
    pub result: Option<CompactString>,
    pub(super) outcome: Option<Outcome>,
    pub(super) rule: Option<Rule>,
}

/// Moves in a row of which the book has the same to say. Most games are one stretch.
#[derive(PartialEq)]
pub(super) struct Stretch {
    pub game: u32,
    pub lines: u32,
    pub is_main_line: bool,
    pub note: Option<Box<MoveNote>>,
}

/// What a record says of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveNote {
    pub label: Option<String>,
    pub comment: Option<String>,
    /// The side that is proved to win after it.
    pub winner: Option<Stone>,
}

impl<N> BookSource<N> {
    pub const fn new(name: N) -> Self {
        Self { name, games: Vec::new(), stretches: Vec::new(), moves: Vec::new() }
    }

    /// Takes the first `max_moves` of each line. A record that cannot be shown adds nothing.
    pub fn add(&mut self, record: &Record, index: usize, max_moves: usize) {
        let Ok(setup) = GameSetup::of(record, &mut Vec::new()) else { return };
        let (game, forks) = (self.games.len() as u32, count_lines(record));
        self.games.push(BookGame::of(record, &setup, index));
        let mut hasher = Hasher::new(setup.rules.kind(), setup.size);
        let (mut main_line, mut last, mut recent) =
            (record.line_from(Record::ROOT), None, Vec::new());
        Replay::each_move(record, &setup, |node, played, before| {
            let (key, orientation) = hasher.key(before, played.stone);
            if last.replace(node) != record.parent(node) {
                recent.clear();
            }
            let stretch = Stretch {
                game,
                lines: forks.get(&node).copied().unwrap_or(1),
                is_main_line: main_line.any(|it| it == node),
                note: MoveNote::of(record, node, played.at, &setup).map(Box::new),
            };
            if !recent.iter().rev().take(LONGEST_CYCLE).any(|&it| it == key) {
                if self.stretches.last() != Some(&stretch) {
                    self.stretches.push(stretch);
                }
                let stretch = self.stretches.len() as u32 - 1;
                self.moves.push((key.with_move(played.at, orientation, setup.size), stretch));
            }
            recent.push(key);
            before.move_count() + 1 < max_moves
        });
    }
}

impl BookGame {
    fn of(record: &Record, setup: &GameSetup, index: usize) -> Self {
        let result = record.info(property::RESULT).map(|it| property::one_line(&it));
        Self {
            index,
            rule: gomoku_rule(setup.rules),
            players: ByStone::from_fn(|stone| setup.players[stone].name.as_str().into()),
            outcome: result.as_deref().and_then(Outcome::parse).filter(|&it| it != Outcome::VOID),
            result: result.map(Into::into),
        }
    }
}

impl MoveNote {
    fn of(record: &Record, node: NodeId, at: Move, setup: &GameSetup) -> Option<Self> {
        let comment = record.comment(node);
        let comment = comment.as_deref().map(str::trim).filter(|it| !it.is_empty());
        let note = Self {
            label: label(record, node, at, setup),
            comment: comment.map(|it| it.chars().take(MAX_COMMENT_LENGTH).collect()),
            winner: record.proved_winner(node),
        };
        (note != Self::default()).then_some(note)
    }

    /// Takes from `other` what this one does not say. A proof holds only under its own rules.
    pub(super) fn complete(&mut self, other: &Self, has_same_rules: bool) {
        self.label = self.label.take().or_else(|| other.label.clone());
        self.comment = self.comment.take().or_else(|| other.comment.clone());
        self.winner = self.winner.or(other.winner.filter(|_| has_same_rules));
    }
}

pub(super) const fn gomoku_rule(rules: Rules) -> Option<Rule> {
    if let Rules::Gomoku(rules) = rules { Some(rules.rule) } else { None }
}

/// How many lines end beyond each node, where that is more than one.
fn count_lines(record: &Record) -> HashMap<NodeId, u32> {
    let mut forks = HashMap::new();
    for node in Vec::from_iter(record.walk()).into_iter().rev() {
        let lines = record.children(node).map(|it| forks.get(&it).copied().unwrap_or(1)).sum();
        if lines > 1 {
            forks.insert(node, lines);
        }
    }
    forks
}

/// A move's label stands on its point in the node before, where the move is still a choice.
fn label(record: &Record, node: NodeId, at: Move, setup: &GameSetup) -> Option<String> {
    let parent = record.parent(node).filter(|&it| record.get(it, "LB").is_some())?;
    match Markup::of(record, parent, setup.size).marks.remove(&at.point()?)? {
        Mark::Label(text) => Some(text),
        Mark::Shape(_) => None,
    }
}
