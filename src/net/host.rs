//! The side that orders the entries and keeps the clocks.

use std::time::{Duration, Instant};

use super::channel::Channel;
use super::discovery::Beacon;
use super::door::{Door, USUAL_PORT};
use super::handshake::Pass;
use super::journal::Pact;
use super::ledger::Ledger;
use super::side::{Desk, Flow, OUT_OF_ORDER, Side, milliseconds};
use super::wire::{Deed, ENTRIES_PER_MESSAGE, Entry, Message, Offer, Role};
use super::{Ending, News, Scope, plain_name};

/// The most by which the guest's own account of a move's time is believed over the host's.
const MOST_LAG: Duration = Duration::from_secs(1);

pub struct Host {
    offer: Offer,
    door: Door,
    beacon: Beacon,
    /// Up to when the running clock has been charged.
    charged_at: Instant,
}

impl Host {
    pub fn invite(desk: &Desk, offer: Offer) -> Result<Self, Ending> {
        // The usual port is for other machines to find.
        let port = if desk.options.scope == Scope::Everywhere { USUAL_PORT } else { 0 };
        let host = Self::listen(desk, offer, port)?;
        host.await_guest(desk);
        Ok(host)
    }

    pub fn resume(desk: &Desk, pact: &Pact) -> Result<Self, Ending> {
        let host = Self::listen(desk, pact.offer.clone(), pact.address.port())?;
        host.admit_only_guest();
        Ok(host)
    }

    fn listen(desk: &Desk, offer: Offer, port: u16) -> Result<Self, Ending> {
        let scope = desk.options.scope;
        let door = Door::open(scope, port, desk.inbox.clone()).map_err(Ending::CannotListen)?;
        Ok(Self { offer, door, beacon: Beacon::new(scope), charged_at: Instant::now() })
    }

    fn await_guest(&self, desk: &Desk) {
        self.beacon.announce(&self.offer, self.door.address.port(), true);
        desk.tell(News::Hosting(self.door.new_code(), self.door.addresses()));
    }

    fn admit_only_guest(&self) {
        self.door.drop_code();
        self.door.set_key(Some(self.offer.key));
        self.beacon.announce(&self.offer, self.door.address.port(), false);
    }

    fn greet(&mut self, desk: &mut Desk, name: &str, known: usize) -> Flow {
        if desk.ledger.is_none() {
            let pact =
                Pact::new(Role::Host, self.offer.clone(), plain_name(name), self.door.address);
            desk.ledger = Some(Ledger::new(pact)?);
            desk.save();
            self.admit_only_guest();
        }
        let (Some(ledger), Some(link)) = (&desk.ledger, &mut desk.link) else { return Ok(()) };
        let Some(missed) = ledger.entries.get(known..) else { return OUT_OF_ORDER };
        for start in (0..=missed.len()).step_by(ENTRIES_PER_MESSAGE) {
            let entries = missed[start..].iter().take(ENTRIES_PER_MESSAGE).cloned().collect();
            link.send(&Message::Entries { from: known + start, entries });
        }
        (desk.is_linked, self.charged_at) = (true, Instant::now());
        desk.show(None);
        Ok(())
    }

    /// What the running clock has lost by `now`. For the guest's, `lag` is forgiven.
    fn spent(&self, ledger: &Ledger, now: Instant, lag: Duration) -> Duration {
        let spent = now.saturating_duration_since(self.charged_at);
        match ledger.duel.table.on_the_clock() {
            None => Duration::ZERO,
            Some(seat) if seat == ledger.duel.seat(Role::Guest) => spent.saturating_sub(lag),
            Some(_) => spent,
        }
    }

