//! The referee: who may do what now, and what follows from it.

mod history;
mod opening;
mod saving;
mod scoring;

use std::time::Duration;

pub use self::scoring::Scoring;
use super::{
    Action, Clock, Event, GameSetup, Illegal, Level, Move, NodeId, Outcome, Played, Player,
    PlayerKind, Position, Reason, Record, Seat, property,
};
use crate::board::{ByStone, Stone};
use crate::gomoku::opening::{Opening, Step};

/// A game in progress. It has no thread, timer or file of its own.
#[derive(Clone, Debug)]
pub struct Table {
    setup: GameSetup,
    record: Record,
    /// The end of the line actually played. Below it lie the moves that Redo brings back.
    tip: NodeId,
    position: Position,
    opening: Opening,
    clocks: ByStone<Clock>,
    /// An ending that the board does not show, such as a resignation.
    declared: Option<Outcome>,
    /// A declared ending that was undone, and where it stood.
    retracted: Option<(NodeId, Outcome)>,
    scoring: Option<Scoring>,
    /// The last node at which the computer rejected the dead-stone marks.
    disputed_at: Option<NodeId>,
    draw_offer: Option<Seat>,
    paused: bool,
    undos: u32,
    undo_limit: Option<u32>,
    generation: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Play,
    Paused,
    Scoring,
    Over(Outcome),
}

/// A question to the computer, complete enough to be answered on another thread.
#[derive(Clone, Debug)]
pub struct Request {
    pub generation: u64,
    pub position: Position,
    /// The opening, while it lasts. The answer is then its next step.
    pub opening: Option<Opening>,
    pub stone: Stone,
    pub player: Player,
    pub clock: Clock,
    /// Whether a draw is offered. The answer is then to the offer, and not a move.
    pub draw_offered: bool,
    /// Whether the marks of a count were disputed, so that dead stones have to be captured.
    pub must_capture: bool,
}

impl Request {
    /// Whether a plain move is wanted. External engines get no draws, openings or handicaps.
    pub fn is_for_a_move(&self) -> bool {
        !self.draw_offered && self.opening.is_none() && self.position.handicap_left() == 0
    }

    pub fn share_of_clock(&self) -> Duration {
        self.clock.share_for_move(self.position.rules().kind().moves_ahead(self.position.grid()))
    }
}

impl Default for Table {
    fn default() -> Self {
        Self::new(GameSetup::default())
    }
}

impl Table {
    pub fn new(setup: GameSetup) -> Self {
        let record = setup.to_record();
        let mut table = Self::before_replay(setup, record, Record::ROOT);
        table.go_to(Record::ROOT);
        table
    }

    /// A table whose board is empty until the position at `tip` is replayed.
    fn before_replay(setup: GameSetup, record: Record, tip: NodeId) -> Self {
        Self {
            position: Position::new(setup.size, setup.rules),
            opening: Opening::new(setup.rules.opening()),
            clocks: ByStone::from_fn(|_| Clock::new(setup.time)),
            setup,
            record,
            tip,
            declared: None,
            retracted: None,
            scoring: None,
            disputed_at: None,
            draw_offer: None,
            paused: false,
            undos: 0,
            undo_limit: None,
            generation: 0,
        }
    }

    pub const fn setup(&self) -> &GameSetup {
        &self.setup
    }

    /// The setup as it was before any colour swap.
    pub fn first_setup(&self) -> GameSetup {
        let mut setup = self.setup.clone();
        if self.is_swapped() {
            setup.exchange_players();
        }
        setup
    }

