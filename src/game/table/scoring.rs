//! Agreeing on the dead stones. The marks live in the record, on the node where play stopped.

use std::collections::BTreeSet;

use super::{Phase, Table};
use crate::board::{Point, Stone};
use crate::game::{Action, Event, Illegal, Move, NodeId, Outcome, Reach, Reason, Seat, property};
use crate::go::{Count, Score};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoring {
    pub dead: BTreeSet<Point>,
    pub count: Count,
    /// The seat that waits for the other to agree.
    pub accepted_by: Option<Seat>,
    /// Whether only the stones that are beyond all doubt have been marked so far.
    is_unjudged: bool,
}

impl Scoring {
    pub fn outcome(&self) -> Outcome {
        match self.count.lead() {
            Some((winner, margin)) => Outcome::win(winner, Reason::Count(margin)),
            None => Outcome::draw(Reason::Count(Score::ZERO)),
        }
    }
}

impl Table {
    /// The count that is being agreed, or the one that gave the result.
    pub fn scoring(&self) -> Option<&Scoring> {
        self.scoring
            .as_ref()
            .filter(|scoring| self.declared.is_none_or(|result| result == scoring.outcome()))
    }

    /// Whether an engine should now say which stones are dead.
    pub fn wants_proposal(&self) -> bool {
        let is_due = |scoring: &Scoring| scoring.is_unjudged || self.terms.is_watched();
        self.phase() == Phase::Scoring && self.scoring.as_ref().is_some_and(is_due)
    }

    /// A mark or an agreement that came before the proposal would take its place.
    pub fn check_judged(&self, action: Action) -> Result<(), Illegal> {
        let is_opinion = matches!(action, Action::Toggle(..) | Action::AcceptCount);
        if is_opinion && self.wants_proposal() { Err(Illegal::Judging) } else { Ok(()) }
    }

    /// Marks what an engine takes to be dead, unless the game has changed since it was asked.
    /// Between two computers, that settles it.
    pub fn propose(&mut self, generation: u64, mut dead: BTreeSet<Point>) -> Vec<Event> {
        if generation != self.generation || !self.wants_proposal() {
            return Vec::new();
        }
        dead.retain(|&point| self.position.grid()[point].is_some());
        dead.extend(self.position.counter().into_iter().flat_map(|it| it.surely_dead()));
        self.mark(dead);
        self.generation += 1;
        let ending = self.terms.is_watched().then(|| self.apply(Seat::First, Action::AcceptCount));
        ending.and_then(Result::ok).unwrap_or_else(|| vec![Event::Proposed])
    }

    pub(super) fn start_scoring(&mut self) -> Result<(), Illegal> {
        let counter = self.position.counter().ok_or(Illegal::NoCount)?;
        if self.position.handicap_left() > 0 {
            return Err(Illegal::HandicapFirst);
        }
        let earlier = self.earlier_marks();
        let is_unjudged = earlier.is_none() && counter.rules().rule_set.removes_dead_stones();
        self.mark(earlier.unwrap_or_else(|| counter.surely_dead()));
        self.scoring.iter_mut().for_each(|scoring| scoring.is_unjudged = is_unjudged);
        self.record.set_or_remove(self.tip, property::UNJUDGED, is_unjudged.then_some(""));
        self.record.remove(self.tip, property::RESUMED);
        self.draw_offer = None;
        Ok(())
    }

    pub(super) fn toggle(&mut self, point: Point, reach: Reach) -> Result<Event, Illegal> {
        let group = self.position.counter().ok_or(Illegal::NoCount)?.stones(point, reach)?;
        let mut dead = self.scoring.take().map(|scoring| scoring.dead).unwrap_or_default();
        let is_dead = !dead.contains(&point);
        if is_dead {
            dead.extend(&group);
        } else {
            dead.retain(|stone| !group.contains(stone));
        }
        self.mark(dead);
        self.retracted = None;
        Ok(Event::Marked { stones: group.len(), is_dead })
    }

