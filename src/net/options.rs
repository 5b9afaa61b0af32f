//! How one side of a network game is configured.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    /// One address only, with no discovery.
    Only(IpAddr),
}

#[derive(Clone, Debug)]
pub struct Options {
    pub scope: Scope,
    /// The journal's path. Without one, the game cannot resume after a restart.
    pub journal: Option<PathBuf>,
    /// The silence after which a link is taken as lost.
    pub patience: Duration,
}

impl Options {
    pub const fn new(scope: Scope, journal: Option<PathBuf>) -> Self {
        Self { scope, journal, patience: Duration::from_secs(4) }
    }
}