    /// Makes each remote player a local one, once the remote player has left.
    pub fn free_seats(&mut self) {
        for stone in Stone::BOTH {
            if self.setup.players[stone].kind == PlayerKind::Remote {
                self.setup.players[stone].kind = PlayerKind::Person;
            }
        }
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    pub fn clock(&self, stone: Stone) -> Clock {
        self.clocks[stone]
    }

    pub const fn draw_offer(&self) -> Option<Seat> {
        self.draw_offer
    }

    /// A counter that changes with everything but the passing of time.
    pub const fn generation(&self) -> u64 {
        self.generation
    }

    pub fn phase(&self) -> Phase {
        match self.declared.or_else(|| self.position.outcome()) {
            Some(outcome) => Phase::Over(outcome),
            None if self.scoring.is_some() => Phase::Scoring,
            None if self.paused => Phase::Paused,
            None => Phase::Play,
        }
    }

    pub fn stone_of(&self, seat: Seat) -> Stone {
        if self.seat_of(Stone::Black) == seat { Stone::Black } else { Stone::White }
    }

    pub fn seat_of(&self, stone: Stone) -> Seat {
        Seat::holding(stone, &self.opening)
    }

    /// The seat to act. In an opening it may have to place the other colour, or to choose.
    pub fn to_move(&self) -> Seat {
        self.seat_of(self.opening.task().map_or(self.position.turn(), |(holder, _)| holder))
    }

    /// The seat whose clock should be running. Nobody's runs before the first stone, or during
    /// the handicap.
    pub fn on_the_clock(&self) -> Option<Seat> {
        let has_begun = !self.position.moves().is_empty() && self.position.handicap_left() == 0;
        (has_begun && self.phase() == Phase::Play).then(|| self.to_move())
    }

    /// Whether the running clock would run out after `elapsed`.
    pub fn would_run_out(&self, elapsed: Duration) -> bool {
        self.on_the_clock().is_some_and(|seat| {
            let mut clock = self.clocks[self.stone_of(seat)];
            clock.run(elapsed);
            clock.has_run_out()
        })
    }

    /// Whether the side to move may pass. The Gomocup protocol cannot express a pass.
    pub fn check_pass(&self) -> Result<(), Illegal> {
        self.position.check(Move::Pass)?;
        let faces_program =
            self.setup.players[self.position.turn().other()].kind == PlayerKind::Program;
        match self.opening() {
            Some(_) => Err(Illegal::OpeningFirst),
            None if faces_program && self.setup.rules.is_renju() => Err(Illegal::PassUntold),
            None => Ok(()),
        }
    }

    pub fn set_undo_limit(&mut self, limit: Option<u32>) {
        self.undo_limit = limit;
    }

    /// Changes the built-in opponent's level from here on. The record notes a change during play.
    pub fn set_level(&mut self, level: Level) {
        let Some(stone) = self.setup.builtin().filter(|_| self.setup.level() != Some(level)) else {
            return;
        };
        self.setup.players[stone].kind = PlayerKind::Builtin(level);
        self.record.set(Record::ROOT, property::of(stone).level, &level.to_string());
        if self.has_begun() {
            self.record.set(Record::ROOT, property::LEVEL_CHANGED, "");
        }
        self.generation += 1;
    }

    pub fn rename(&mut self, stone: Stone, name: &str) {
        self.setup.players[stone].name = property::one_line(name);
        self.setup.write_players(&mut self.record);
    }

    /// What a computer should be thinking about, if anything.
    pub fn request(&self) -> Option<Request> {
        let stone = self.stone_of(self.awaited());
        let player = &self.setup.players[stone];
        (player.is_computer() && self.phase() == Phase::Play).then(|| Request {
            generation: self.generation,
            position: self.position.clone(),
            opening: self.opening().cloned(),
            stone,
            player: player.clone(),
            clock: self.clocks[stone],
            draw_offered: self.draw_offer.is_some(),
            must_capture: self.must_capture(),
        })
    }

    /// Applies the answer to a request, unless the game has changed since it was made.
    pub fn answer(&mut self, generation: u64, action: Action) -> Result<Vec<Event>, Illegal> {
        if generation == self.generation {
            self.apply(self.awaited(), action)
        } else {
            Ok(Vec::new())
        }
    }

    /// Whether the game's current phase allows this action.
    pub fn check_phase(&self, action: Action) -> Result<(), Illegal> {
        let is_of_count = matches!(
            action,
            Action::Toggle(..) | Action::ResetMarks | Action::AcceptCount | Action::ResumePlay
        );
        match (action, self.phase()) {
            (Action::Undo | Action::Redo, _) => Ok(()),
            (_, Phase::Over(_)) => Err(Illegal::GameOver),
            (Action::Resign, _) => Ok(()),
            (_, Phase::Scoring) => is_of_count.then_some(()).ok_or(Illegal::Counting),
            _ if is_of_count => Err(Illegal::NoCount),
            (Action::Pause | Action::Resume, _) | (_, Phase::Play) => Ok(()),
            (_, Phase::Paused) => Err(Illegal::Paused),
        }
    }

    /// Takes a seat's action. A refused one leaves the game as it was.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<Vec<Event>, Illegal> {
        self.check_phase(action)?;
        let before = self.phase();
        let mut events = Vec::new();
        match action {
            Action::Undo => events.push(self.undo(seat)?),
            Action::Redo => events.push(self.redo()?),
            Action::Resign => {
                self.declare(Outcome::win(self.stone_of(seat.other()), Reason::Resignation))
            }
            Action::Toggle(point, reach) => events.push(self.toggle(point, reach)?),
            Action::ResetMarks => events.push(self.reset_marks()),
            Action::AcceptCount => events.push(self.accept_count(seat)),
            Action::ResumePlay => {
                self.leave_scoring();
                self.retracted = None;
                events.push(Event::Resumed);
            }
            Action::Pause => events.extend(self.set_paused(true)),
            Action::Resume => events.extend(self.set_paused(false)),
            Action::Place(point) => events = self.take_step(seat, self.opening.step_at(point))?,
            Action::Choose(choice) => events = self.take_step(seat, Step::Choose(choice))?,
            Action::Pass => {
                self.check_pass()?;
                events = self.play(seat, Move::Pass)?;
            }
            Action::StartCount => {
                self.start_scoring()?;
                self.retracted = None;
            }
            Action::OfferDraw => events.push(self.offer_draw(seat)?),
            Action::AcceptDraw => {
                self.close_offer(seat)?;
                self.declare(Outcome::draw(Reason::Agreement));
            }
            Action::DeclineDraw => {
                self.close_offer(seat)?;
                events.push(Event::DrawDeclined);
            }
            Action::Wait(elapsed) => events.extend(self.wait(seat, elapsed)?),
        }
        if self.phase() != before {
            events.extend(self.enter_phase());
        }
        if events.iter().any(|event| event.changes_game()) {
            self.generation += 1;
        }
        Ok(events)
    }

