//! A game with a friend over the local network. `docs/reference/network-protocol.md` describes the
//! protocol.
//!
//! The game is a list of entries that only the host adds to. Each side has a thread that referees
//! them, keeps them on disk, and sends the window the table that they lead to.

pub mod channel;
mod code;
mod dialler;
mod discovery;
mod ending;
mod error;
mod event;
mod guest;
pub mod handshake;
mod host;
mod inbox;
mod journal;
mod link;
mod listener;
mod log;
mod net_game;
mod options;
mod peer;
mod side;
pub mod wire;

pub use code::Code;
pub use dialler::Destination;
pub use discovery::{Discovery, Nearby};
pub use ending::Ending;
pub use error::ActionError;
pub use event::NetEvent;
pub use log::NetSnapshot;
pub use net_game::NetGame;
pub use options::{Options, Scope};
pub use peer::Peer;
pub use wire::{NetAction, NetRequest, Offer, Role};

use crate::game::property;

/// The longest name taken from the other side, in characters.
const MAX_NAME_LENGTH: usize = 40;

/// A name from the other side, as one short line that cannot reorder the text around it.
fn plain_name(text: &str) -> String {
    let is_direction_mark = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let kept = text.chars().filter(|&c| !is_direction_mark(c)).take(MAX_NAME_LENGTH);
    property::one_line(&kept.collect::<String>())
}
