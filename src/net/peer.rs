//! One side of a network game, as the window holds it.

use std::io;
use std::path::Path;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use super::guest::Guest;
use super::host::Host;
use super::inbox::{Inbox, Input};
use super::log::GameLog;
use super::side::Connection;
use super::{Code, Destination, NetAction, NetEvent, NetSnapshot, Offer, Options, Role};

/// How many inputs may queue. Beyond that, a flood is held back in the socket.
const INBOX_SIZE: usize = 256;

/// A handle to one side's thread. A game dropped midway can continue with [`Peer::resume`].
pub struct Peer {
    inbox: Inbox,
    event: mpsc::Receiver<NetEvent>,
    thread: Option<JoinHandle<()>>,
}

impl Peer {
    /// Starts hosting. `wake` is called whenever there is a new [`NetEvent`].
    pub fn host(offer: Offer, options: Options, wake: impl Fn() + Send + 'static) -> Self {
        Self::spawn(options, wake, |connection, inputs| {
            let host = Host::invite(&connection, offer);
            connection.run(host, inputs);
        })
    }

    pub fn join(
        destination: Destination,
        code: Code,
        name: String,
        options: Options,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        Self::spawn(options, wake, move |connection, inputs| {
            let guest = Guest::join(&connection, destination, code, &name);
            connection.run(Ok(guest), inputs);
        })
    }

    pub fn resume(
        journal: &Path,
        options: Options,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<(Self, NetSnapshot)> {
        let log = GameLog::read(journal)?;
        let (agreement, snapshot) = (log.agreement.clone(), log.snapshot(false, None));
        let peer = Self::spawn(options, wake, move |mut connection, inputs| {
            connection.log = Some(log);
            connection.save();
            if agreement.own == Role::Host {
                let host = Host::resume(&connection, &agreement);
                connection.run(host, inputs);
            } else {
                let guest = Guest::resume(&connection, &agreement);
                connection.run(Ok(guest), inputs);
            }
        });
        Ok((peer, snapshot))
    }

    fn spawn(
        options: Options,
        wake: impl Fn() + Send + 'static,
        run: impl FnOnce(Connection, mpsc::Receiver<Input>) + Send + 'static,
    ) -> Self {
        let ((inbox, inputs), (teller, event)) = (mpsc::sync_channel(INBOX_SIZE), mpsc::channel());
        let tell = move |event| _ = teller.send(event).map(|()| wake());
        let connection = Connection::new(options, inbox.clone(), Box::new(tell));
        Self { inbox, event, thread: Some(thread::spawn(move || run(connection, inputs))) }
    }

    pub fn take_event(&self) -> Option<NetEvent> {
        self.event.try_recv().ok()
    }

    pub fn accept(&self) {
        _ = self.inbox.send(Input::Accept);
    }

    /// Submits an action, which is ignored if the game has moved on from `seen`.
    pub fn act(&self, seen: &NetSnapshot, net_action: NetAction) {
        _ = self.inbox.send(Input::Act(seen.entries, net_action));
    }

    /// Leaves the game for good, so that it will not resume.
    pub fn leave(self) {
        _ = self.inbox.send(Input::Leave);
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        _ = self.inbox.send(Input::Quit);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
