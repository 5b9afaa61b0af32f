use tr::tr;

use crate::game::{Illegal, Record, Unplayable};

/// Why a study refuses an edit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("{}", tr!("A game stays as it was played"))]
    WasPlayed,
    #[error("{}", tr!("This is the main line already"))]
    AlreadyMainLine,
    #[error("{}", tr!("Go to the first move that you want to delete"))]
    NothingToDelete,
    #[error("{}", tr!("That record is of another game, board size or starting position"))]
    OtherStart,
    #[error("{}", tr!("The record has reached the limit of {} nodes", Record::MAX_NODES))]
    RecordFull,
    #[error("{}", tr!("The record cannot be shown that way: {}", .0))]
    Unplayable(Unplayable),
}