    /// The entry is on the disk before anyone hears of it. A deed that comes too late is void.
    fn enter(&mut self, desk: &mut Desk, by: Role, deed: Deed, spent: Duration) -> Flow {
        let Some(ledger) = &mut desk.ledger else { return Ok(()) };
        let spent_ms = milliseconds(spent);
        let is_late = ledger.duel.table.would_run_out(Duration::from_millis(spent_ms.into()));
        let (by, deed) = if is_late { (Role::Host, Deed::Wait) } else { (by, deed) };
        let from = ledger.entries.len();
        let (entry, events) = ledger.add(Entry { by, deed, spent_ms })?;
        desk.is_delivered &= ledger.duel.is_over();
        desk.save();
        self.charged_at = Instant::now();
        desk.send(&Message::Entries { from, entries: vec![entry.clone()] });
        desk.show(Some((entry, events)));
        Ok(())
    }
}

impl Side for Host {
    fn arrive(&mut self, desk: &mut Desk, channel: Channel, pass: Pass) {
        match pass {
            Pass::Key(key) if key == self.offer.key => {
                self.door.drop_code();
                desk.connect(channel);
            }
            Pass::Code(_) if desk.link.is_none() && desk.ledger.is_none() => {
                // Whoever saw the terms before has no way back in.
                self.offer.key = rand::random();
                self.admit_only_guest();
                desk.connect(channel);
                desk.send(&Message::Offer(self.offer.clone()));
                desk.tell(News::Considering);
            }
            _ => {}
        }
    }

    fn hear(&mut self, desk: &mut Desk, message: Message) -> Flow {
        match (message, desk.ledger.as_ref().filter(|_| desk.is_linked)) {
            (Message::Hello { name, known }, None) => self.greet(desk, &name, known),
            (Message::Known(known), Some(ledger)) => {
                desk.is_delivered |= known == ledger.entries.len();
                Ok(())
            }
            (Message::Deed { after, .. }, Some(ledger)) if after < ledger.entries.len() => Ok(()),
            (Message::Deed { after, deed, thought_ms }, Some(ledger))
                if after == ledger.entries.len() =>
            {
                let thought = Duration::from_millis(thought_ms.into());
                let lag = self.charged_at.elapsed().saturating_sub(thought).min(MOST_LAG);
                let spent = self.spent(ledger, Instant::now(), lag);
                self.enter(desk, Role::Guest, deed, spent)
            }
            _ => OUT_OF_ORDER,
        }
    }

    fn act(&mut self, desk: &mut Desk, deed: Deed) -> Flow {
        let spent = desk.ledger.as_ref().map(|it| self.spent(it, Instant::now(), Duration::ZERO));
        self.enter(desk, Role::Host, deed, spent.unwrap_or_default())
    }

    /// The clocks stop at the last sign of the guest.
    fn part(&mut self, desk: &mut Desk, ending: Ending, last_heard: Instant) -> Flow {
        let Some(ledger) = &desk.ledger else {
            // A guest who was cut off may have accepted, and would come back with the key.
            if !matches!(ending, Ending::Lost) {
                self.door.set_key(None);
            }
            self.await_guest(desk);
            desk.tell(News::Failed(ending));
            return Ok(());
        };
        match (ending, self.spent(ledger, last_heard, MOST_LAG)) {
            (Ending::Lost, spent) if spent.is_zero() || !desk.is_linked => Ok(()),
            (Ending::Lost, spent) => self.enter(desk, Role::Host, Deed::Wait, spent),
            (ending, _) => Err(ending),
        }
    }

    /// A guest who cannot be heard does not lose on time.
    fn tick(&mut self, desk: &mut Desk) -> Flow {
        let (Some(ledger), Some(link), true) = (&desk.ledger, &desk.link, desk.is_linked) else {
            return Ok(());
        };
        let (table, host) = (&ledger.duel.table, ledger.duel.seat(Role::Host));
        let now = if table.on_the_clock() == Some(host) { Instant::now() } else { link.last_heard };
        // An entry holds whole milliseconds.
        let spent = Duration::from_millis(milliseconds(self.spent(ledger, now, MOST_LAG)).into());
        if table.would_run_out(spent) {
            self.enter(desk, Role::Host, Deed::Wait, spent)
        } else {
            Ok(())
        }
    }
}
