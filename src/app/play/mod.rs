//! A game while it is being played: the player's actions, the clocks and the computer's replies.

mod commentary;
mod dead_stones;
mod seats;
mod teacher;

use std::time::{Duration, Instant};

use tr::tr;

use self::dead_stones::DeadStoneSearch;
pub use self::seats::Link;
pub use self::teacher::Blunder;
use self::teacher::Teacher;
use super::context::Context;
use super::request::Request;
use super::seek::Seek;
use super::wording;
use crate::app::refusal::Unavailable;
use crate::board::{Point, Stone};
use crate::coach::Demonstration;
use crate::coach::hint::Danger;
use crate::engine::EngineError;
use crate::game::{
    Action, Event, Illegal, Level, Move, Phase, PlayerKind, Position, Reach, Scoring, Seat, Study,
    Table, TimeControl,
};
use crate::gomoku::opening::Opening;
use crate::net::{NetAction, NetSnapshot};
use crate::store::OpenDocument;

/// A running clock is charged every second, so a longer gap means that the program was stopped.
const MAX_TICK: Duration = Duration::from_secs(3);

pub struct Play {
    game: OpenDocument<Table>,
    /// An earlier position that the player is looking at, while the game goes on.
    earlier: Option<Position>,
    link: Link,
    /// When the running clock was last charged.
    charged_at: Option<Instant>,
    is_thinking: bool,
    /// What has happened since the player was last told.
    events: Vec<Event>,
    dead_stones: DeadStoneSearch,
    teacher: Box<Teacher>,
}

impl Play {
    pub fn new(game: OpenDocument<Table>) -> Self {
        Self {
            game,
            earlier: None,
            link: Link::Local,
            charged_at: None,
            is_thinking: false,
            events: Vec::new(),
            dead_stones: DeadStoneSearch::default(),
            teacher: Box::default(),
        }
    }

    pub const fn game(&self) -> &OpenDocument<Table> {
        &self.game
    }

    pub const fn game_mut(&mut self) -> &mut OpenDocument<Table> {
        &mut self.game
    }

    pub fn into_game(self) -> OpenDocument<Table> {
        self.game
    }

    pub const fn table(&self) -> &Table {
        &self.game.activity
    }

    pub fn shown(&self) -> &Position {
        self.earlier.as_ref().unwrap_or(self.table().position())
    }

    pub fn shown_scoring(&self) -> Option<&Scoring> {
        self.table().scoring().filter(|_| !self.is_replaying())
    }

    /// The opening, while it lasts and is on the board.
    pub fn shown_opening(&self) -> Option<&Opening> {
        self.table().opening().filter(|_| !self.is_replaying() && !self.is_over())
    }

    /// The record at the position on the board.
    pub fn to_study(&self) -> Study {
        let mut study = Study::from(self.table());
        if let Some(earlier) = &self.earlier {
            study.go_to_move(earlier.move_count());
        }
        study
    }

    pub const fn is_replaying(&self) -> bool {
        self.earlier.is_some()
    }

    /// The move at which a teaching game has stopped, and what it allows.
    pub fn blunder(&self) -> Option<(&Blunder, &Demonstration)> {
        self.teacher.stop().filter(|_| !self.is_replaying())
    }

    pub fn keep_move(&mut self, cx: &mut Context) {
        self.teacher.let_pass(cx);
    }

    pub const fn is_thinking(&self) -> bool {
        self.is_thinking
    }

    pub fn is_networked(&self) -> bool {
        self.link != Link::Local
    }

    pub fn is_over(&self) -> bool {
        matches!(self.table().phase(), Phase::Over(_))
    }

    /// Whether a click on the board would be a move of the game.
    pub fn awaits_move(&self) -> bool {
        !self.is_replaying()
            && self.table().phase() == Phase::Play
            && self.link.check_turn(self.table()).is_ok()
    }

    /// Whose turn it is, or why it is nobody's.
    pub fn status(&self) -> String {
        let table = self.table();
        let to_move = table.stone_of(table.to_move());
        match table.phase() {
            Phase::Over(outcome) => wording::result(outcome, table.setup()),
            _ if self.link == Link::Lost => tr!("Reconnecting…"),
            Phase::Paused => tr!("Paused"),
            Phase::Scoring => wording::counting(table),
            _ if table.position().handicap_left() > 0 => {
                tr!("{} to place as handicap", table.position().handicap_left())
            }
            _ if self.blunder().is_some() => tr!("Paused"),
            _ if self.is_thinking
                || self.teacher.holds_game()
                || table.setup().players[to_move].kind == PlayerKind::Remote =>
            {
                tr!("Thinking…")
            }
            _ if table.setup().opponent().is_some() => tr!("Your move"),
            _ => wording::turn(to_move),
        }
    }

