//! The side that orders the entries and keeps the clocks.

use std::time::{Duration, Instant};

use super::channel::Channel;
use super::discovery::Beacon;
use super::handshake::Pass;
use super::journal::Agreement;
use super::listener::{DEFAULT_PORT, Listener};
use super::log::GameLog;
use super::side::{Connection, Flow, OUT_OF_ORDER, Side, milliseconds};
use super::wire::{ENTRIES_PER_MESSAGE, Entry, Message, NetAction, Offer, Role};
use super::{Ending, NetEvent, Scope, plain_name};

/// The most network lag that is credited back to the guest's clock on a move.
const MAX_LAG: Duration = Duration::from_secs(1);

pub struct Host {
    offer: Offer,
    listener: Listener,
    beacon: Beacon,
    /// Up to when the running clock has been charged.
    charged_at: Instant,
}

impl Host {
    pub fn invite(connection: &Connection, offer: Offer) -> Result<Self, Ending> {
        // The usual port is for other machines to find.
        let port = if connection.options.scope == Scope::Everywhere { DEFAULT_PORT } else { 0 };
        let host = Self::listen(connection, offer, port)?;
        host.await_guest(connection);
        Ok(host)
    }

    pub fn resume(connection: &Connection, agreement: &Agreement) -> Result<Self, Ending> {
        let host = Self::listen(connection, agreement.offer.clone(), agreement.address.port())?;
        host.admit_only_guest();
        Ok(host)
    }

    fn listen(connection: &Connection, offer: Offer, port: u16) -> Result<Self, Ending> {
        let scope = connection.options.scope;
        let listener =
            Listener::open(scope, port, connection.inbox.clone()).map_err(Ending::CannotListen)?;
        Ok(Self { offer, listener, beacon: Beacon::new(scope), charged_at: Instant::now() })
    }

    fn await_guest(&self, connection: &Connection) {
        self.beacon.announce(&self.offer, self.listener.address.port(), true);
        connection.tell(NetEvent::Hosting(self.listener.new_code(), self.listener.addresses()));
    }

    fn admit_only_guest(&self) {
        self.listener.drop_code();
        self.listener.set_key(Some(self.offer.key));
        self.beacon.announce(&self.offer, self.listener.address.port(), false);
    }

    fn greet(&mut self, connection: &mut Connection, name: &str, known: usize) -> Flow {
        if connection.log.is_none() {
            let agreement = Agreement::new(
                Role::Host,
                self.offer.clone(),
                plain_name(name),
                self.listener.address,
            );
            connection.log = Some(GameLog::new(agreement)?);
            connection.save();
            self.admit_only_guest();
        }
        let (Some(log), Some(link)) = (&connection.log, &mut connection.link) else {
            return Ok(());
        };
        let Some(missed) = log.entries.get(known..) else { return OUT_OF_ORDER };
        for start in (0..=missed.len()).step_by(ENTRIES_PER_MESSAGE) {
            let entries = missed[start..].iter().take(ENTRIES_PER_MESSAGE).cloned().collect();
            link.send(&Message::Entries { from: known + start, entries });
        }
        (connection.is_linked, self.charged_at) = (true, Instant::now());
        connection.show(None);
        Ok(())
    }

    /// What the running clock has lost by `now`. For the guest's, `lag` is forgiven.
    fn spent(&self, log: &GameLog, now: Instant, lag: Duration) -> Duration {
        let spent = now.saturating_duration_since(self.charged_at);
        match log.net_game.table.on_the_clock() {
            None => Duration::ZERO,
            Some(seat) if seat == log.net_game.seat(Role::Guest) => spent.saturating_sub(lag),
            Some(_) => spent,
        }
    }

