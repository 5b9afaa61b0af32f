//! Why something is not done, and how the player is told.

use tr::tr;

use super::notices::{Hint, Remedy};
use crate::coach::Advice;
use crate::game::{EditError, Illegal};
use crate::net::ActionError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unavailable {
    /// The command has nothing to act on. No message is shown.
    #[error("")]
    NotApplicable,
    #[error("")]
    DialogOpen,
    #[error("{}", tr!("Leave the puzzle first"))]
    InPuzzle,
    #[error("{}", tr!("That has to wait until the network game is over"))]
    InNetworkGame,
    #[error("{}", tr!("Fair play is on, so that has to wait until the game is over"))]
    FairPlay,
    #[error("{}", tr!("There is no move to give a hint for"))]
    NoMoveToHint,
    #[error("{}", tr!("No game is being played"))]
    NotInPlay,
    #[error("{}", tr!("Two engines are playing this game"))]
    Watching,
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Network(#[from] ActionError),
}

impl Unavailable {
    /// The refusal as a hint, with the stones that explain it. `None` if it has no message.
    pub(super) fn to_hint(&self) -> Option<Hint> {
        let text = self.to_string();
        Some(match self {
            Self::NotApplicable | Self::DialogOpen => return None,
            Self::Illegal(illegal)
            | Self::Edit(EditError::Illegal(illegal))
            | Self::Network(ActionError::Illegal(illegal)) => {
                let (stones, rows) = (illegal.stones().into(), illegal.lines().into());
                Advice { text, stones, rows, ..Advice::default() }.into()
            }
            Self::Edit(EditError::WasPlayed) => Hint::offering(text, Remedy::EditCopy),
            _ => text.into(),
        })
    }

    /// Whether the refusal also plays a sound, as for a refused move or edit.
    pub(super) const fn is_audible(&self) -> bool {
        !matches!(self, Self::InPuzzle | Self::InNetworkGame | Self::FairPlay | Self::NoMoveToHint)
    }
}
