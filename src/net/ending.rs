use std::io;

use tr::tr;

use super::ActionError;
use super::wire::{Reason, VERSION};
use crate::language::io_cause;

/// Why there is no connection, and will be none.
#[derive(Debug, thiserror::Error)]
pub enum Ending {
    #[error("{}", tr!("Cannot host a game: {}", io_cause(.0)))]
    CannotListen(io::Error),
    #[error("{}", tr!("That name or address is not known here"))]
    UnknownHost,
    #[error("{}", tr!("No game answers at that address"))]
    Unreachable,
    #[error("{}", tr!("The other Tengen speaks version {} of the protocol, and this one {}. Update the older one.", .0, VERSION))]
    Version(u16),
    #[error("{}", tr!("That code is wrong"))]
    WrongCode,
    #[error("{}", tr!("That game already has a guest"))]
    Busy,
    #[error("{}", tr!("The connection was lost"))]
    Lost,
    #[error("{}", tr!("The other side broke the rules: {}", .0))]
    Illegal(ActionError),
    #[error("{}", tr!("The other side sent a message that was refused: {}", fault(*.0)))]
    Refused(Reason),
    #[error("{}", match .0 {
        Reason::Left => tr!("Your friend has left"),
        reason => tr!("The other side refused a message: {}", fault(*reason)),
    })]
    Told(Reason),
}

impl Ending {
    /// The reason to send to the other side, if this side is the one that refuses.
    pub(super) const fn farewell(&self) -> Option<Reason> {
        match self {
            Self::Illegal(_) => Some(Reason::Illegal),
            Self::Refused(reason) => Some(*reason),
            _ => None,
        }
    }
}

impl From<io::Error> for Ending {
    fn from(_: io::Error) -> Self {
        Self::Lost
    }
}

impl From<ActionError> for Ending {
    fn from(error: ActionError) -> Self {
        Self::Illegal(error)
    }
}

fn fault(reason: Reason) -> String {
    match reason {
        Reason::Illegal => tr!("it broke the rules"),
        Reason::Malformed => tr!("it could not be read"),
        Reason::Left | Reason::OutOfOrder => tr!("it came out of order"),
        Reason::TooMany => tr!("there were too many"),
    }
}
