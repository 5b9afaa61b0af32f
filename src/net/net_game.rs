//! A table with two remote players, as plain data. Equal entries lead to equal records.

use std::time::Duration;

use super::wire::{Entry, NetAction, NetRequest, Offer, Role};
use super::{ActionError, plain_name};
use crate::game::{
    Action, Event, GameSetup, Illegal, Phase, PlayerKind, Reach, Seat, Table, property,
};
use crate::gomoku::opening::Breach;

#[derive(Clone, Debug)]
pub struct NetGame {
    pub table: Table,
    /// What one side has asked for, and the other has yet to answer.
    pub request: Option<(Role, NetRequest)>,
    id: String,
    date: String,
    /// The game's number, from 1. Each rematch adds one.
    round: u32,
    host: Seat,
}

impl NetGame {
    /// The game as `own` sees it. `None` if the offer is invalid.
    pub fn new(offer: &Offer, guest_name: &str, own: Role) -> Option<Self> {
        let (mut setup, date) = offer.read()?;
        setup.players[offer.stone_of(Role::Guest)].name = plain_name(guest_name);
        setup.players[offer.stone_of(own).other()].kind = PlayerKind::Remote;
        let host = if offer.black == Role::Host { Seat::First } else { Seat::Second };
        let table = dated(setup, &date);
        Some(Self { table, request: None, id: offer.id.clone(), date, round: 1, host })
    }

    /// The current game's id. A rematch appends its round.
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
            // Drop low-time events, which the app's own clock reports.
            events.retain(|event| event.changes_game());
        }
        events.extend(next.perform(entry.by, &entry.net_action)?);
        // Any event cancels an open request, except a change to the dead-stone marks.
        if events.iter().any(|event| !matches!(event, Event::Proposed | Event::Marked { .. })) {
            next.request = None;
        }
        Ok((next, events))
    }

    fn perform(&mut self, by: Role, net_action: &NetAction) -> Result<Vec<Event>, ActionError> {
        let size = self.table.setup().size;
        let point = |text: &String| property::parse_point(text, size).ok_or(Illegal::OffBoard);
        let action = match net_action {
            NetAction::Wait | NetAction::Propose(_) if by != Role::Host => {
                return Err(Illegal::NotYourTurn.into());
            }
            NetAction::Wait => return Ok(Vec::new()),
            NetAction::Propose(_) if !self.table.wants_proposal() => {
                return Err(Illegal::NoCount.into());
            }
            NetAction::Propose(dead) => {
                let dead = dead.iter().map(point).collect::<Result<_, _>>()?;
                return Ok(self.table.propose(self.table.generation(), dead));
            }
            NetAction::Ask(net_request) => return self.ask(by, *net_request).map(|()| Vec::new()),
            NetAction::Grant => return self.grant(by),
            NetAction::Decline => {
                return self.request.take().map(|_| Vec::new()).ok_or(ActionError::NoRequest);
            }
            NetAction::Place(at) => Action::Place(point(at)?),
            NetAction::Choose(text) => Action::Choose(
                property::parse_choice(text).ok_or(Illegal::Opening(Breach::NoSuchChoice))?,
            ),
            NetAction::Pass => Action::Pass,
            NetAction::Resign => Action::Resign,
            NetAction::OfferDraw => Action::OfferDraw,
            NetAction::AcceptDraw => Action::AcceptDraw,
            NetAction::DeclineDraw => Action::DeclineDraw,
            NetAction::StartCount if self.table.to_move() != self.seat(by) => {
                return Err(Illegal::NotYourTurn.into());
            }
            NetAction::StartCount => Action::StartCount,
            NetAction::ToggleGroup(at) => Action::Toggle(point(at)?, Reach::Group),
            NetAction::ToggleChain(at) => Action::Toggle(point(at)?, Reach::Chain),
            NetAction::AcceptCount => Action::AcceptCount,
            NetAction::ResumePlay => Action::ResumePlay,
            NetAction::Pause => Action::Pause,
            NetAction::Resume => Action::Resume,
        };
        self.table.check_judged(action)?;
        Ok(self.table.apply(self.seat(by), action)?)
    }

    fn ask(&mut self, by: Role, net_request: NetRequest) -> Result<(), ActionError> {
        match net_request {
            _ if self.request.is_some() => return Err(ActionError::RequestOpen),
            NetRequest::Rematch if !self.is_over() => return Err(ActionError::NotOver),
            NetRequest::Undo | NetRequest::Help if self.is_over() => {
                return Err(Illegal::GameOver.into());
            }
            NetRequest::Undo if !self.table.can_undo(self.seat(by)) => {
                return Err(Illegal::NothingToUndo.into());
            }
            _ => self.request = Some((by, net_request)),
        }
        Ok(())
    }

    fn grant(&mut self, by: Role) -> Result<Vec<Event>, ActionError> {
        let request = self.request.take_if(|(asker, _)| *asker != by);
        match request.ok_or(ActionError::NoRequest)? {
            (asker, NetRequest::Undo) => {
                return Ok(self.table.apply(self.seat(asker), Action::Undo)?);
            }
            (_, NetRequest::Help) => self.table.note_help(),
            (_, NetRequest::Rematch) => {
                let mut setup = self.table.first_setup();
                setup.exchange_players();
                self.table = dated(setup, &self.date);
                (self.round, self.host) = (self.round + 1, self.host.other());
            }
        }
        Ok(Vec::new())
    }
}

fn dated(setup: GameSetup, date: &str) -> Table {
    let mut table = Table::new(setup);
    table.set_date(date);
    table
}
