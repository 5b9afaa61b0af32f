//! The game on screen, with the opponent that plays in it and the store that follows it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::engine::Worker;
use crate::game::{Action, Event, Illegal, Level, Phase, Position, Scoring, Seat, Table, Terms};
use crate::store::{GameId, Store};

/// A table, and what is known of its copies on disk.
pub struct Game {
    table: Table,
    id: GameId,
    /// Whether `games/` holds it as it stands.
    is_kept: bool,
    /// Where Save writes.
    file: Option<PathBuf>,
}

impl Game {
    pub fn new(terms: Terms) -> Self {
        let mut table = Table::new(terms);
        table.set_date(&chrono::Local::now().format("%Y-%m-%d").to_string());
        Self::resumed(table, GameId::fresh())
    }

    pub fn resumed(table: Table, id: GameId) -> Self {
        Self { table, id, is_kept: false, file: None }
    }

    /// It gets an id of its own, so that playing on never writes over the game it was saved from.
    pub fn opened(table: Table, file: Option<PathBuf>, is_kept: bool) -> Self {
        Self { table, id: GameId::fresh(), is_kept, file }
    }
}

pub struct Session {
    game: Game,
    /// The last game that was replaced.
    previous: Option<Game>,
    /// An earlier position that the player is looking at.
    earlier: Option<Position>,
    /// When the running clock was last charged.
    charged_at: Option<Instant>,
    undo_limit: Option<u32>,
    /// What has happened since the window last asked.
    events: Vec<Event>,
    revision: u64,
    opponent: Worker,
    pub store: Store,
}

impl Session {
    pub fn new(game: Game, opponent: Worker, store: Store) -> Self {
        Self {
            game,
            previous: None,
            earlier: None,
            charged_at: None,
            undo_limit: None,
            events: Vec::new(),
            revision: 0,
            opponent,
            store,
        }
    }

    pub const fn table(&self) -> &Table {
        &self.game.table
    }

    /// The position on the board.
    pub fn shown(&self) -> &Position {
        self.earlier.as_ref().unwrap_or(self.table().position())
    }

    /// The count, if it belongs to the position on the board.
    pub fn shown_scoring(&self) -> Option<&Scoring> {
        self.table().scoring().filter(|_| !self.is_replaying())
    }

    pub const fn is_replaying(&self) -> bool {
        self.earlier.is_some()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.table().phase(), Phase::Over(_))
    }

    pub fn is_thinking(&self) -> bool {
        self.opponent.is_busy()
    }

    /// Whether a click on the board would be a move.
    pub fn awaits_move(&self) -> bool {
        !self.is_replaying()
            && self.table().phase() == Phase::Play
            && self.person() == self.table().to_move()
    }

    pub const fn has_previous(&self) -> bool {
        self.previous.is_some()
    }

    /// Changes whenever the stones or the move list may have.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    pub fn file(&self) -> Option<&Path> {
        self.game.file.as_deref()
    }

    /// The seat that the person at the window acts for.
    fn person(&self) -> Seat {
        let table = self.table();
        table
            .terms()
            .computer()
            .map_or_else(|| table.to_move(), |stone| table.seat_of(stone.other()))
    }

    /// The seat that would take this action. Friends share the window, so it depends on the action.
    pub fn seat_for(&self, action: Action) -> Seat {
        let table = self.table();
        match action {
            _ if table.terms().computer().is_some() => self.person(),
            Action::Undo => table
                .position()
                .moves()
                .last()
                .map_or(Seat::First, |last| table.seat_of(last.stone)),
            Action::AcceptDraw | Action::DeclineDraw => {
                table.draw_offer().map_or(Seat::First, Seat::other)
            }
            _ => self.person(),
        }
    }

    pub fn act(&mut self, action: Action) -> Result<(), Illegal> {
        self.act_as(self.seat_for(action), action)
    }

    pub fn act_as(&mut self, seat: Seat, action: Action) -> Result<(), Illegal> {
        let mut events = self.game.table.apply(seat, action)?;
        // Friends at one window agree aloud, and one click speaks for both.
        if action == Action::AcceptCount && self.table().terms().computer().is_none() {
            events = self.game.table.apply(seat.other(), action)?;
        }
        self.earlier = None;
        self.revision += 1;
        self.record(events);
        Ok(())
    }

    /// Shows the board after this many moves. The game itself goes on.
    pub fn show(&mut self, moves: usize) {
        let is_earlier = moves < self.table().position().moves().len();
        self.earlier = is_earlier.then(|| self.table().position_after(moves));
        self.revision += 1;
    }

    /// Puts another game on the board, and tells whether the old one was worth keeping.
    pub fn replace(&mut self, game: Game) -> bool {
        self.opponent.cancel();
        let mut old = std::mem::replace(&mut self.game, game);
        let worth_keeping = !old.table.is_blank() && !old.table.has_same_moves(&self.game.table);
        if worth_keeping {
            if !std::mem::replace(&mut old.is_kept, true) {
                self.store.keep(&old.table, &old.id);
            }
            self.previous = Some(old);
        }
        self.game.table.set_undo_limit(self.undo_limit);
        (self.earlier, self.charged_at) = (None, None);
        self.revision += 1;
        self.save();
        worth_keeping
    }

    pub fn take_previous(&mut self) -> Option<Game> {
        self.previous.take()
    }

    pub fn set_undo_limit(&mut self, limit: Option<u32>) {
        self.undo_limit = limit;
        self.game.table.set_undo_limit(limit);
    }

    /// A finished game keeps the level that it was played at.
    pub fn set_level(&mut self, level: Level) {
        if !self.is_over() {
            self.game.table.set_level(level);
            self.save();
        }
    }

    pub fn set_file(&mut self, file: Option<PathBuf>) {
        self.game.file = file;
    }

    pub fn save(&self) {
        self.store.save_current(&self.game.table, &self.game.id);
    }

    pub fn hurry(&self) {
        self.opponent.hurry();
    }

    /// Catches up with the time that has passed, and then with the computer's answer.
    pub fn advance(&mut self, now: Instant) -> Result<(), Illegal> {
        if let (Some(since), Some(seat)) = (self.charged_at.take(), self.table().on_the_clock()) {
            let events =
                self.game.table.apply(seat, Action::Wait(now.saturating_duration_since(since)))?;
            self.record(events);
        }
        let Some(reply) = self.opponent.take_reply() else { return Ok(()) };
        let answer = self.game.table.answer(reply.generation, reply.action);
        // Asking again would get the same illegal answer for ever.
        let events =
            answer.clone().or_else(|_| self.game.table.apply(self.person(), Action::Pause))?;
        self.record(events);
        answer.map(drop)
    }

    /// Sets the clock and the computer going, and tells when the clock's face next changes.
    pub fn proceed(&mut self, now: Instant, clocks_run: bool) -> Option<Duration> {
        match self.table().request() {
            Some(request) => self.opponent.ask(request),
            None => self.opponent.cancel(),
        }
        let running = self.table().on_the_clock().filter(|_| clocks_run);
        self.charged_at = running.map(|_| now);
        running.map(|seat| self.table().clock(self.table().stone_of(seat)).until_next_face())
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn record(&mut self, events: Vec<Event>) {
        if events.iter().any(|event| event.changes_game()) {
            self.revision += 1;
            // Stepping through a kept game adds nothing, and must not cost its copy the result.
            self.game.is_kept &= events.contains(&Event::Undone) || events.contains(&Event::Redone);
            if self.is_over() {
                self.game.is_kept = true;
                self.store.keep(&self.game.table, &self.game.id);
            }
            self.save();
        }
        self.events.extend(events);
    }
}
