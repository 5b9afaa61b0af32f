//! A session while its game is being played.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::Session;
use crate::board::Point;
use crate::engine::{Breakdown, Fallback};
use crate::game::{
    Action, Activity, Event, Illegal, Level, Move, Phase, Position, Scoring, Seat, Table, Terms,
    TimeControl,
};
use crate::gomoku::opening::Opening;
use crate::net::{Deed, Standing};

/// A running clock is charged every second, so a longer gap means that the program was stopped.
const MAX_TICK: Duration = Duration::from_secs(3);

/// The table, as the person at the window sees it.
#[derive(Clone, Copy)]
pub struct Play<'a> {
    pub table: &'a Table,
    pub(super) earlier: Option<&'a Position>,
    /// In a network game.
    pub standing: Option<&'a Standing>,
    pub is_thinking: bool,
}

impl<'a> Play<'a> {
    pub fn shown(self) -> &'a Position {
        self.earlier.unwrap_or(self.table.position())
    }

    pub fn shown_scoring(self) -> Option<&'a Scoring> {
        self.table.scoring().filter(|_| !self.is_replaying())
    }

    pub const fn is_replaying(self) -> bool {
        self.earlier.is_some()
    }

    pub fn is_over(self) -> bool {
        matches!(self.table.phase(), Phase::Over(_))
    }

    /// Whether a click on the board would be a move of the game.
    pub fn awaits_move(self) -> bool {
        !self.is_replaying()
            && self.table.phase() == Phase::Play
            && self.table.terms().players[self.table.stone_of(self.table.to_move())].is_here()
            && !self.is_cut_off()
    }

    pub fn is_cut_off(self) -> bool {
        self.standing.is_some_and(|standing| !standing.is_linked)
    }

    /// Whether a click there would be allowed, if it were the player's turn.
    pub fn check(self, point: Point) -> Result<(), Illegal> {
        self.earlier.map_or_else(|| self.table.check(point), |it| it.check(Move::Place(point)))
    }

    /// The opening, while it lasts and is on the board.
    pub fn shown_opening(self) -> Option<&'a Opening> {
        self.table.opening().filter(|_| !self.is_replaying() && !self.is_over())
    }

    /// The seat that would take this action. Friends share the window, so it depends on the action.
    pub fn seat_for(self, action: Action) -> Seat {
        let table = self.table;
        match action {
            _ if table.terms().opponent().is_some() => self.person(),
            Action::Undo => table.last_to_act().unwrap_or(Seat::First),
            Action::AcceptDraw | Action::DeclineDraw => {
                table.draw_offer().map_or(Seat::First, Seat::other)
            }
            _ => self.person(),
        }
    }

    /// The seat that the person at the window acts for.
    fn person(self) -> Seat {
        let opponent = self.table.terms().opponent();
        opponent.map_or_else(|| self.table.to_move(), |stone| self.table.seat_of(stone.other()))
    }
}

/// Why a computer's turn has ended in a pause.
pub enum Mishap {
    Illegal(Illegal),
    /// With the engine's name.
    Breakdown(String, Breakdown),
}

impl From<Illegal> for Mishap {
    fn from(illegal: Illegal) -> Self {
        Self::Illegal(illegal)
    }
}

impl Session {
    /// The terms as they were before any swap.
    pub fn first_terms(&self) -> Terms {
        self.play().map_or_else(|| self.terms().clone(), |play| play.table.first_terms())
    }

