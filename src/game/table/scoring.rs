//! Agreeing on the dead stones. The marks live in the record, on the node where play stopped.

use std::collections::BTreeSet;

use super::{Phase, Table};
use crate::board::{Point, Stone};
use crate::game::{
    Action, Event, Illegal, Move, NodeId, Objection, Outcome, Reach, Reason, Seat, property,
};
use crate::go::{Borders, Count, Score};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoring {
    pub dead: BTreeSet<Point>,
    /// The dead stones before anybody changed a mark.
    pub proposed: BTreeSet<Point>,
    pub count: Count,
    pub borders: Borders,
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

    /// A stone whose mark is not the proposed one.
    pub fn changed_mark(&self) -> Option<Point> {
        self.dead.symmetric_difference(&self.proposed).next().copied()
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
        let is_due = |scoring: &Scoring| scoring.is_unjudged || self.setup.is_watched();
        self.phase() == Phase::Scoring && self.scoring.as_ref().is_some_and(is_due)
    }

    /// Refuses marks and acceptance while the engine's proposal is due, as they would replace it.
    pub fn check_judged(&self, action: Action) -> Result<(), Illegal> {
        let is_opinion =
            matches!(action, Action::Toggle(..) | Action::ResetMarks | Action::AcceptCount);
        if is_opinion && self.wants_proposal() { Err(Illegal::Judging) } else { Ok(()) }
    }

    /// Marks what an engine takes to be dead, unless the game has changed since it was asked.
    /// Between two computers, that settles it.
    pub fn propose(&mut self, generation: u64, mut dead: BTreeSet<Point>) -> Vec<Event> {
        if generation != self.generation || !self.wants_proposal() {
            return Vec::new();
        }
        dead.retain(|&point| self.position.grid()[point].is_some());
        dead.extend(self.position.go_scoring().into_iter().flat_map(|it| it.surely_dead()));
        self.mark(dead.clone(), dead);
        self.generation += 1;
        if let Some(objection) = self.objection() {
            return vec![self.dispute(objection)];
        }
        let ending = self.setup.is_watched().then(|| self.apply(Seat::First, Action::AcceptCount));
        ending.and_then(Result::ok).unwrap_or_else(|| vec![Event::Proposed])
    }

    pub(super) fn start_scoring(&mut self) -> Result<(), Illegal> {
        let go_scoring = self.position.go_scoring().ok_or(Illegal::NoCount)?;
        if self.position.handicap_left() > 0 {
            return Err(Illegal::HandicapFirst);
        }
        let earlier = self.earlier_marks();
        let is_unjudged = earlier.is_none() && go_scoring.rules().rule_set.removes_dead_stones();
        let (dead, proposed) =
            earlier.unwrap_or_else(|| (go_scoring.surely_dead(), go_scoring.surely_dead()));
        self.mark(dead, proposed);
        self.scoring.iter_mut().for_each(|scoring| scoring.is_unjudged = is_unjudged);
        self.record.set_or_remove(self.tip, property::UNJUDGED, is_unjudged.then_some(""));
        self.record.remove(self.tip, property::RESUMED);
        self.draw_offer = None;
        Ok(())
    }

    pub(super) fn toggle(&mut self, point: Point, reach: Reach) -> Result<Event, Illegal> {
        let group = self.position.go_scoring().ok_or(Illegal::NoCount)?.stones(point, reach)?;
        let Scoring { mut dead, proposed, .. } = self.scoring.take().ok_or(Illegal::NoCount)?;
        let is_dead = !dead.contains(&point);
        if is_dead {
            dead.extend(&group);
        } else {
            dead.retain(|stone| !group.contains(stone));
        }
        self.mark(dead, proposed);
        self.retracted = None;
        Ok(Event::Marked { stones: group.len(), is_dead })
    }

    pub(super) fn reset_marks(&mut self) -> Event {
        if let Some(Scoring { proposed, .. }) = self.scoring.take() {
            self.mark(proposed.clone(), proposed);
        }
        self.retracted = None;
        Event::Proposed
    }

    /// After a dispute the computer shows what is dead by capturing it, where that costs no points.
    pub(super) fn must_capture(&self) -> bool {
        self.position
            .go_scoring()
            .is_some_and(|go_scoring| go_scoring.rules().rule_set.counts_area())
            && self.disputed_at.is_some_and(|at| self.record.ancestry(self.tip).any(|it| it == at))
    }

    /// Accepts the count for `seat`. A computer opponent agrees or objects at once.
    pub(super) fn accept_count(&mut self, seat: Seat) -> Event {
        if let Some(objection) = self.objection() {
            return self.dispute(objection);
        }
        let faces_computer = self.setup.players[self.stone_of(seat.other())].is_computer();
        if let Some(scoring) = &mut self.scoring
            && (scoring.accepted_by.replace(seat) == Some(seat.other()) || faces_computer)
        {
            let outcome = scoring.outcome();
            self.declare(outcome);
        }
        Event::CountAccepted
    }

    /// Why the computer that plays a person would not accept the count as it stands.
    fn objection(&self) -> Option<Objection> {
        let computer = self.setup.opponent().filter(|&it| self.setup.players[it].is_computer())?;
        let (scoring, go_scoring) = (self.scoring.as_ref()?, self.position.go_scoring()?);
        // A computer that has passed has nothing more to play for, however open the board looks.
        if self.is_counted_early() {
            let borders = go_scoring.borders(&scoring.proposed);
            if borders.is_wide_open {
                return Some(Objection::TooEarly);
            }
            if let Some(&gap) = borders.gaps.first() {
                return Some(Objection::OpenBorder(gap));
            }
        }
        let lead = |count: &Count| {
            count.tally[computer].total().points() - count.tally[computer.other()].total().points()
        };
        let loses_points = lead(&scoring.count) < lead(&go_scoring.count(&scoring.proposed));
        if loses_points { scoring.changed_mark().map(Objection::Marks) } else { None }
    }

    /// Rejects the count and drops its marks, so that the next does not meet the same objection.
    fn dispute(&mut self, objection: Objection) -> Event {
        if let Objection::Marks(_) = objection {
            self.disputed_at = Some(self.tip);
        }
        self.forget_scoring(self.tip);
        self.leave_scoring();
        self.retracted = None;
        Event::CountDisputed(objection)
    }

    /// The dead stones stay in the record, for a count that follows with no stone played.
    pub(super) fn leave_scoring(&mut self) {
        self.forget_territory(self.tip);
        self.record.set(self.tip, property::RESUMED, "");
        self.scoring = None;
    }

    pub(super) fn forget_scoring(&mut self, node: NodeId) {
        self.forget_territory(node);
        for name in [property::DEAD, property::PROPOSED, property::UNJUDGED, property::RESUMED] {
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
        self.position.go_scoring().is_some() && last_two.map(|played| played.at).eq([Move::Pass; 2])
    }

    /// What the record says of the count at the tip. Other programs mark only the territory.
    pub(super) fn recorded_scoring(&self) -> Option<Scoring> {
        let go_scoring = self.position.go_scoring()?;
        let points = |name| property::points(&self.record, self.tip, name, self.setup.size);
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
            go_scoring.surely_dead()
        } else {
            return None;
        };
        let proposed = self.recorded_proposal(self.tip, &dead);
        Some(Scoring { is_unjudged, ..self.scoring_with(dead, proposed)? })
    }

    /// A record notes the proposal only where the marks differ from it.
    fn recorded_proposal(&self, node: NodeId, dead: &BTreeSet<Point>) -> BTreeSet<Point> {
        if self.record.get(node, property::PROPOSED).is_none() {
            return dead.clone();
        }
        property::points(&self.record, node, property::PROPOSED, self.setup.size).collect()
    }

    /// The marks and the proposal of the last count, if the stones are still as they were.
    fn earlier_marks(&self) -> Option<(BTreeSet<Point>, BTreeSet<Point>)> {
        let has = |node, name| self.record.get(node, name).is_some();
        let is_marked = |node| has(node, property::DEAD) && !has(node, property::UNJUDGED);
        let is_stone = |node| self.played(node).is_some_and(|played| played.at != Move::Pass);
        let node =
            self.record.ancestry(self.tip).find(|&node| is_marked(node) || is_stone(node))?;
        is_marked(node).then(|| {
            let dead = property::points(&self.record, node, property::DEAD, self.setup.size);
            let dead = dead.collect();
            let proposed = self.recorded_proposal(node, &dead);
            (dead, proposed)
        })
    }

    fn forget_territory(&mut self, node: NodeId) {
        for stone in Stone::BOTH {
            self.record.remove(node, property::of(stone).territory);
        }
    }

    fn scoring_with(&self, dead: BTreeSet<Point>, proposed: BTreeSet<Point>) -> Option<Scoring> {
        let go_scoring = self.position.go_scoring()?;
        let (count, borders) = (go_scoring.count(&dead), go_scoring.borders(&dead));
        Some(Scoring { dead, proposed, count, borders, accepted_by: None, is_unjudged: false })
    }

    fn mark(&mut self, dead: BTreeSet<Point>, proposed: BTreeSet<Point>) {
        let Some(scoring) = self.scoring_with(dead, proposed) else { return };
        self.record.remove(self.tip, property::UNJUDGED);
        self.note_stones(property::DEAD, &scoring.dead);
        match scoring.changed_mark() {
            Some(_) => self.note_stones(property::PROPOSED, &scoring.proposed),
            None => self.record.remove(self.tip, property::PROPOSED),
        }
        for stone in Stone::BOTH {
            let territory = scoring.count.territory.stones();
            let owned = territory.filter(|&(_, owner)| owner == stone).map(|(point, _)| point);
            property::set_points(&mut self.record, self.tip, property::of(stone).territory, owned);
        }
        self.scoring = Some(scoring);
    }

    /// An empty list is written too, since it differs from none.
    fn note_stones(&mut self, name: &str, stones: &BTreeSet<Point>) {
        if stones.is_empty() {
            self.record.set(self.tip, name, "");
        } else {
            property::set_points(&mut self.record, self.tip, name, stones.iter().copied());
        }
    }
}
