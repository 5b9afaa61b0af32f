//! The connection to a friend, from the moment that both sit at the board.

use std::io;
use std::time::{Duration, Instant};

use tr::tr;

use super::context::Context;
use super::effect::Effect;
use super::request::Request;
use super::wording;
use crate::game::{Action, Illegal, Reach, Scoring};
use crate::language::io_cause;
use crate::net::wire::Reason;
use crate::net::{Ending, NetAction, NetEvent, NetRequest, NetSnapshot, Peer};
use crate::store::move_aside;

/// How long consent is ignored after a new question, as the press was meant for another control.
const READING_TIME: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Network {
    connection: Option<Connection>,
}

struct Connection {
    peer: Peer,
    snapshot: NetSnapshot,
    /// When the friend last asked for consent.
    asked_at: Option<Instant>,
    /// Whether the marks of the count are being set back, which takes a message for each chain.
    is_resetting: bool,
}

impl Network {
    /// Resumes the network game from the last run's journal, if there is one.
    pub fn resume(cx: &mut Context) -> Option<Request> {
        let path = cx.store.journal().filter(|path| path.exists())?;
        match Peer::resume(&path, cx.network_options(), cx.waker()) {
            Ok((peer, snapshot)) => Some(Request::Connect(peer, Box::new(snapshot))),
            Err(_) => {
                cx.notices.problem(move_aside(&path).to_string());
                None
            }
        }
    }

    pub fn snapshot(&self) -> Option<&NetSnapshot> {
        self.connection.as_ref().map(|connection| &connection.snapshot)
    }

    /// Whether a game is under way, which cannot wait while the player does something else.
    pub fn is_in_game(&self) -> bool {
        self.snapshot().is_some_and(|snapshot| !snapshot.net_game.is_over())
    }

    pub fn has_just_asked(&self, now: Instant) -> bool {
        let asked_at = self.connection.as_ref().and_then(|connection| connection.asked_at);
        asked_at.is_some_and(|asked_at| now < asked_at + READING_TIME)
    }

    pub fn connect(&mut self, peer: Peer, snapshot: NetSnapshot) {
        self.connection = Some(Connection { peer, snapshot, asked_at: None, is_resetting: false });
    }

    /// Tells whether there was a connection to end.
    pub fn hang_up(&mut self) -> bool {
        self.connection.take().map(|connection| connection.peer.leave()).is_some()
    }

    pub fn tell(&self, net_action: NetAction) {
        if let Some(connection) = &self.connection {
            connection.peer.act(&connection.snapshot, net_action);
        }
    }

    pub fn send(&mut self, action: Action, cx: &mut Context) {
        match (&mut self.connection, NetAction::of(action)) {
            (Some(connection), _) if action == Action::ResetMarks => {
                connection.is_resetting = true;
                connection.continue_reset();
            }
            (_, Some(net_action)) => self.tell(net_action),
            (_, None) => cx.refuse(Illegal::NothingToRedo),
        }
    }

    /// Sends a request, or grants it if the other side has already asked for the same.
    pub fn ask_for(&self, net_request: NetRequest) {
        let is_asked = |it: &NetSnapshot| {
            it.net_game.request.is_some_and(|(by, asked)| by != it.own && asked == net_request)
        };
        self.tell(if self.snapshot().is_some_and(is_asked) {
            NetAction::Grant
        } else {
            NetAction::Ask(net_request)
        });
    }

    /// Whether the coach may help, which in a network game takes the consent of both.
    pub fn may_help(&self) -> bool {
        self.snapshot().is_none_or(|it| it.net_game.is_over() || it.net_game.table.was_helped())
    }

    /// Takes the peer's events, up to the first that concerns the game on the board.
    pub fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        let connection = self.connection.as_mut()?;
        while let Some(event) = connection.peer.take_event() {
            match event {
                NetEvent::Game(snapshot) => return Some(connection.follow(snapshot, cx)),
                NetEvent::Ended(ending) => return Some(self.end(&ending, cx)),
                NetEvent::Refused(error) => cx.refuse(error),
                NetEvent::Unsaved(error) => report_unsaved_journal(&error, cx),
                NetEvent::Failed(ending) => cx.notices.problem(ending.to_string()),
                NetEvent::Hosting(..)
                | NetEvent::Guessed(_)
                | NetEvent::Considering
                | NetEvent::GameSetup(_) => {}
            }
        }
        None
    }

    fn end(&mut self, ending: &Ending, cx: &mut Context) -> Request {
        let is_premature = self.is_in_game() || !matches!(ending, Ending::Told(Reason::Left));
        self.hang_up();
        cx.announce(ending.to_string());
        if is_premature {
            cx.notices.problem(format!("{ending}\n{}", tr!("The game is kept in the library.")));
        } else {
            cx.hint(ending.to_string());
        }
        Request::Disconnect { is_premature }
    }
}

impl Connection {
    fn follow(&mut self, snapshot: Box<NetSnapshot>, cx: &mut Context) -> Request {
        let before = std::mem::replace(&mut self.snapshot, (*snapshot).clone());
        if snapshot.is_new_question() {
            self.asked_at = Some(cx.now);
        }
        if snapshot.net_game.request != before.net_game.request {
            cx.notices.move_on();
            tell_of_request(
                &snapshot,
                before.net_game.request.map(|(_, net_request)| net_request),
                cx,
            );
        }
        if snapshot.is_linked != before.is_linked {
            cx.announce(if before.is_linked { tr!("Reconnecting…") } else { tr!("Connected.") });
        }
        self.continue_reset();
        cx.emit(Effect::DrawNow);
        Request::Follow { is_rematch: snapshot.net_game.id() != before.net_game.id(), snapshot }
    }

    fn continue_reset(&mut self) {
        let changed = self.snapshot.net_game.table.scoring().and_then(Scoring::changed_mark);
        let toggle = changed.and_then(|point| NetAction::of(Action::Toggle(point, Reach::Chain)));
        match toggle {
            Some(toggle) if self.is_resetting => self.peer.act(&self.snapshot, toggle),
            _ => self.is_resetting = false,
        }
    }
}

pub fn report_unsaved_journal(error: &io::Error, cx: &mut Context) {
    cx.notices.problem(tr!("This game could not resume after a restart: {}", io_cause(error)));
}

/// Announces a new request, or the answer to `closed`, which was open until now.
fn tell_of_request(snapshot: &NetSnapshot, closed: Option<NetRequest>, cx: &mut Context) {
    let answer =
        snapshot.latest.as_ref().map(|(entry, _)| (&entry.net_action, entry.by == snapshot.own));
    let text = match (wording::request(snapshot), closed, answer) {
        (Some(question), ..) => return cx.announce(question),
        (None, Some(NetRequest::Help), Some((NetAction::Grant, _))) => {
            tr!("Hints and analysis are now open to both.")
        }
        (None, _, Some((NetAction::Decline, false))) => tr!("The request is off."),
        _ => return,
    };
    cx.announce(&text);
    cx.hint(text);
}
