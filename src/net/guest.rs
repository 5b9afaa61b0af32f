//! The side that joins. Its own deeds take effect only when the host has entered them.

use std::net::SocketAddr;
use std::time::Instant;

use super::channel::Channel;
use super::dialler::{self, Destination, Redial};
use super::handshake::Pass;
use super::journal::Pact;
use super::ledger::Ledger;
use super::side::{Desk, Flow, OUT_OF_ORDER, Side, milliseconds};
use super::wire::{Deed, ENTRIES_PER_MESSAGE, Entry, Message, Role};
use super::{Code, Ending, News, plain_name};

pub struct Guest {
    name: String,
    address: Option<SocketAddr>,
    /// While the player reads the terms.
    offered: Option<Ledger>,
    /// What was asked of the host since the last entry. `None` after a restart, which forgets it.
    sent: Option<Vec<Deed>>,
    /// When the player was shown the last entry.
    shown_at: Instant,
    redial: Option<Redial>,
}

impl Guest {
    pub fn join(desk: &Desk, destination: Destination, code: Code, name: &str) -> Self {
        dialler::pair(destination, code, desk.inbox.clone());
        Self::new(name, Some(Vec::new()), None)
    }

    pub fn resume(desk: &Desk, pact: &Pact) -> Self {
        let redial = Redial::start(pact, &desk.options, desk.inbox.clone());
        Self::new(&pact.guest_name, None, Some(redial))
    }

    fn new(name: &str, sent: Option<Vec<Deed>>, redial: Option<Redial>) -> Self {
        let (name, shown_at) = (plain_name(name), Instant::now());
        Self { name, address: None, offered: None, sent, shown_at, redial }
    }

    fn say_hello(&self, desk: &mut Desk) {
        if let Some(known) = desk.ledger.as_ref().map(|ledger| ledger.entries.len()) {
            desk.send(&Message::Hello { name: self.name.clone(), known });
        }
    }

    fn take(&mut self, desk: &mut Desk, entries: Vec<Entry>) -> Flow {
        let has_caught_up = entries.len() < ENTRIES_PER_MESSAGE;
        for entry in entries {
            let sent = self.sent.as_mut().map(std::mem::take);
            if entry.by == Role::Guest && sent.is_some_and(|sent| !sent.contains(&entry.deed)) {
                return OUT_OF_ORDER;
            }
            let latest = desk.ledger.as_mut().map(|ledger| ledger.add(entry)).transpose()?;
            desk.show(latest);
        }
        self.shown_at = Instant::now();
        if has_caught_up && !std::mem::replace(&mut desk.is_linked, true) {
            self.sent.get_or_insert_default();
            desk.show(None);
        }
        desk.save();
        let finished = desk.ledger.as_ref().filter(|ledger| ledger.duel.is_over());
        if let Some(known) = finished.map(|ledger| ledger.entries.len()) {
            desk.is_delivered = true;
            desk.send(&Message::Known(known));
        }
        Ok(())
    }
}

impl Side for Guest {
    fn arrive(&mut self, desk: &mut Desk, channel: Channel, _: Pass) {
        (self.address, self.redial) = (Some(channel.address), None);
        desk.connect(channel);
        self.say_hello(desk);
    }

    fn hear(&mut self, desk: &mut Desk, message: Message) -> Flow {
        match (message, &desk.ledger, self.address) {
            (Message::Offer(offer), None, Some(address)) if self.offered.is_none() => {
                let ledger =
                    Ledger::new(Pact::new(Role::Guest, offer, self.name.clone(), address))?;
                desk.tell(News::Terms(Box::new(self.offered.insert(ledger).duel.clone())));
                Ok(())
            }
            (Message::Entries { from, entries }, Some(ledger), _)
                if from == ledger.entries.len() =>
            {
                self.take(desk, entries)
            }
            _ => OUT_OF_ORDER,
        }
    }

    fn accept(&mut self, desk: &mut Desk) -> Flow {
        if let Some(ledger) = self.offered.take() {
            desk.ledger = Some(ledger);
            desk.save();
            self.say_hello(desk);
            desk.show(None);
        }
        Ok(())
    }

    fn act(&mut self, desk: &mut Desk, deed: Deed) -> Flow {
        let after = desk.ledger.as_ref().map_or(0, |ledger| ledger.entries.len());
        self.sent.get_or_insert_default().push(deed.clone());
        desk.send(&Message::Deed {
            after,
            deed,
            thought_ms: milliseconds(self.shown_at.elapsed()),
        });
        Ok(())
    }

    fn part(&mut self, desk: &mut Desk, ending: Ending, _: Instant) -> Flow {
        let (Ending::Lost, Some(ledger)) = (&ending, &desk.ledger) else { return Err(ending) };
        self.redial = Some(Redial::start(&ledger.pact, &desk.options, desk.inbox.clone()));
        Ok(())
    }
}
