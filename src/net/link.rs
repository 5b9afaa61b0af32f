//! A live connection: messages out, and a thread that brings them in.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::Ending;
use super::channel::{Channel, Incoming, Outgoing};
use super::inbox::{Inbox, Input, Mark};
use super::wire::{Message, Reason};

/// How many heartbeats an idle side sends within the other side's timeout.
const BEATS_PER_PATIENCE: u32 = 8;
const MESSAGES_PER_SECOND: f32 = 200.0;
/// The rate limit's burst, enough for the whole log of the longest game.
const MESSAGES_AT_ONCE: f32 = 5000.0;

pub struct Link {
    pub last_heard: Instant,
    last_sent: Instant,
    outgoing: Outgoing,
    patience: Duration,
    mark: Mark,
}

impl Link {
    pub fn open(channel: Channel, patience: Duration, inbox: Inbox) -> Self {
        let (Channel { outgoing, mut incoming, .. }, mark) = (channel, Mark::default());
        let (now, alive) = (Instant::now(), Arc::downgrade(&mark));
        thread::spawn(move || {
            let mut rate_limit = RateLimit { messages: MESSAGES_AT_ONCE, since: now };
            loop {
                let heard = listen(&mut incoming, patience, &mut rate_limit);
                let (is_last, Some(mark)) = (heard.is_err(), alive.upgrade()) else { return };
                if inbox.send(Input::Heard(mark, heard)).is_err() || is_last {
                    return;
                }
            }
        });
        Self { last_heard: now, last_sent: now, outgoing, patience, mark }
    }

    pub fn has(&self, mark: &Mark) -> bool {
        Arc::ptr_eq(&self.mark, mark)
    }

    /// Ignores a write error, since a broken link soon times out.
    pub fn send(&mut self, message: &Message) {
        self.last_sent = Instant::now();
        _ = self.outgoing.send(&message.encode());
    }

    pub fn beat(&mut self) {
        if self.last_sent.elapsed() >= self.patience / BEATS_PER_PATIENCE {
            self.send(&Message::Beat);
        }
    }

    pub fn is_silent(&self) -> bool {
        self.last_heard.elapsed() > self.patience
    }
}

fn listen(
    incoming: &mut Incoming,
    patience: Duration,
    rate_limit: &mut RateLimit,
) -> Result<Message, Ending> {
    let bytes = incoming.receive(patience)?;
    if !rate_limit.spend() {
        return Err(Ending::Refused(Reason::TooMany));
    }
    Message::decode(&bytes).ok_or(Ending::Refused(Reason::Malformed))
}

struct RateLimit {
    messages: f32,
    since: Instant,
}

impl RateLimit {
    fn spend(&mut self) -> bool {
        let earned = std::mem::replace(&mut self.since, Instant::now()).elapsed().as_secs_f32();
        self.messages = (self.messages + earned * MESSAGES_PER_SECOND).min(MESSAGES_AT_ONCE) - 1.0;
        self.messages >= 0.0
    }
}
