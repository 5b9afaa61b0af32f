//! Moving along the record. A position is always replayed from the root, so undo cannot drift.

use super::Table;
use crate::board::{ByStone, Stone};
use crate::game::{
    Clock, Event, Illegal, Markup, NodeId, Outcome, Played, Position, Reason, Record, Replay, Seat,
    TimeControl, property,
};

impl Table {
    /// The board as it stood after this many moves.
    pub fn position_after(&self, moves: usize) -> Position {
        let mut seen = 0;
        let nodes = self.line().take_while(|&node| {
            seen += usize::from(self.played(node).is_some());
            seen <= moves
        });
        Replay::through(&self.record, &self.setup, nodes).position
    }

    /// Whether a person has made a move or a choice on the line. Between engines, either has.
    pub fn has_begun(&self) -> bool {
        let mut turns = self.turns().skip(self.inherited_moves());
        turns.any(|(_, seat)| {
            self.setup.is_watched() || !self.setup.players[self.stone_of(seat)].is_computer()
        })
    }

    /// Whether no person has played, set up or written anything, even in a variation.
    pub fn is_blank(&self) -> bool {
        let fresh = Self::new(self.setup.clone());
        let root = Replay::through(&self.record, &self.setup, [Record::ROOT].into_iter());
        let is_annotated = |node| {
            let is_marked = || !Markup::of(&self.record, node, self.setup.size).marks.is_empty();
            self.record.get(node, "C").is_some()
                || (self.record.get(node, property::OFFER).is_none() && is_marked())
        };
        !self.has_begun()
            && self.line().count() == self.record.walk().count()
            && !self.record.walk().any(is_annotated)
            && ["GN", "EV", "PC"].iter().all(|name| self.record.get(Record::ROOT, name).is_none())
            && (self.is_from_position() || self.is_only_moves() && root.position == fresh.position)
    }

    pub const fn has_undos(&self) -> bool {
        self.undos > 0
    }

    pub fn has_changed_level(&self) -> bool {
        self.record.get(Record::ROOT, property::LEVEL_CHANGED).is_some()
    }

    /// Whether the game began with stones that its players did not choose in turn.
    pub fn is_from_position(&self) -> bool {
        self.record.get(Record::ROOT, property::PLAYED_FROM).is_some()
    }

    /// Marks a game whose first stones were laid for it. Unlike inherited ones, they can be undone.
    pub fn note_laid_opening(&mut self) {
        self.record.set(Record::ROOT, property::PLAYED_FROM, "0");
    }

    pub fn was_helped(&self) -> bool {
        self.record.get(Record::ROOT, property::HELPED).is_some()
    }

    /// Marks the game as assisted. Undo does not clear the mark.
    pub fn note_help(&mut self) {
        self.record.set(Record::ROOT, property::HELPED, "");
    }

    pub fn check_undo(&self, seat: Seat) -> Result<(), Illegal> {
        self.undo_target(seat).map(drop)
    }

    pub fn can_undo(&self, seat: Seat) -> bool {
        self.check_undo(seat).is_ok()
    }

    /// The seat that made the last move, choice or offer.
    pub fn last_to_act(&self) -> Option<Seat> {
        self.turns().last().map(|(_, seat)| seat)
    }

    pub fn can_redo(&self) -> bool {
        self.ending_to_redo().is_some() || self.move_to_redo().is_some()
    }

    pub(super) fn undo(&mut self, seat: Seat) -> Result<Event, Illegal> {
        let target = self.undo_target(seat)?;
        self.undos = self.undos.saturating_add(1);
        if let Some(outcome) = self.declared.take() {
            self.retracted = Some((self.tip, outcome));
        } else if target == self.tip {
            self.leave_scoring();
        }
        self.go_to(target);
        Ok(Event::Undone)
    }

    /// Brings back one move, and the computer's replies to it.
    pub(super) fn redo(&mut self) -> Result<Event, Illegal> {
        if let Some(outcome) = self.ending_to_redo() {
            // The count that gave the result may have been undone as well.
            if matches!(outcome.reason, Reason::Count(_))
                && self.scoring.is_none()
                && self.record.get(self.tip, property::DEAD).is_some()
            {
                self.start_scoring()?;
            }
            self.retracted = None;
            self.declare(outcome);
            return Ok(Event::Redone);
        }
        let next = self.move_to_redo().ok_or(Illegal::NothingToRedo)?;
        if self.scoring.is_some() {
            self.leave_scoring();
        }
        self.go_to(next);
        while self.setup.opponent() == Some(self.stone_of(self.to_move()))
            && self.ending_to_redo().is_none()
            && let Some(reply) = self.move_to_redo()
        {
            self.go_to(reply);
        }
        Ok(Event::Redone)
    }

