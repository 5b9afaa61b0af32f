//! A table with two remote players, as plain data. Equal entries lead to equal records.

use std::time::Duration;

use super::wire::{Deed, Entry, Favour, Offer, Role};
use super::{ActionError, plain_name};
use crate::game::{Action, Event, Illegal, Mind, Phase, Reach, Seat, Table, Terms, property};
use crate::gomoku::opening::Breach;

#[derive(Clone, Debug)]
pub struct Duel {
    pub table: Table,
    /// What one side has asked for, and the other has yet to answer.
    pub request: Option<(Role, Favour)>,
    id: String,
    date: String,
    /// From 1. A rematch begins the next.
    round: u32,
    host: Seat,
}

impl Duel {
    /// As `own` sees it. `None` if the offer makes no sense.
    pub fn new(offer: &Offer, guest_name: &str, own: Role) -> Option<Self> {
        let (mut terms, date) = offer.read()?;
        terms.players[offer.stone_of(Role::Guest)].name = plain_name(guest_name);
        terms.players[offer.stone_of(own).other()].mind = Mind::Remote;
        let host = if offer.black == Role::Host { Seat::First } else { Seat::Second };
        let table = dated(terms, &date);
        Some(Self { table, request: None, id: offer.id.clone(), date, round: 1, host })
    }

    /// Of the game on the table.
    pub fn id(&self) -> String {
        match self.round {
            1 => self.id.clone(),
            round => format!("{}-{round}", self.id),
        }
    }

    pub const fn seat(&self, role: Role) -> Seat {
        match role {
            Role::Host => self.host,
            Role::Guest => self.host.other(),
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.table.phase(), Phase::Over(_))
    }

    /// What an entry leads to, if it is allowed.
    pub fn after(&self, entry: &Entry) -> Result<(Self, Vec<Event>), ActionError> {
        let (mut next, mut events) = (self.clone(), Vec::new());
        if let Some(seat) = next.table.on_the_clock() {
            let spent = Duration::from_millis(entry.spent_ms.into());
            events = next.table.apply(seat, Action::Wait(spent))?;
            // The window's own ticking tells of low time.
            events.retain(|event| event.changes_game());
        }
        events.extend(next.perform(entry.by, &entry.deed)?);
        // A request is about the game as it stood, but for the marks of a count.
        if events.iter().any(|event| !matches!(event, Event::Proposed | Event::Marked { .. })) {
            next.request = None;
        }
        Ok((next, events))
    }

    fn perform(&mut self, by: Role, deed: &Deed) -> Result<Vec<Event>, ActionError> {
        let size = self.table.terms().size;
        let point = |text: &String| property::parse_point(text, size).ok_or(Illegal::OffBoard);
        let action = match deed {
            Deed::Wait | Deed::Propose(_) if by != Role::Host => {
                return Err(Illegal::NotYourTurn.into());
            }
            Deed::Wait => return Ok(Vec::new()),
            Deed::Propose(_) if !self.table.wants_proposal() => return Err(Illegal::NoCount.into()),
            Deed::Propose(dead) => {
                let dead = dead.iter().map(point).collect::<Result<_, _>>()?;
                return Ok(self.table.propose(self.table.generation(), dead));
            }
            Deed::Ask(favour) => return self.ask(by, *favour).map(|()| Vec::new()),
            Deed::Grant => return self.grant(by),
            Deed::Decline => {
                return self.request.take().map(|_| Vec::new()).ok_or(ActionError::NoRequest);
            }
            Deed::Place(at) => Action::Place(point(at)?),
            Deed::Choose(text) => Action::Choose(
                property::parse_choice(text).ok_or(Illegal::Opening(Breach::NoSuchChoice))?,
            ),
            Deed::Pass => Action::Pass,
            Deed::Resign => Action::Resign,
            Deed::OfferDraw => Action::OfferDraw,
            Deed::AcceptDraw => Action::AcceptDraw,
            Deed::DeclineDraw => Action::DeclineDraw,
            Deed::StartCount if self.table.to_move() != self.seat(by) => {
                return Err(Illegal::NotYourTurn.into());
            }
            Deed::StartCount => Action::StartCount,
            Deed::ToggleGroup(at) => Action::Toggle(point(at)?, Reach::Group),
            Deed::ToggleChain(at) => Action::Toggle(point(at)?, Reach::Chain),
            Deed::AcceptCount => Action::AcceptCount,
            Deed::ResumePlay => Action::ResumePlay,
            Deed::Pause => Action::Pause,
            Deed::Resume => Action::Resume,
        };
        self.table.check_judged(action)?;
        Ok(self.table.apply(self.seat(by), action)?)
    }

    fn ask(&mut self, by: Role, favour: Favour) -> Result<(), ActionError> {
        match favour {
            _ if self.request.is_some() => return Err(ActionError::RequestOpen),
            Favour::Rematch if !self.is_over() => return Err(ActionError::NotOver),
            Favour::Undo | Favour::Help if self.is_over() => return Err(Illegal::GameOver.into()),
            Favour::Undo if !self.table.can_undo(self.seat(by)) => {
                return Err(Illegal::NothingToUndo.into());
            }
            _ => self.request = Some((by, favour)),
        }
        Ok(())
    }

    fn grant(&mut self, by: Role) -> Result<Vec<Event>, ActionError> {
        let request = self.request.take_if(|(asker, _)| *asker != by);
        match request.ok_or(ActionError::NoRequest)? {
            (asker, Favour::Undo) => {
                return Ok(self.table.apply(self.seat(asker), Action::Undo)?);
            }
            (_, Favour::Help) => self.table.note_help(),
            (_, Favour::Rematch) => {
                let mut terms = self.table.first_terms();
                terms.exchange_players();
                self.table = dated(terms, &self.date);
                (self.round, self.host) = (self.round + 1, self.host.other());
            }
        }
        Ok(Vec::new())
    }
}

fn dated(terms: Terms, date: &str) -> Table {
    let mut table = Table::new(terms);
    table.set_date(date);
    table
}
