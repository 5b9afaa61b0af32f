//! The side that joins. Its actions take effect only once the host has logged them.

use std::net::SocketAddr;
use std::time::Instant;

use super::channel::Channel;
use super::dialler::{self, Destination, Redial};
use super::handshake::Pass;
use super::journal::Agreement;
use super::log::GameLog;
use super::side::{Connection, Flow, OUT_OF_ORDER, Side, milliseconds};
use super::wire::{ENTRIES_PER_MESSAGE, Entry, Message, NetAction, Role};
use super::{Code, Ending, NetEvent, plain_name};

pub struct Guest {
    name: String,
    address: Option<SocketAddr>,
    /// The offered game, while the player reads its setup.
    offered: Option<GameLog>,
    /// What was asked of the host since the last entry. `None` after a restart, which forgets it.
    sent: Option<Vec<NetAction>>,
    /// When the player was shown the last entry.
    shown_at: Instant,
    redial: Option<Redial>,
}

impl Guest {
    pub fn join(connection: &Connection, destination: Destination, code: Code, name: &str) -> Self {
        dialler::pair(destination, code, connection.inbox.clone());
        Self::new(name, Some(Vec::new()), None)
    }

    pub fn resume(connection: &Connection, agreement: &Agreement) -> Self {
        let redial = Redial::start(agreement, &connection.options, connection.inbox.clone());
        Self::new(&agreement.guest_name, None, Some(redial))
    }

    fn new(name: &str, sent: Option<Vec<NetAction>>, redial: Option<Redial>) -> Self {
        let (name, shown_at) = (plain_name(name), Instant::now());
        Self { name, address: None, offered: None, sent, shown_at, redial }
    }

    fn say_hello(&self, connection: &mut Connection) {
        if let Some(known) = connection.log.as_ref().map(|log| log.entries.len()) {
            connection.send(&Message::Hello { name: self.name.clone(), known });
        }
    }

    fn take(&mut self, connection: &mut Connection, entries: Vec<Entry>) -> Flow {
        let has_caught_up = entries.len() < ENTRIES_PER_MESSAGE;
        for entry in entries {
            let sent = self.sent.as_mut().map(std::mem::take);
            if entry.by == Role::Guest && sent.is_some_and(|sent| !sent.contains(&entry.net_action))
            {
                return OUT_OF_ORDER;
            }
            let latest = connection.log.as_mut().map(|log| log.add(entry)).transpose()?;
            connection.show(latest);
        }
        self.shown_at = Instant::now();
        if has_caught_up && !std::mem::replace(&mut connection.is_linked, true) {
            self.sent.get_or_insert_default();
            connection.show(None);
        }
        connection.save();
        let finished = connection.log.as_ref().filter(|log| log.net_game.is_over());
        if let Some(known) = finished.map(|log| log.entries.len()) {
            connection.is_delivered = true;
            connection.send(&Message::Known(known));
        }
        Ok(())
    }
}

impl Side for Guest {
    fn arrive(&mut self, connection: &mut Connection, channel: Channel, _: Pass) {
        (self.address, self.redial) = (Some(channel.address), None);
        connection.connect(channel);
        self.say_hello(connection);
    }

    fn hear(&mut self, connection: &mut Connection, message: Message) -> Flow {
        match (message, &connection.log, self.address) {
            (Message::Offer(offer), None, Some(address)) if self.offered.is_none() => {
                let log =
                    GameLog::new(Agreement::new(Role::Guest, offer, self.name.clone(), address))?;
                connection
                    .tell(NetEvent::GameSetup(Box::new(self.offered.insert(log).net_game.clone())));
                Ok(())
            }
            (Message::Entries { from, entries }, Some(log), _) if from == log.entries.len() => {
                self.take(connection, entries)
            }
            _ => OUT_OF_ORDER,
        }
    }

    fn accept(&mut self, connection: &mut Connection) -> Flow {
        if let Some(log) = self.offered.take() {
            connection.log = Some(log);
            connection.save();
            self.say_hello(connection);
            connection.show(None);
        }
        Ok(())
    }

    fn act(&mut self, connection: &mut Connection, net_action: NetAction) -> Flow {
        let after = connection.log.as_ref().map_or(0, |log| log.entries.len());
        self.sent.get_or_insert_default().push(net_action.clone());
        connection.send(&Message::NetAction {
            after,
            net_action,
            thought_ms: milliseconds(self.shown_at.elapsed()),
        });
        Ok(())
    }

    fn part(&mut self, connection: &mut Connection, ending: Ending, _: Instant) -> Flow {
        let (Ending::Lost, Some(log)) = (&ending, &connection.log) else { return Err(ending) };
        self.redial =
            Some(Redial::start(&log.agreement, &connection.options, connection.inbox.clone()));
        Ok(())
    }
}
