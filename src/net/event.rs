//! What the thread of a host or a guest reports to the app.

use std::io;
use std::net::SocketAddr;

use super::{ActionError, Code, Ending, NetGame, NetSnapshot};

#[derive(Debug)]
pub enum NetEvent {
    Hosting(Code, Vec<SocketAddr>),
    /// Someone tried a wrong code. After the last try, this is the new one.
    Guessed(Option<Code>),
    /// A guest is reading the game setup.
    Considering,
    /// The offered game, for the guest to accept or leave.
    GameSetup(Box<NetGame>),
    Game(Box<NetSnapshot>),
    Refused(ActionError),
    Unsaved(io::Error),
    /// A connection attempt has failed. A guest who has no game yet does not retry.
    Failed(Ending),
    /// The connection has ended for good. No event follows.
    Ended(Ending),
}
