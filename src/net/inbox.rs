//! What reaches the thread of a host or a guest.

use std::sync::{Arc, mpsc};

use super::channel::Channel;
use super::handshake::Pass;
use super::wire::{Message, NetAction};
use super::{Ending, NetEvent};

pub type Inbox = mpsc::SyncSender<Input>;

/// Identifies a link, so that messages from earlier links are ignored.
pub type Mark = Arc<()>;

pub enum Input {
    /// The player's action, and the number of entries that they had seen.
    Act(usize, NetAction),
    Accept,
    Leave,
    Quit,
    Arrived(Box<Channel>, Pass),
    /// An event from a failed handshake, to be passed on to the app.
    NetEvent(NetEvent),
    Heard(Mark, Result<Message, Ending>),
}
