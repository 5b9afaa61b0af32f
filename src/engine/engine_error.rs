use std::io;
use std::path::PathBuf;

use tr::tr;

use super::go::network::NetworkError;
use crate::game::Illegal;
use crate::language::io_cause;

/// Why an external engine gave no move. Its process has been stopped.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct EngineError {
    pub cause: Cause,
    /// The last lines sent to and received from the engine.
    pub log: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{}", tr!("it is not among the engines in Settings"))]
    Unknown,
    #[error("{}", tr!("it could not be started: {}", io_cause(.0)))]
    Start(io::Error),
    #[error("{}", tr!("it ended unexpectedly ({})", .0))]
    Ended(String),
    #[error("{}", tr!("it gave no answer within {} seconds", .0))]
    Silent(u64),
    #[error("{}", tr!("it wrote far too much"))]
    Flood,
    #[error("{}", tr!("it answered “{}”", .0))]
    Refused(String),
    #[error("{}", tr!("it offers no analysis"))]
    NoAnalysis,
    #[error("{}", tr!("it played an illegal move: {} ({})", .0, .1))]
    Illegal(String, Illegal),
    #[error("{}", tr!("it is the platform game Pachi, and not the Go engine"))]
    PlatformGame,
}

/// The player's own Go network could not be loaded, so the built-in one stands in for it.
#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("The network {} cannot be used: {}. The built-in one is used instead.", .path.display(), .error))]
pub struct Fallback {
    pub path: PathBuf,
    pub error: NetworkError,
}

impl From<Cause> for EngineError {
    fn from(cause: Cause) -> Self {
        Self { cause, log: String::new() }
    }
}