    /// The seat that has to move, or to answer an offer.
    fn awaited(&self) -> Seat {
        self.draw_offer.map_or_else(|| self.to_move(), Seat::other)
    }

    fn play(&mut self, seat: Seat, at: Move) -> Result<Vec<Event>, Illegal> {
        if seat != self.to_move() {
            return Err(Illegal::NotYourTurn);
        }
        self.position.check(at)?;
        let played = Played { stone: self.position.turn(), at };
        let prisoners =
            |position: &Position| position.go_scoring().map_or(0, |it| it.prisoners(played.stone));
        let held = prisoners(&self.position);
        if self.on_the_clock().is_some() && self.opening().is_none() {
            self.clocks[played.stone].finish_move();
        }
        self.position.force(played);
        self.extend_line(played);
        self.draw_offer = None;
        self.retracted = None;
        if self.has_passed_out() {
            self.start_scoring()?;
        }
        let captured = prisoners(&self.position) - held;
        Ok([Event::Moved(played)]
            .into_iter()
            .chain((captured > 0).then_some(Event::Captured(captured)))
            .collect())
    }

    fn offer_draw(&mut self, seat: Seat) -> Result<Event, Illegal> {
        if self.draw_offer.is_some() {
            return Err(Illegal::AlreadyOffered);
        }
        self.draw_offer = Some(seat);
        Ok(Event::DrawOffered)
    }

    fn close_offer(&mut self, seat: Seat) -> Result<(), Illegal> {
        self.draw_offer.take_if(|offerer| *offerer != seat).map(drop).ok_or(Illegal::NoOffer)
    }

    fn set_paused(&mut self, paused: bool) -> Option<Event> {
        let changed = std::mem::replace(&mut self.paused, paused) != paused;
        changed.then_some(if paused { Event::Paused } else { Event::Resumed })
    }

    fn wait(&mut self, seat: Seat, elapsed: Duration) -> Result<Option<Event>, Illegal> {
        const COUNTDOWN_FROM: u64 = 5;
        if self.on_the_clock() != Some(seat) {
            return Err(Illegal::NotYourTurn);
        }
        let stone = self.stone_of(seat);
        let before = self.clocks[stone];
        self.clocks[stone].run(elapsed);
        let clock = self.clocks[stone];
        Ok(if clock.has_run_out() {
            self.declare(Outcome::win(stone.other(), Reason::Time));
            None
        } else if clock.overtime() != before.overtime() {
            Some(Event::Overtime)
        } else if !clock.is_low() {
            None
        } else if !before.is_low() {
            Some(Event::LowOnTime)
        } else {
            (clock.face() != before.face() && clock.face() <= COUNTDOWN_FROM)
                .then(|| Event::Countdown(clock.face()))
        })
    }

    fn declare(&mut self, outcome: Outcome) {
        self.declared = Some(outcome);
        self.draw_offer = None;
        self.paused = false;
    }

    /// Keeps the record's result true, and reports an ending or a count alike whatever led to it.
    fn enter_phase(&mut self) -> Option<Event> {
        self.record.remove(Record::ROOT, "RE");
        match self.phase() {
            Phase::Over(outcome) => {
                self.record.set(Record::ROOT, "RE", &outcome.to_string());
                Some(Event::Ended(outcome))
            }
            Phase::Scoring => Some(Event::CountStarted),
            Phase::Play | Phase::Paused => None,
        }
    }
}
