//! What reaches the thread of a host or a guest.

use std::sync::{Arc, mpsc};

use super::channel::Channel;
use super::handshake::Pass;
use super::wire::{Message, NetAction};
use super::{Ending, NetEvent};

pub type Inbox = mpsc::SyncSender<Input>;

/// Tells a link from the ones before it.
pub type Mark = Arc<()>;

pub enum Input {
    /// From the player, who had seen so many entries.
    Act(usize, NetAction),
    Accept,
    Leave,
    Quit,
    Arrived(Box<Channel>, Pass),
    /// Of a handshake that has come to nothing. It only passes through.
    NetEvent(NetEvent),
    Heard(Mark, Result<Message, Ending>),
}
