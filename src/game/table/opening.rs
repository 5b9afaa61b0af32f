//! An opening rule's part in a game. Choices and offers are nodes of the record, like moves.

use super::Table;
use crate::board::{Point, Size, Stone};
use crate::game::{Event, Illegal, Move, NodeId, Played, Record, Seat, property};
use crate::gomoku::opening::{Choice, Opening, Step, Task};

impl Table {
    /// The opening, while it is in progress.
    pub fn opening(&self) -> Option<&Opening> {
        Some(&self.opening).filter(|opening| opening.task().is_some())
    }

    /// Whether the opening has left each player with the other's first colour.
    pub const fn is_swapped(&self) -> bool {
        self.opening.is_swapped()
    }

    /// Whether the seat to move may point here: to place a stone, to offer one or to keep one.
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        self.position.check(Move::Place(point))?;
        Ok(self.opening.check(self.opening.step_at(point), self.position.grid())?)
    }

    /// Begins with these stones, whoever should place them, and leaves the colours as they are.
    pub fn lay(&mut self, stones: &[Point]) -> Result<(), Illegal> {
        for &point in stones {
            if let Some((holder, Task::Choose { .. })) = self.opening.task() {
                self.take_step(self.to_move(), Step::Choose(Choice::Take(holder)))?;
            }
            self.take_step(self.to_move(), self.opening.step_at(point))?;
        }
        self.generation += 1;
        Ok(())
    }

    pub(super) fn take_step(&mut self, seat: Seat, step: Step) -> Result<Vec<Event>, Illegal> {
        if seat != self.to_move() {
            return Err(Illegal::NotYourTurn);
        }
        match step {
            Step::Stone(point) | Step::Offer(point) => self.check(point)?,
            Step::Choose(_) => self.opening.check(step, self.position.grid())?,
        }
        let (is_opening, own) = (self.opening().is_some(), self.stone_of(seat));
        if is_opening {
            self.clocks[own].renew_period();
        }
        let events = match step {
            Step::Stone(point) => self.play(seat, Move::Place(point))?,
            Step::Offer(point) => self.note(step, Event::Offered(point)),
            Step::Choose(choice) => self.note(step, Event::Chose(seat, choice)),
        };
        let mut opening = self.opening.clone();
        opening.advance(step);
        self.take_opening(opening);
        if is_opening {
            // One player places both colours, so a stone does not tell whose clock has run.
            for stone in Stone::BOTH {
                self.record.set(self.tip, property::of(stone).clock, &self.clocks[stone].to_text());
            }
        }
        Ok(events)
    }

    /// The opening as it stands at the tip.
    pub(super) fn replayed_opening(&self) -> Opening {
        let mut opening = Opening::new(self.setup.rules.opening());
        for node in self.line() {
            if opening.task().is_none() {
                break;
            }
            if let Some(step) = self.step(node) {
                opening.advance(step);
            }
        }
        opening
    }

    /// Sets the opening. On a swap the players and their clocks change colours, in the record too.
    pub(super) fn take_opening(&mut self, opening: Opening) {
        if opening.is_swapped() != self.opening.is_swapped() {
            self.setup.exchange_players();
            std::mem::swap(&mut self.clocks.black, &mut self.clocks.white);
            self.setup.write_players(&mut self.record);
        }
        self.opening = opening;
    }

    /// Each node of the line that someone made, and who.
    pub(super) fn turns(&self) -> impl Iterator<Item = (NodeId, Seat)> {
        let mut opening = Opening::new(self.setup.rules.opening());
        self.line().filter_map(move |node| {
            if !self.is_turn(node) {
                return None;
            }
            let holder = opening.task().map(|(holder, _)| holder);
            let stone = holder.or(self.played(node).map(|played| played.stone));
            let seat = Seat::holding(stone?, &opening);
            if let Some(step) = self.step(node) {
                opening.advance(step);
            }
            Some((node, seat))
        })
    }

    pub(super) fn is_turn(&self, node: NodeId) -> bool {
        self.played(node).is_some() || self.step(node).is_some()
    }

    fn step(&self, node: NodeId) -> Option<Step> {
        match self.played(node) {
            Some(Played { at, .. }) => at.point().map(Step::Stone),
            None => parse_step(&self.record, node, self.setup.size),
        }
    }

    fn note(&mut self, step: Step, event: Event) -> Vec<Event> {
        self.descend(|table, child| table.step(child) == Some(step));
        match step {
            Step::Choose(choice) => {
                self.record.set(self.tip, property::CHOICE, &property::choice_text(choice))
            }
            Step::Stone(point) | Step::Offer(point) => {
                self.record.set(self.tip, property::OFFER, &property::point_text(point));
                // A triangle shows the offer in programs that do not know Tengen's property.
                property::set_points(&mut self.record, self.tip, "TR", [point]);
            }
        }
        (self.draw_offer, self.retracted) = (None, None);
        vec![event]
    }
}

fn parse_step(record: &Record, node: NodeId, size: Size) -> Option<Step> {
    if let Some(text) = record.get(node, property::OFFER) {
        return property::parse_point(&text, size).map(Step::Offer);
    }
    property::parse_choice(&record.get(node, property::CHOICE)?).map(Step::Choose)
}
