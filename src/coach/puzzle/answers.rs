//! Which lines of a problem are right, by the marks that its author has put on them.

use super::comment::{self, Correctness};
use crate::board::Stone;
use crate::game::{MoveQuality, NodeId, Record};

pub struct Answers<'a> {
    record: &'a Record,
    /// The node that the solver's first move follows.
    start: NodeId,
    solver: Stone,
}

impl<'a> Answers<'a> {
    pub fn new(record: &'a Record, start: NodeId) -> Self {
        Self { record, start, solver: solver(record, start).unwrap_or(Stone::Black) }
    }

    /// The moves after `from` that stay on a right line. `from` must be on one.
    ///
    /// Where lines are marked right, only those count. Otherwise all do that are not marked wrong,
    /// and with no marks at all only the first. Beyond a line's last mark of right, its branches
    /// are judged afresh in the same way.
    pub fn right_moves(&self, from: NodeId) -> Vec<NodeId> {
        let scope = if self.is_marked_right_below(self.start) { from } else { self.start };
        let mut moves = next_moves(self.record, from);
        let is_marked_wrong = |node| self.verdict(node) == Some(Correctness::Wrong);
        if self.is_marked_right_below(scope) {
            moves.retain(|&it| self.line_has(from, it, |node| self.is_marked_right(node)));
        } else if descendants(self.record, scope, |_| true).any(is_marked_wrong) {
            let is_end = |node| self.record.first_child(node).is_none();
            moves.retain(|&it| self.line_has(from, it, is_end));
        } else {
            moves.truncate(1);
        }
        moves
    }

    /// Whether a line from `from` through `next` comes to a wanted node, with no mark of wrong.
    fn line_has(&self, from: NodeId, next: NodeId, is_wanted: impl Fn(NodeId) -> bool) -> bool {
        let path = || self.record.ancestry(next).take_while(|&node| node != from);
        path().all(|node| self.is_unrefuted(node))
            && path().chain(self.unrefuted_below(next)).any(is_wanted)
    }

    fn is_marked_right_below(&self, top: NodeId) -> bool {
        self.unrefuted_below(top).any(|node| self.is_marked_right(node))
    }

    fn unrefuted_below(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        descendants(self.record, top, |node| self.is_unrefuted(node))
    }

    fn is_marked_right(&self, node: NodeId) -> bool {
        self.verdict(node) == Some(Correctness::Right)
    }

    fn is_unrefuted(&self, node: NodeId) -> bool {
        self.verdict(node) != Some(Correctness::Wrong)
    }

    /// What a node says of its line: in words, or else by a property.
    fn verdict(&self, node: NodeId) -> Option<Correctness> {
        let (record, solver) = (self.record, self.solver);
        let mut texts = [record.comment(node), record.node_name(node)].into_iter().flatten();
        // The opponent's good move is no praise for the solver.
        let is_solvers = record.mover(node) != Some(solver.other());
        let quality = if is_solvers { record.move_quality(node) } else { None };
        if let Some(verdict) = texts.find_map(|text| comment::verdict(&text, solver)) {
            Some(verdict)
        } else if record.is_wrong_variation(node)
            || record.is_good_for(node, solver.other())
            || matches!(quality, Some(MoveQuality::Bad | MoveQuality::VeryBad))
        {
            Some(Correctness::Wrong)
        } else if record.is_good_for(node, solver) || quality == Some(MoveQuality::Good) {
            Some(Correctness::Right)
        } else {
            None
        }
    }
}

/// The side that makes a problem's first move.
pub fn solver(record: &Record, start: NodeId) -> Option<Stone> {
    record.mover(*next_moves(record, start).first()?)
}

/// The node where a problem's setup ends, and its answers begin.
pub fn end_of_setup(record: &Record, top: NodeId) -> NodeId {
    let continues_setup = |&node: &NodeId| {
        let is_only_child = record.next_sibling(node).is_none();
        record.mover(node).is_none() && (is_only_child || record.has_setup(node))
    };
    record.line_from(top).skip(1).take_while(continues_setup).last().unwrap_or(top)
}

/// The moves that may follow a node. A variation may begin with nodes that only give it a title.
pub fn next_moves(record: &Record, from: NodeId) -> Vec<NodeId> {
    let (mut moves, mut waiting) = (Vec::new(), vec![record.first_child(from)]);
    while let Some(next) = waiting.pop() {
        let Some(node) = next else { continue };
        waiting.push(record.next_sibling(node));
        if record.mover(node).is_some() {
            moves.push(node);
        } else if !record.has_setup(node) {
            waiting.push(record.first_child(node));
        }
    }
    moves
}

/// The nodes below `top` that can be reached through those that pass `is_open`.
pub fn descendants(
    record: &Record,
    top: NodeId,
    is_open: impl Fn(NodeId) -> bool,
) -> impl Iterator<Item = NodeId> {
    let mut waiting = vec![top];
    let nodes = std::iter::from_fn(move || {
        let node = waiting.pop()?;
        waiting.extend(record.children(node).filter(|&child| is_open(child)));
        Some(node)
    });
    nodes.skip(1)
}
