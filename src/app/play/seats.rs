//! Which seat the person at the window acts for, and what they may do there.

use crate::app::refusal::Unavailable;
use crate::game::{Action, Illegal, Phase, Seat, Table};
use crate::net::{ActionError, NetSnapshot, Role};

/// In a network game the table only mirrors the peer's, to which every action is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Local,
    Connected(Role),
    Lost,
}

impl Link {
    pub const fn of(network: Option<&NetSnapshot>) -> Self {
        match network {
            None => Self::Local,
            Some(snapshot) if snapshot.is_linked => Self::Connected(snapshot.own),
            Some(_) => Self::Lost,
        }
    }

    pub(super) fn check(self, table: &Table, action: Action) -> Result<(), Unavailable> {
        if table.setup().is_watched() && !matches!(action, Action::Pause | Action::Resume) {
            return Err(Unavailable::Watching);
        }
        table.check_phase(action)?;
        let is_networked = self != Self::Local;
        match action {
            Action::Undo if is_networked && matches!(table.phase(), Phase::Over(_)) => {
                Err(Illegal::GameOver)
            }
            Action::Undo => table.check_undo(acting(table, action)),
            Action::Redo if is_networked || !table.can_redo() => Err(Illegal::NothingToRedo),
            Action::OfferDraw if table.draw_offer().is_some() => Err(Illegal::AlreadyOffered),
            Action::StartCount if table.position().go_scoring().is_none() => Err(Illegal::NoCount),
            Action::Pass | Action::StartCount => table.check_pass(),
            _ => table.check_judged(action),
        }?;
        match action {
            Action::Pass | Action::StartCount => self.check_turn(table),
            _ => Ok(()),
        }
    }

    pub(super) fn check_turn(self, table: &Table) -> Result<(), Unavailable> {
        match self {
            Self::Lost => Err(ActionError::Disconnected.into()),
            _ if table.setup().players[table.stone_of(table.to_move())].is_here() => Ok(()),
            _ => Err(Illegal::NotYourTurn.into()),
        }
    }
}

/// The seat of the person at the window. Between friends, it is the one to move.
pub fn person(table: &Table) -> Seat {
    table.setup().opponent().map_or_else(|| table.to_move(), |it| table.seat_of(it.other()))
}

/// The seat that takes an action. Friends share the window, so for them it depends on the action.
pub fn acting(table: &Table, action: Action) -> Seat {
    match action {
        _ if table.setup().opponent().is_some() => person(table),
        Action::Undo => table.last_to_act().unwrap_or(Seat::First),
        Action::AcceptDraw | Action::DeclineDraw => {
            table.draw_offer().map_or(Seat::First, Seat::other)
        }
        _ => person(table),
    }
}