    /// A computer takes the player's word.
    pub(super) fn accept_count(&mut self, seat: Seat) -> Event {
        let faces_computer = self.terms.players[self.stone_of(seat.other())].is_computer();
        if let Some(scoring) = &mut self.scoring
            && (scoring.accepted_by.replace(seat) == Some(seat.other()) || faces_computer)
        {
            let outcome = scoring.outcome();
            self.declare(outcome);
        }
        Event::CountAccepted
    }

    /// The dead stones stay in the record, for a count that follows with no stone played.
    pub(super) fn leave_scoring(&mut self) {
        self.forget_territory(self.tip);
        self.record.set(self.tip, property::RESUMED, "");
        self.scoring = None;
    }

    pub(super) fn forget_scoring(&mut self, node: NodeId) {
        self.forget_territory(node);
        for name in [property::DEAD, property::UNJUDGED, property::RESUMED] {
            self.record.remove(node, name);
        }
    }

    /// Whether both players have passed since play last resumed.
    pub(super) fn has_passed_out(&self) -> bool {
        let since_resuming = self
            .record
            .ancestry(self.tip)
            .take_while(|&node| self.record.get(node, property::RESUMED).is_none());
        let last_two = since_resuming.filter_map(|node| self.played(node)).take(2);
        self.position.counter().is_some() && last_two.map(|played| played.at).eq([Move::Pass; 2])
    }

    /// What the record says of the count at the tip. Other programs mark only the territory.
    pub(super) fn recorded_scoring(&self) -> Option<Scoring> {
        let counter = self.position.counter()?;
        let points = |name| property::points(&self.record, self.tip, name, self.terms.size);
        let has = |name| self.record.get(self.tip, name).is_some();
        let lost_by = |stone: Stone| {
            points(property::of(stone.other()).territory)
                .filter(move |&at| self.position.grid()[at] == Some(stone))
        };
        let has_territory = Stone::BOTH.into_iter().any(|stone| has(property::of(stone).territory));
        let is_unjudged = has(property::UNJUDGED) || (!has(property::DEAD) && !has_territory);
        let dead = if has(property::RESUMED) {
            return None;
        } else if has(property::DEAD) {
            points(property::DEAD).collect()
        } else if has_territory {
            Stone::BOTH.into_iter().flat_map(lost_by).collect()
        } else if self.has_passed_out() {
            counter.surely_dead()
        } else {
            return None;
        };
        Some(Scoring { count: counter.count(&dead), dead, accepted_by: None, is_unjudged })
    }

    /// The marks of the last count, if the stones are still as they were.
    fn earlier_marks(&self) -> Option<BTreeSet<Point>> {
        let has = |node, name| self.record.get(node, name).is_some();
        let is_marked = |node| has(node, property::DEAD) && !has(node, property::UNJUDGED);
        let is_stone = |node| self.played(node).is_some_and(|played| played.at != Move::Pass);
        let node =
            self.record.ancestry(self.tip).find(|&node| is_marked(node) || is_stone(node))?;
        is_marked(node).then(|| {
            property::points(&self.record, node, property::DEAD, self.terms.size).collect()
        })
    }

    fn forget_territory(&mut self, node: NodeId) {
        for stone in Stone::BOTH {
            self.record.remove(node, property::of(stone).territory);
        }
    }

    fn mark(&mut self, dead: BTreeSet<Point>) {
        let Some(count) = self.position.counter().map(|counter| counter.count(&dead)) else {
            return;
        };
        // Even an empty list says that the count has begun.
        self.record.set(self.tip, property::DEAD, "");
        self.record.remove(self.tip, property::UNJUDGED);
        if !dead.is_empty() {
            property::set_points(&mut self.record, self.tip, property::DEAD, dead.iter().copied());
        }
        for stone in Stone::BOTH {
            let owned = count
                .territory
                .stones()
                .filter(|&(_, owner)| owner == stone)
                .map(|(point, _)| point);
            property::set_points(&mut self.record, self.tip, property::of(stone).territory, owned);
        }
        self.scoring = Some(Scoring { dead, count, accepted_by: None, is_unjudged: false });
    }
}