    /// Whether a click there would be allowed, if it were the player's turn.
    pub fn check_point(&self, point: Point) -> Result<(), Illegal> {
        match &self.earlier {
            Some(earlier) => earlier.check(Move::Place(point)),
            None => self.table().check(point),
        }
    }

    /// Whether the person at the window may take this action now.
    pub fn check(&self, action: Action) -> Result<(), Unavailable> {
        self.link.check(self.table(), action)
    }

    pub fn act(&mut self, action: Action, cx: &mut Context) -> Option<Request> {
        self.act_as(seats::acting(self.table(), action), action, cx)
    }

    pub fn resign(&mut self, stone: Stone, cx: &mut Context) -> Option<Request> {
        self.act_as(self.table().seat_of(stone), Action::Resign, cx)
    }

    pub fn click(&mut self, point: Point, reach: Reach, cx: &mut Context) -> Option<Request> {
        if self.blunder().is_some() {
            self.teacher.show_again(cx);
            return None;
        }
        let action = match self.table().phase() {
            Phase::Paused => Action::Resume,
            Phase::Scoring => Action::Toggle(point, reach),
            Phase::Play | Phase::Over(_) => Action::Place(point),
        };
        self.act(action, cx)
    }

    /// The game goes on while an earlier position is shown.
    pub fn seek(&mut self, seek: Seek) {
        let last = self.table().position().move_count();
        let wanted = match seek {
            Seek::First => 0,
            Seek::By(steps) => self.shown().move_count().saturating_add_signed(steps),
            Seek::Move(number) => number,
            Seek::Last => last,
        };
        self.earlier = (wanted < last).then(|| self.table().position_after(wanted));
    }

    /// A finished game keeps the level that it was played at.
    pub fn set_level(&mut self, level: Level, cx: &mut Context) {
        if !self.is_over() {
            self.game.activity.set_level(level);
            cx.store.save_current(&self.game);
        }
    }

    /// Gives the seats the names that their players now have. A finished game keeps its own.
    pub fn rename_seats(&mut self, cx: &mut Context) {
        for stone in Stone::BOTH {
            let player = &self.table().setup().players[stone];
            let profile = player.profile.and_then(|id| cx.ledger.roster().find(id));
            if let Some(profile) = profile.filter(|it| it.name != player.name && !self.is_over()) {
                self.game.activity.rename(stone, &profile.name);
                cx.store.save_current(&self.game);
            }
        }
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        if !self.is_over() && !self.table().was_helped() {
            self.game.activity.note_help();
            cx.store.save_current(&self.game);
        }
    }

    /// The clocks and the computer wait until the next [`Play::proceed`].
    pub fn suspend(&mut self, cx: &mut Context) {
        cx.opponent.cancel();
        (self.charged_at, self.is_thinking) = (None, false);
    }

    pub const fn set_link(&mut self, link: Link) {
        self.link = link;
    }

    /// Makes the game local after the friend has gone, and frees their seat.
    pub fn disconnect(&mut self) {
        self.link = Link::Local;
        if !self.is_over() {
            self.game.activity.note_copy();
        }
        self.game.activity.free_seats();
    }

    /// Takes over the state of the network game.
    pub fn mirror(&mut self, snapshot: &NetSnapshot, cx: &mut Context) {
        let events = snapshot.latest.as_ref().map_or(&[][..], |(_, events)| events);
        if events.contains(&Event::Undone) || snapshot.is_new_question() {
            self.earlier = None;
        }
        self.game = self.game.switched_to(snapshot.net_game.table.clone());
        self.game.note_play(&[]);
        self.save(cx);
        self.events.extend(events);
    }