    /// Logs an action, and saves it before sending it. One made after the time ran out is void.
    fn enter(
        &mut self,
        connection: &mut Connection,
        by: Role,
        net_action: NetAction,
        spent: Duration,
    ) -> Flow {
        let Some(log) = &mut connection.log else { return Ok(()) };
        let spent_ms = milliseconds(spent);
        let is_late = log.net_game.table.would_run_out(Duration::from_millis(spent_ms.into()));
        let (by, net_action) =
            if is_late { (Role::Host, NetAction::Wait) } else { (by, net_action) };
        let from = log.entries.len();
        let (entry, events) = log.add(Entry { by, net_action, spent_ms })?;
        connection.is_delivered &= log.net_game.is_over();
        connection.save();
        self.charged_at = Instant::now();
        connection.send(&Message::Entries { from, entries: vec![entry.clone()] });
        connection.show(Some((entry, events)));
        Ok(())
    }
}

impl Side for Host {
    fn arrive(&mut self, connection: &mut Connection, channel: Channel, pass: Pass) {
        match pass {
            Pass::Key(key) if key == self.offer.key => {
                self.listener.drop_code();
                connection.connect(channel);
            }
            Pass::Code(_) if connection.link.is_none() && connection.log.is_none() => {
                // A new key locks out anyone who saw an earlier offer.
                self.offer.key = rand::random();
                self.admit_only_guest();
                connection.connect(channel);
                connection.send(&Message::Offer(self.offer.clone()));
                connection.tell(NetEvent::Considering);
            }
            _ => {}
        }
    }

    fn hear(&mut self, connection: &mut Connection, message: Message) -> Flow {
        let log = if connection.is_linked { connection.log.as_ref() } else { None };
        match (message, log) {
            (Message::Hello { name, known }, None) => self.greet(connection, &name, known),
            (Message::Known(known), Some(log)) => {
                connection.is_delivered |= known == log.entries.len();
                Ok(())
            }
            (Message::NetAction { after, .. }, Some(log)) if after < log.entries.len() => Ok(()),
            (Message::NetAction { after, net_action, thought_ms }, Some(log))
                if after == log.entries.len() =>
            {
                let thinking_time = Duration::from_millis(thought_ms.into());
                let lag = self.charged_at.elapsed().saturating_sub(thinking_time).min(MAX_LAG);
                let spent = self.spent(log, Instant::now(), lag);
                self.enter(connection, Role::Guest, net_action, spent)
            }
            _ => OUT_OF_ORDER,
        }
    }

    fn act(&mut self, connection: &mut Connection, net_action: NetAction) -> Flow {
        let spent =
            connection.log.as_ref().map(|it| self.spent(it, Instant::now(), Duration::ZERO));
        self.enter(connection, Role::Host, net_action, spent.unwrap_or_default())
    }

    /// Charges the running clock only up to when the guest was last heard.
    fn part(&mut self, connection: &mut Connection, ending: Ending, last_heard: Instant) -> Flow {
        let Some(log) = &connection.log else {
            // A guest who was cut off may have accepted, and would come back with the key.
            if !matches!(ending, Ending::Lost) {
                self.listener.set_key(None);
            }
            self.await_guest(connection);
            connection.tell(NetEvent::Failed(ending));
            return Ok(());
        };
        match (ending, self.spent(log, last_heard, MAX_LAG)) {
            (Ending::Lost, spent) if spent.is_zero() || !connection.is_linked => Ok(()),
            (Ending::Lost, spent) => self.enter(connection, Role::Host, NetAction::Wait, spent),
            (ending, _) => Err(ending),
        }
    }

    /// Checks for a loss on time. The guest is charged only up to when they were last heard.
    fn tick(&mut self, connection: &mut Connection) -> Flow {
        let (Some(log), Some(link), true) =
            (&connection.log, &connection.link, connection.is_linked)
        else {
            return Ok(());
        };
        let (table, host) = (&log.net_game.table, log.net_game.seat(Role::Host));
        let now = if table.on_the_clock() == Some(host) { Instant::now() } else { link.last_heard };
        // An entry holds whole milliseconds.
        let spent = Duration::from_millis(milliseconds(self.spent(log, now, MAX_LAG)).into());
        if table.would_run_out(spent) {
            self.enter(connection, Role::Host, NetAction::Wait, spent)
        } else {
            Ok(())
        }
    }
}
