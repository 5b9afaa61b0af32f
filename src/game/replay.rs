//! Reading positions out of a record, with no referee: real files hold illegal moves.

use super::{GameSetup, Move, NodeId, Played, Position, Property, Record, Warning, property};
use crate::board::Stone;

/// A position being built up, node by node.
pub struct Replay {
    pub position: Position,
    pub warnings: Vec<Warning>,
    judges: bool,
}

impl From<Position> for Replay {
    fn from(position: Position) -> Self {
        Self { position, warnings: Vec::new(), judges: false }
    }
}

impl Replay {
    const MAX_WARNINGS: usize = 20;

    pub fn through(
        record: &Record,
        setup: &GameSetup,
        nodes: impl Iterator<Item = NodeId>,
    ) -> Self {
        Self::from(Position::new(setup.size, setup.rules)).along(record, nodes)
    }

    /// Like [`Replay::through`], and also warns of each stone that the rules would have refused.
    pub fn judged(record: &Record, setup: &GameSetup, nodes: impl Iterator<Item = NodeId>) -> Self {
        Self::judged_from(Position::new(setup.size, setup.rules)).along(record, nodes)
    }

    /// Calls `look` for each move of the tree, with its node and the position before it. The moves
    /// after one for which it returns `false` are passed over.
    pub fn each_move(
        record: &Record,
        setup: &GameSetup,
        mut look: impl FnMut(NodeId, Played, &Position) -> bool,
    ) {
        let mut branches = vec![(Record::ROOT, Position::new(setup.size, setup.rules))];
        while let Some((first, position)) = branches.pop() {
            let mut replay = Self::from(position);
            for node in record.line_from(first) {
                if let Some(sibling) = record.next_sibling(node) {
                    replay.position.forget_past();
                    branches.push((sibling, replay.position.clone()));
                }
                replay.set_up_as(record, node);
                if property::played(record, node, setup.size)
                    .is_some_and(|it| !look(node, it, &replay.position))
                {
                    break;
                }
                replay.follow_all(record, node, &["B", "W"]);
            }
        }
    }

    pub(super) fn judged_from(position: Position) -> Self {
        Self { judges: true, ..position.into() }
    }

    /// Stones are set up first and the move comes last, however the file orders them.
    pub(super) fn visit(&mut self, record: &Record, node: NodeId) {
        self.set_up_as(record, node);
        self.follow_all(record, node, &["B", "W"]);
    }

    /// Applies a node's setup stones and turn, but not its move.
    pub fn set_up_as(&mut self, record: &Record, node: NodeId) {
        self.follow_all(record, node, &["AE", "AB", "AW"]);
        self.follow_all(record, node, &["PL"]);
    }

    #[inline]
    fn follow_all(&mut self, record: &Record, node: NodeId, names: &[&str]) {
        for property in record.properties(node).iter().filter(|it| names.contains(&it.name())) {
            let is_absent = || property.escaped().trim().is_empty();
            if self.follow(property).is_none() && !is_absent() && self.may_warn() {
                self.warnings.push(Warning::bad_value(property.name(), &property.text()));
            }
        }
    }

    fn along(mut self, record: &Record, nodes: impl Iterator<Item = NodeId>) -> Self {
        nodes.for_each(|node| self.visit(record, node));
        self
    }

    const fn may_warn(&self) -> bool {
        self.warnings.len() < Self::MAX_WARNINGS
    }

    /// Returns `None` for a value that makes no sense.
    fn follow(&mut self, property: &Property) -> Option<()> {
        let size = self.position.size();
        match property.name() {
            "AB" => self.set_up(property, Some(Stone::Black))?,
            "AW" => self.set_up(property, Some(Stone::White))?,
            "AE" => self.set_up(property, None)?,
            "PL" => self.position.set_turn(property::parse_turn(&property.text())?),
            name => {
                let at = property::parse_move(&property.text(), size)?;
                let played = Played { stone: property::mover(name)?, at };
                if self.judges && self.may_warn() {
                    self.judge(played);
                }
                self.position.force(played);
            }
        }
        Some(())
    }

    /// Passes and repeated colours are left alone: records use both to lay out a position.
    fn judge(&mut self, Played { stone, at }: Played) {
        let Move::Place(point) = at else { return };
        self.position.set_turn(stone);
        if let Err(reason) = self.position.check(at) {
            let (number, point) = (self.position.move_count() + 1, self.position.name(point));
            self.warnings.push(Warning::IllegalMove { number, point, reason });
        }
    }

    fn set_up(&mut self, property: &Property, stone: Option<Stone>) -> Option<()> {
        self.position
            .set_up(property::parse_points(&property.text(), self.position.size())?, stone);
        Some(())
    }
}
