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
use crate::net::{Deed, Ending, Favour, News, Peer, Standing};
use crate::store::move_aside;

/// A new question takes the place of other controls, and a press this soon was meant for those.
const READING_TIME: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Network {
    connection: Option<Connection>,
}

struct Connection {
    peer: Peer,
    standing: Standing,
    /// When the friend last asked for consent.
    asked_at: Option<Instant>,
    /// Whether the marks of the count are being set back, which takes a message for each chain.
    is_resetting: bool,
}

impl Network {
    /// Takes up the network game that the last run did not leave.
    pub fn resume(cx: &mut Context) -> Option<Request> {
        let path = cx.store.journal().filter(|path| path.exists())?;
        match Peer::resume(&path, cx.network_options(), cx.waker()) {
            Ok((peer, standing)) => Some(Request::Connect(peer, Box::new(standing))),
            Err(_) => {
                cx.notices.problem(move_aside(&path).to_string());
                None
            }
        }
    }

    pub fn standing(&self) -> Option<&Standing> {
        self.connection.as_ref().map(|connection| &connection.standing)
    }

    /// Whether a game is under way, which cannot wait while the player does something else.
    pub fn is_in_game(&self) -> bool {
        self.standing().is_some_and(|standing| !standing.duel.is_over())
    }

    pub fn has_just_asked(&self, now: Instant) -> bool {
        let asked_at = self.connection.as_ref().and_then(|connection| connection.asked_at);
        asked_at.is_some_and(|asked_at| now < asked_at + READING_TIME)
    }

    pub fn connect(&mut self, peer: Peer, standing: Standing) {
        self.connection = Some(Connection { peer, standing, asked_at: None, is_resetting: false });
    }

    /// Tells whether there was a connection to end.
    pub fn hang_up(&mut self) -> bool {
        self.connection.take().map(|connection| connection.peer.leave()).is_some()
    }

    pub fn tell(&self, deed: Deed) {
        if let Some(connection) = &self.connection {
            connection.peer.act(&connection.standing, deed);
        }
    }

    pub fn send(&mut self, action: Action, cx: &mut Context) {
        match (&mut self.connection, Deed::of(action)) {
            (Some(connection), _) if action == Action::ResetMarks => {
                connection.is_resetting = true;
                connection.continue_reset();
            }
            (_, Some(deed)) => self.tell(deed),
            (_, None) => cx.refuse(Illegal::NothingToRedo),
        }
    }

    /// If the other side has asked for the same, that is consent.
    pub fn ask_for(&self, favour: Favour) {
        let is_asked = |it: &Standing| {
            it.duel.request.is_some_and(|(by, asked)| by != it.own && asked == favour)
        };
        self.tell(if self.standing().is_some_and(is_asked) {
            Deed::Grant
        } else {
            Deed::Ask(favour)
        });
    }

    /// Whether the coach may help. If not, the friend is asked to allow it.
    pub fn may_help(&self) -> bool {
        let is_allowed =
            self.standing().is_none_or(|it| it.duel.is_over() || it.duel.table.was_helped());
        if !is_allowed {
            self.ask_for(Favour::Help);
        }
        is_allowed
    }

    /// Takes the peer's news, up to the first that concerns the game on the board.
    pub fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        let connection = self.connection.as_mut()?;
        while let Some(news) = connection.peer.take_news() {
            match news {
                News::Game(standing) => return Some(connection.follow(standing, cx)),
                News::Ended(ending) => return Some(self.end(&ending, cx)),
                News::Refused(error) => cx.refuse(error),
                News::Unsaved(error) => report_unsaved_journal(&error, cx),
                News::Failed(ending) => cx.notices.problem(ending.to_string()),
                News::Hosting(..) | News::Guessed(_) | News::Considering | News::Terms(_) => {}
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
    fn follow(&mut self, standing: Box<Standing>, cx: &mut Context) -> Request {
        let before = std::mem::replace(&mut self.standing, (*standing).clone());
        if standing.is_new_question() {
            self.asked_at = Some(cx.now);
        }
        if standing.duel.request != before.duel.request {
            cx.notices.move_on();
            tell_of_request(&standing, before.duel.request.map(|(_, favour)| favour), cx);
        }
        if standing.is_linked != before.is_linked {
            cx.announce(if before.is_linked { tr!("Reconnecting…") } else { tr!("Connected.") });
        }
        self.continue_reset();
        cx.emit(Effect::DrawNow);
        Request::Follow { is_rematch: standing.duel.id() != before.duel.id(), standing }
    }

    fn continue_reset(&mut self) {
        let changed = self.standing.duel.table.scoring().and_then(Scoring::changed_mark);
        let toggle = changed.and_then(|point| Deed::of(Action::Toggle(point, Reach::Chain)));
        match toggle {
            Some(toggle) if self.is_resetting => self.peer.act(&self.standing, toggle),
            _ => self.is_resetting = false,
        }
    }
}

pub fn report_unsaved_journal(error: &io::Error, cx: &mut Context) {
    cx.notices.problem(tr!("This game could not resume after a restart: {}", io_cause(error)));
}

/// `closed` is what was being asked for until now.
fn tell_of_request(standing: &Standing, closed: Option<Favour>, cx: &mut Context) {
    let answer = standing.latest.as_ref().map(|(entry, _)| (&entry.deed, entry.by == standing.own));
    let text = match (wording::request(standing), closed, answer) {
        (Some(question), ..) => return cx.announce(question),
        (None, Some(Favour::Help), Some((Deed::Grant, _))) => {
            tr!("Hints and analysis are now open to both.")
        }
        (None, _, Some((Deed::Decline, false))) => tr!("The request is off."),
        _ => return,
    };
    cx.announce(&text);
    cx.hint(text);
}
