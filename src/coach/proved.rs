//! Carrying proved wins and losses up a Gomoku record's tree.

use std::collections::HashMap;

use crate::board::{Orientation, Point, Stone};
use crate::engine::StopSignal;
use crate::engine::gomoku::{SearchInput, loses_otherwise, shortest_win};
use crate::game::{
    Annotation, GameSetup, Move, NodeId, Played, Position, Property, Record, Replay, Rules,
    property,
};

/// The prover's nodes for the end of a line, and for each reply that the record lacks.
const NODES: u64 = 5000;

/// A mark for each node whose winner is now known. A position is won if one recorded move wins,
/// and lost if all do and the prover refutes every other.
pub fn carry_up(record: &Record, setup: &GameSetup, signal: &StopSignal) -> Vec<Annotation> {
    let mut tree = ProvedTree { record, setup, signal, winners: HashMap::new() };
    let mut marks = Vec::new();
    let children_first = Vec::from_iter(record.walk()).into_iter().rev();
    for node in children_first.take_while(|_| !signal.is_cancelled()) {
        let known = record.proved_winner(node);
        let Some(winner) = known.or_else(|| tree.winner(node)) else { continue };
        tree.winners.insert(node, winner);
        let properties = vec![Property::proved_winner(winner)];
        let mark = Annotation { node, properties, marked: Vec::new(), alternative: None };
        marks.extend(known.is_none().then_some(mark));
    }
    marks
}

struct ProvedTree<'a> {
    record: &'a Record,
    setup: &'a GameSetup,
    signal: &'a StopSignal,
    winners: HashMap<NodeId, Stone>,
}

impl ProvedTree<'_> {
    fn winner(&self, node: NodeId) -> Option<Stone> {
        let Rules::Gomoku(rules) = self.setup.rules else { return None };
        let children: Vec<_> =
            self.record.continuations(node).filter(|&it| self.record.mover(it).is_some()).collect();
        if !children.is_empty() && children.iter().all(|it| !self.winners.contains_key(it)) {
            return None;
        }
        let position = self.position(node)?;
        if let Some(outcome) = position.outcome() {
            return outcome.winner;
        }
        let (turn, size) = (position.turn(), position.size());
        let won_by = |winner: Stone| -> Vec<Point> {
            let decided = children.iter().filter(|it| self.winners.get(it) == Some(&winner));
            decided.filter_map(|&child| self.legal_move(child, &position)).collect()
        };
        let (input, stop) =
            (SearchInput::new(position.grid(), rules.rule, turn), self.signal.flag());
        if !won_by(turn).is_empty() || shortest_win(&input, NODES, stop).is_some() {
            return Some(turn);
        }
        let lost = won_by(turn.other());
        let images = |by: Orientation| lost.iter().map(move |&point| by.point(point, size));
        let lost: Vec<_> = Orientation::symmetries(position.grid()).flat_map(images).collect();
        loses_otherwise(&input, &lost, NODES, stop).then_some(turn.other())
    }

    /// `None` for a line that is longer than any game.
    fn position(&self, node: NodeId) -> Option<Position> {
        let path: Vec<_> = self.record.ancestry(node).take(2 * self.setup.size.area()).collect();
        let is_whole = path.last() == Some(&Record::ROOT);
        is_whole.then(|| Replay::through(self.record, self.setup, path.into_iter().rev()).position)
    }

    /// A child's result counts for its parent only if a legal move and nothing else leads to it.
    fn legal_move(&self, child: NodeId, position: &Position) -> Option<Point> {
        let Played { stone, at } = property::played(self.record, child, position.size())?;
        let is_legal = |&point: &Point| position.check(Move::Place(point)).is_ok();
        at.point()
            .filter(|_| stone == position.turn() && !self.record.has_setup(child))
            .filter(is_legal)
    }
}