    /// Whether a stone could go there, on the board as it is shown.
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        self.play().map_or_else(|| self.shown().check(Move::Place(point)), |play| play.check(point))
    }

    pub fn act(&mut self, action: Action) -> Result<(), Illegal> {
        self.act_as(self.play().ok_or(Illegal::NotInPlay)?.seat_for(action), action)
    }

    pub fn act_as(&mut self, seat: Seat, action: Action) -> Result<(), Illegal> {
        if self.remote.is_some() {
            return self.act_remotely(action);
        }
        let table = self.table_mut().ok_or(Illegal::NotInPlay)?;
        if table.terms().is_watched() && !matches!(action, Action::Pause | Action::Resume) {
            return Err(Illegal::Watching);
        }
        table.check_judged(action)?;
        let mut events = table.apply(seat, action)?;
        // Friends at one window agree aloud, and one click speaks for both.
        if action == Action::AcceptCount && table.terms().are_friends() {
            events = table.apply(seat.other(), action)?;
        }
        self.earlier = None;
        self.revision += 1;
        self.record(events);
        Ok(())
    }

    pub fn propose(&mut self, dead: BTreeSet<Point>) {
        if self.remote.is_some() {
            return self.tell(Deed::proposing(dead));
        }
        let events = self.table_mut().map(|table| table.propose(table.generation(), dead));
        self.record(events.unwrap_or_default());
    }

    pub fn set_undo_limit(&mut self, limit: Option<u32>) {
        self.undo_limit = limit;
        if let Some(table) = self.table_mut() {
            table.set_undo_limit(limit);
        }
    }

    /// A finished game keeps the level that it was played at.
    pub fn set_level(&mut self, level: Level) {
        if !self.game.activity.has_result()
            && let Some(table) = self.table_mut()
        {
            table.set_level(level);
            self.save();
        }
    }

    pub fn take_fallback(&mut self) -> Option<Fallback> {
        self.opponent.take_fallback()
    }

    pub fn hurry(&self) {
        self.opponent.hurry();
    }

    /// Catches up with the time that has passed, and then with the computer's answer.
    pub fn advance(&mut self, now: Instant) -> Result<(), Mishap> {
        let Some(person) = self.play().map(Play::person) else { return Ok(()) };
        if let Some(charged_at) = self.charged_at.take() {
            self.charge(now.saturating_duration_since(charged_at))?;
        }
        let (Some(reply), Some(table)) = (self.opponent.take_reply(), self.table_mut()) else {
            return Ok(());
        };
        let asked = table.request().filter(|request| request.generation == reply.generation);
        let Some(request) = asked else { return Ok(()) };
        let answer = match reply.action {
            Ok(action) => table.answer(reply.generation, action).map_err(Mishap::Illegal),
            Err(breakdown) => Err(Mishap::Breakdown(request.player.name, breakdown)),
        };
        // Asking again would get the same answer for ever.
        let events = answer.as_ref().cloned().or_else(|_| table.apply(person, Action::Pause))?;
        self.record(events);
        answer.map(drop)
    }

    /// Sets the clock and the computer going, and tells when the clock's face next changes.
    pub fn proceed(&mut self, now: Instant, clocks_run: bool) -> Option<Duration> {
        let table = self.game.activity.table().filter(|_| self.drill.is_none())?;
        match table.request() {
            Some(request) => self.opponent.ask(request),
            None => self.opponent.cancel(),
        }
        let clocks_run = self.standing().map_or(clocks_run, |standing| standing.is_linked);
        let running = table.on_the_clock().filter(|_| clocks_run && !self.opponent.is_preparing());
        self.charged_at = running.map(|_| now);
        running.map(|seat| table.clock(table.stone_of(seat)).until_next_face())
    }

    fn charge(&mut self, elapsed: Duration) -> Result<(), Illegal> {
        // Only the host's own clock can end a network game, or pause it.
        let is_mirror = self.remote.is_some();
        let Some(table) = self.table_mut() else { return Ok(()) };
        let Some(seat) = table.on_the_clock() else { return Ok(()) };
        let was_stopped = elapsed > MAX_TICK;
        let action = match was_stopped {
            true if is_mirror || table.terms().time == TimeControl::None => return Ok(()),
            true => Action::Pause,
            false if is_mirror && table.would_run_out(elapsed) => return Ok(()),
            false => Action::Wait(elapsed),
        };
        let events = table.apply(seat, action)?;
        self.record(events);
        Ok(())
    }

    const fn table_mut(&mut self) -> Option<&mut Table> {
        if let Activity::Play(table) = &mut self.game.activity { Some(table) } else { None }
    }

    fn record(&mut self, events: Vec<Event>) {
        if events.iter().any(|event| event.changes_game()) {
            self.game.note_play(&events);
            self.follow_change();
        }
        if events.iter().any(|event| matches!(event, Event::Ended(_))) {
            self.opponent.rest();
        }
        self.events.extend(events);
    }
}
