//! What the threads of host and guest have in common.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::ActionError;
use super::channel::Channel;
use super::handshake::Pass;
use super::inbox::{Inbox, Input, Mark};
use super::link::Link;
use super::log::GameLog;
use super::wire::{Entry, Message, NetAction, Reason};
use super::{Ending, NetEvent, Options};
use crate::game::Event;

/// How often a side looks at the clocks and at its link.
const TICK: Duration = Duration::from_millis(50);

pub type Flow = Result<(), Ending>;

pub trait Side {
    fn arrive(&mut self, connection: &mut Connection, channel: Channel, pass: Pass);
    fn hear(&mut self, connection: &mut Connection, message: Message) -> Flow;
    /// Performs a local action. The caller has checked that it is legal and the link is up.
    fn act(&mut self, connection: &mut Connection, net_action: NetAction) -> Flow;
    /// Handles the loss of the link. Returning an error ends the thread.
    fn part(&mut self, connection: &mut Connection, ending: Ending, last_heard: Instant) -> Flow;

    fn accept(&mut self, _: &mut Connection) -> Flow {
        Ok(())
    }

    fn tick(&mut self, _: &mut Connection) -> Flow {
        Ok(())
    }
}

pub struct Connection {
    pub options: Options,
    pub inbox: Inbox,
    pub link: Option<Link>,
    /// The game's log, once the guest has accepted the offer.
    pub log: Option<GameLog>,
    /// Whether both sides are there and have the same entries.
    pub is_linked: bool,
    /// Whether the other side is known to have the result.
    pub is_delivered: bool,
    is_saved: bool,
    tell: Box<dyn Fn(NetEvent) + Send>,
}

impl Connection {
    pub fn new(options: Options, inbox: Inbox, tell: Box<dyn Fn(NetEvent) + Send>) -> Self {
        Self {
            options,
            inbox,
            link: None,
            log: None,
            is_linked: false,
            is_delivered: false,
            is_saved: true,
            tell,
        }
    }

    /// Runs the side, and drops it before sending `Ended`, so that nothing listens by then.
    pub fn run(mut self, side: Result<impl Side, Ending>, inputs: mpsc::Receiver<Input>) {
        if let Err(ending) = side.and_then(|side| self.serve(side, inputs)) {
            self.close();
            self.tell(NetEvent::Ended(ending));
        }
    }

    pub fn tell(&self, event: NetEvent) {
        (self.tell)(event);
    }

    pub fn show(&self, latest: Option<(Entry, Vec<Event>)>) {
        if let Some(log) = &self.log {
            self.tell(NetEvent::Game(Box::new(log.snapshot(self.is_linked, latest))));
        }
    }

    pub fn connect(&mut self, channel: Channel) {
        self.link = Some(Link::open(channel, self.options.patience, self.inbox.clone()));
    }

    pub fn send(&mut self, message: &Message) {
        self.link.iter_mut().for_each(|link| link.send(message));
    }

    /// A disk that fails does not stop the game. The player hears of it once.
    pub fn save(&mut self) {
        let (Some(log), Some(path)) = (&mut self.log, &self.options.journal) else { return };
        let result = log.save(path);
        if let (true, Err(error)) = (std::mem::replace(&mut self.is_saved, result.is_ok()), result)
        {
            self.tell(NetEvent::Unsaved(error));
        }
    }

    fn serve(&mut self, mut side: impl Side, inputs: mpsc::Receiver<Input>) -> Flow {
        loop {
            let input = inputs.recv_timeout(TICK);
            // Check the timeout first: input queued during a system sleep is no sign of life.
            if self.link.as_ref().is_some_and(Link::is_silent) {
                self.part(&mut side, Ending::Lost)?;
            }
            let flow = match input {
                Ok(Input::Quit) if !self.is_done() => return Ok(()),
                Ok(Input::Leave | Input::Quit) | Err(RecvTimeoutError::Disconnected) => {
                    self.send(&Message::Bye(Reason::Left));
                    self.close();
                    return Ok(());
                }
                Ok(Input::Act(after, net_action)) => self.act(&mut side, after, net_action),
                Ok(Input::Accept) => side.accept(self),
                Ok(Input::Arrived(channel, pass)) => self.arrive(&mut side, *channel, pass),
                Ok(Input::Heard(mark, heard)) => self.hear(&mut side, &mark, heard),
                Ok(Input::NetEvent(event)) => {
                    self.tell(event);
                    Ok(())
                }
                Err(RecvTimeoutError::Timeout) => Ok(()),
            };
            if let Err(ending) = flow.and_then(|()| side.tick(self)) {
                self.part(&mut side, ending)?;
            }
            self.link.iter_mut().for_each(Link::beat);
        }
    }

    /// Whether there is nothing to resume: no game, or a result that both sides have.
    fn is_done(&self) -> bool {
        self.log
            .as_ref()
            .is_none_or(|log| log.net_game.is_over() && self.is_linked && self.is_delivered)
    }

    fn arrive(&mut self, side: &mut impl Side, channel: Channel, pass: Pass) -> Flow {
        // The guest may be back before its old link is found dead.
        if matches!(pass, Pass::Key(_)) && self.link.is_some() {
            self.part(side, Ending::Lost)?;
        }
        side.arrive(self, channel, pass);
        Ok(())
    }

    fn hear(&mut self, side: &mut impl Side, mark: &Mark, heard: Result<Message, Ending>) -> Flow {
        let Some(link) = self.link.as_mut().filter(|link| link.has(mark)) else { return Ok(()) };
        let message = heard?;
        link.last_heard = Instant::now();
        match message {
            Message::Beat => Ok(()),
            Message::Bye(reason) => Err(Ending::Told(reason)),
            message => side.hear(self, message),
        }
    }

    fn act(&mut self, side: &mut impl Side, after: usize, net_action: NetAction) -> Flow {
        let current = self.log.as_ref().filter(|log| log.entries.len() == after);
        let Some(log) = current else { return Ok(()) };
        let entry = Entry { by: log.agreement.own, net_action, spent_ms: 0 };
        match log.net_game.after(&entry) {
            _ if !self.is_linked => self.tell(NetEvent::Refused(ActionError::Disconnected)),
            Err(error) => self.tell(NetEvent::Refused(error)),
            Ok(_) => side.act(self, entry.net_action)?,
        }
        Ok(())
    }

    fn part(&mut self, side: &mut impl Side, ending: Ending) -> Flow {
        if let Some(reason) = ending.farewell() {
            self.send(&Message::Bye(reason));
        }
        let last_heard = self.link.take().map_or_else(Instant::now, |link| link.last_heard);
        side.part(self, ending, last_heard)?;
        if std::mem::take(&mut self.is_linked) {
            self.show(None);
        }
        Ok(())
    }

    fn close(&mut self) {
        if let Some(log) = self.log.take() {
            log.close();
        }
    }
}

pub fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

pub const OUT_OF_ORDER: Flow = Err(Ending::Refused(Reason::OutOfOrder));