    /// Makes `played` the main line. What stood there before stays, as a later variation.
    pub(super) fn extend_line(&mut self, played: Played) {
        self.descend(|table, child| table.played(child) == Some(played));
        self.forget_scoring(self.tip);
        self.record.set(self.tip, property::of(played.stone).play, &property::move_text(played.at));
        let clock = self.clocks[played.stone];
        self.record.set(
            self.tip,
            self.clock_property(played.stone),
            &property::seconds_text(clock.reading()),
        );
        let overtime = clock.overtime().map(|left| left.to_string());
        self.record.set_or_remove(self.tip, property::of(played.stone).overtime_left, overtime);
    }

    /// Moves the tip to its wanted child, or to a new one, and makes that the main line.
    pub(super) fn descend(&mut self, is_wanted: impl Fn(&Self, NodeId) -> bool) {
        let known = self.record.children(self.tip).find(|&child| is_wanted(self, child));
        self.tip = known.unwrap_or_else(|| self.record.add_child(self.tip));
        self.record.promote(self.tip);
    }

    pub(super) fn go_to(&mut self, node: NodeId) {
        self.tip = node;
        self.take_opening(self.replayed_opening());
        self.take_position(Replay::through(&self.record, &self.setup, self.line()).position);
    }

    /// Takes the position at the tip, with the clocks and the count that the record has for it.
    pub(super) fn take_position(&mut self, position: Position) {
        self.position = position;
        self.clocks = ByStone::from_fn(|stone| self.clock_after_last_move(stone));
        self.scoring = self.recorded_scoring();
        self.draw_offer = None;
    }

    /// The nodes actually played.
    pub(super) fn line(&self) -> impl Iterator<Item = NodeId> {
        let below_tip = self.record.first_child(self.tip);
        self.record.line_from(Record::ROOT).take_while(move |&node| Some(node) != below_tip)
    }

    pub(super) fn played(&self, node: NodeId) -> Option<Played> {
        property::played(&self.record, node, self.setup.size)
    }

    pub fn is_counted_early(&self) -> bool {
        self.scoring.is_some() && !self.has_passed_out()
    }

    fn is_only_moves(&self) -> bool {
        self.record.walk().skip(1).all(|node| self.is_turn(node))
    }

    /// How many moves were copied from the record that this game was started from.
    fn inherited_moves(&self) -> usize {
        let text = self.record.get(Record::ROOT, property::PLAYED_FROM);
        text.and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    fn undo_target(&self, seat: Seat) -> Result<NodeId, Illegal> {
        let last_turn = || self.turns().filter(|&(_, maker)| maker == seat).last();
        let before_last_move = || self.record.parent(last_turn()?.0);
        let in_place = (self.declared.is_some() || self.is_counted_early()).then_some(self.tip);
        let keeps_inherited = |&node: &NodeId| {
            let moves = self.record.ancestry(node).filter(|&it| self.played(it).is_some());
            moves.take(self.inherited_moves()).count() == self.inherited_moves()
        };
        let target = in_place.or_else(before_last_move).filter(keeps_inherited);
        let target = target.ok_or(Illegal::NothingToUndo)?;
        match self.undo_limit {
            Some(limit) if self.undos >= limit => Err(Illegal::UndoLimit(limit)),
            _ => Ok(target),
        }
    }

    fn ending_to_redo(&self) -> Option<Outcome> {
        self.retracted
            .filter(|&(node, _)| node == self.tip && self.declared.is_none())
            .map(|(_, outcome)| outcome)
    }

    /// The next move's node, or the last of the nodes without a move that follow it.
    fn move_to_redo(&self) -> Option<NodeId> {
        if self.declared.is_some() {
            return None;
        }
        let mut ahead = self.record.line_from(self.tip).skip(1);
        let next = ahead.find(|&node| self.is_turn(node))?;
        Some(ahead.take_while(|&node| !self.is_turn(node)).last().unwrap_or(next))
    }

    /// A move notes its own colour's clock. A step of an opening notes both.
    fn clock_after_last_move(&self, stone: Stone) -> Clock {
        let of_step = |node| {
            if node == Record::ROOT {
                return None;
            }
            let text = self.record.get(node, property::of(stone).clock)?;
            Clock::parse(&text, self.setup.time)
        };
        let of_move = |node| {
            self.played(node).filter(|played| played.stone == stone)?;
            let reading =
                property::parse_seconds(&self.record.get(node, self.clock_property(stone))?)?;
            let overtime = self.record.get(node, property::of(stone).overtime_left);
            let overtime = overtime.and_then(|left| left.parse().ok());
            Some(Clock::showing(self.setup.time, reading, overtime))
        };
        let noted =
            self.record.ancestry(self.tip).find_map(|it| of_step(it).or_else(|| of_move(it)));
        noted.unwrap_or_else(|| Clock::new(self.setup.time))
    }

    fn clock_property(&self, stone: Stone) -> &'static str {
        match self.setup.time {
            TimeControl::None => property::TIME_USED,
            _ => property::of(stone).time_left,
        }
    }
}
