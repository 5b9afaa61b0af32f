use tr::tr;

use crate::game::Illegal;

/// Why a network game refuses an action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActionError {
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("{}", tr!("Nothing has been asked for"))]
    NoRequest,
    #[error("{}", tr!("A request is still waiting for its answer"))]
    RequestOpen,
    #[error("{}", tr!("The game is not over"))]
    NotOver,
    #[error("{}", tr!("The game waits until the connection is back"))]
    Disconnected,
}