    /// Catches up with the time that has passed, and with what other threads have found.
    pub fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        if let Some(charged_at) = self.charged_at.take() {
            self.charge(cx.now.saturating_duration_since(charged_at), cx);
        }
        if let Some(fallback) = cx.opponent.take_fallback() {
            cx.notices.problem(fallback.to_string());
        }
        if self.teacher.poll(cx) {
            self.note_help(cx);
        }
        self.take_reply(cx);
        self.take_proposal(cx)
    }

    /// Tells the player what has happened, and sets the clock and the computer going.
    pub fn proceed(&mut self, clocks_run: bool, cx: &mut Context) {
        self.game.activity.set_undo_limit(cx.settings().undo_limit.per_game());
        self.report_events(cx);
        self.teacher.follow(&self.game.activity, cx);
        match self.table().request().filter(|_| !self.teacher.holds_game()) {
            Some(request) => cx.opponent.ask(request),
            None => cx.opponent.cancel(),
        }
        self.is_thinking = cx.opponent.is_busy();
        self.dead_stones.follow(&self.game.activity, self.link, cx);
        let clocks_run = match self.link {
            Link::Local => clocks_run && !cx.opponent.is_preparing() && !self.teacher.holds_game(),
            Link::Connected(_) => true,
            Link::Lost => false,
        };
        self.charged_at = (clocks_run && self.table().on_the_clock().is_some()).then_some(cx.now);
    }

    /// No clock runs while the teacher shows a line.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.teacher.next_deadline().or_else(|| self.next_tick())
    }

    /// When the running clock's displayed time next changes.
    fn next_tick(&self) -> Option<Instant> {
        let clock = self.table().clock(self.table().stone_of(self.table().on_the_clock()?));
        Some(self.charged_at? + clock.until_next_face())
    }

    fn act_as(&mut self, seat: Seat, action: Action, cx: &mut Context) -> Option<Request> {
        let events = self.check(action).and_then(|()| Ok(self.apply_here(seat, action)?));
        let events = events.map_err(|reason| cx.refuse(reason)).ok()?;
        self.earlier = None;
        cx.note_board_change();
        cx.notices.move_on();
        self.record(events, cx);
        self.is_networked().then_some(Request::Send(action))
    }

    fn apply_here(&mut self, seat: Seat, action: Action) -> Result<Vec<Event>, Illegal> {
        if self.is_networked() {
            return Ok(Vec::new());
        }
        let table = &mut self.game.activity;
        let events = table.apply(seat, action)?;
        // Friends at one window agree aloud, and one click speaks for both.
        if action == Action::AcceptCount && table.setup().are_friends() {
            return table.apply(seat.other(), action);
        }
        Ok(events)
    }

    fn charge(&mut self, elapsed: Duration, cx: &mut Context) {
        // Only the host's own clock can end a network game, or pause it.
        let is_mirror = self.is_networked();
        let table = &mut self.game.activity;
        let Some(seat) = table.on_the_clock() else { return };
        let was_stopped = elapsed > MAX_TICK;
        let action = match was_stopped {
            true if is_mirror || table.setup().time == TimeControl::None => return,
            true => Action::Pause,
            false if is_mirror && table.would_run_out(elapsed) => return,
            false => Action::Wait(elapsed),
        };
        let events = table.apply(seat, action).unwrap_or_default();
        self.record(events, cx);
    }

    fn take_reply(&mut self, cx: &mut Context) {
        let Some(reply) = cx.opponent.take_reply() else { return };
        let (person, table) = (seats::person(self.table()), &mut self.game.activity);
        let Some(request) = table.request().filter(|it| it.generation == reply.generation) else {
            return;
        };
        let events = match reply.action.map(|action| table.answer(reply.generation, action)) {
            Ok(Ok(events)) => Some(events),
            Ok(Err(illegal)) => {
                cx.notices.problem(wording::illegal_reply(&illegal));
                None
            }
            Err(EngineError { cause, log }) => {
                let name = request.player.name;
                let text = tr!(
                    "{} cannot play: {}. The game is paused, and Resume tries again.",
                    name,
                    cause
                );
                cx.announce(&text);
                cx.notices.engine_error(text, log);
                None
            }
        };
        // Pause after a failure, since asking again would fail the same way for ever.
        let events =
            events.unwrap_or_else(|| table.apply(person, Action::Pause).unwrap_or_default());
        self.is_thinking = false;
        self.record(events, cx);
    }

    fn take_proposal(&mut self, cx: &mut Context) -> Option<Request> {
        let dead = self.dead_stones.take()?;
        if self.is_networked() {
            return Some(Request::Tell(NetAction::proposing(dead)));
        }
        let events = self.game.activity.propose(self.table().generation(), dead);
        self.record(events, cx);
        None
    }

    fn record(&mut self, events: Vec<Event>, cx: &mut Context) {
        if events.iter().any(|event| event.changes_game()) {
            if !self.game.is_own() {
                self.game.activity.note_copy();
            }
            self.game.note_play(&events);
            self.save(cx);
        }
        if events.iter().any(|event| matches!(event, Event::Ended(_))) {
            cx.opponent.rest();
        }
        self.events.extend(events);
    }

    fn save(&mut self, cx: &mut Context) {
        cx.note_board_change();
        cx.store.save_change(&mut self.game);
    }

    fn report_events(&mut self, cx: &mut Context) {
        let events = std::mem::take(&mut self.events);
        commentary::tell(&events, self.table(), cx);
        if events.iter().any(|event| event.changes_game()) {
            self.warn_of_danger(cx);
        }
    }

    fn warn_of_danger(&mut self, cx: &mut Context) {
        let allows_help = !self.is_networked() || self.table().was_helped();
        let is_barred =
            cx.settings().enforces_fair_play() && self.table().setup().is_between_people();
        if cx.settings().coach.warnings
            && allows_help
            && !is_barred
            && self.awaits_move()
            && let Some(danger) = Danger::of(self.shown())
        {
            self.note_help(cx);
            // The notice announces itself to a screen reader, after the move.
            cx.advise(danger.advice());
        }
    }
}
