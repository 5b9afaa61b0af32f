//! A game over the network, once it has begun.

use std::io;
use std::time::Duration;

use slint::ComponentHandle;
use tr::tr;

use super::state::{App, Sequel, waker};
use super::ui::Overlay;
use super::wording;
use crate::game::{Activity, Illegal};
use crate::language::io_cause;
use crate::net::wire::Reason;
use crate::net::{Deed, Duel, Ending, Favour, News, Options, Peer, Standing};
use crate::store::{Game, GameId, move_aside};

/// A new question takes the place of other controls, and a press this soon was meant for those.
const READING_TIME: Duration = Duration::from_millis(700);

impl App {
    pub fn network_options(&self) -> Options {
        Options::new(self.environment.scope, self.session.store.journal())
    }

    /// Takes up the network game that the last run did not leave.
    pub fn resume_remote(&mut self) {
        let Some(path) = self.session.store.journal().filter(|path| path.exists()) else { return };
        match Peer::resume(&path, self.network_options(), waker(&self.window)) {
            Ok((peer, standing)) => self.sit_down(peer, standing),
            Err(_) => self.notices.problem(move_aside(&path).to_string()),
        }
    }

    pub fn sit_down(&mut self, peer: Peer, standing: Standing) {
        let (game, duel) = (self.session.game(), &standing.duel);
        let is_on_board = game.id().as_str() == duel.id();
        // A finished game may have gained comments, and is left as it is.
        let is_whole = (duel.is_over() && game.activity.has_result())
            || game.activity.to_games().iter().all(|it| duel.table.to_record().includes(it));
        if !(is_on_board && is_whole) {
            self.put_duel_on_board(duel);
        }
        if is_on_board && !is_whole {
            self.notices.problem(tr!(
                "The network game resumes with less than was saved of it. The longer record is kept in the library."
            ));
        }
        self.session.connect(peer, standing.clone());
        self.follow(standing);
    }

    pub fn tend_remote(&mut self) {
        while let Some(news) = self.session.take_news() {
            match news {
                News::Game(standing) => self.follow(*standing),
                News::Refused(illegal) => self.refuse(illegal),
                News::Unsaved(error) => self.report_unsaved(&error),
                News::Failed(ending) => self.notices.problem(ending.to_string()),
                News::Ended(ending) => self.part(&ending),
                News::Hosting(..) | News::Guessed(_) | News::Considering | News::Terms(_) => {}
            }
        }
    }

    /// Does `sequel` once the network game, if there is one, has been left. That may take a yes.
    pub fn leaving(&mut self, sequel: impl FnOnce(&mut Self) + Send + 'static) {
        if self.session.is_contested() {
            self.close_library();
            (self.after_leaving, self.overlay) = (Some(Box::new(sequel) as Sequel), Overlay::Leave);
        } else {
            self.session.hang_up();
            sequel(self);
        }
    }

    pub fn confirm_leaving(&mut self) {
        self.overlay = Overlay::None;
        self.session.hang_up();
        self.after_leaving.take().into_iter().for_each(|sequel| sequel(self));
    }

    /// If the other side has asked for the same, that is consent.
    pub fn ask_for(&mut self, favour: Favour) {
        let is_asked = |it: &Standing| {
            it.duel.request.is_some_and(|(by, asked)| by != it.own && asked == favour)
        };
        let is_asked = self.session.standing().is_some_and(is_asked);
        self.session.tell(if is_asked { Deed::Grant } else { Deed::Ask(favour) });
    }

    pub fn has_just_been_asked(&self) -> bool {
        self.asked_at.is_some_and(|asked| self.now < asked + READING_TIME)
    }

    /// If not, the other side is asked.
    pub fn may_help(&mut self) -> bool {
        let is_allowed = self.session.allows_help();
        if !is_allowed {
            self.ask_for(Favour::Help);
        }
        is_allowed
    }

    /// Whether the game can wait while the board is used for something else. If not, it says so.
    pub fn may_stray(&mut self) -> bool {
        let is_contested = self.session.is_contested();
        if is_contested {
            self.refuse(Illegal::Networked);
        }
        !is_contested
    }

    pub fn report_unsaved(&mut self, error: &io::Error) {
        self.notices
            .problem(tr!("This game could not resume after a restart: {}", io_cause(error)));
    }

    fn follow(&mut self, standing: Standing) {
        let before = self.session.standing().map(|it| (it.duel.request, it.is_linked));
        let (request, was_linked) = before.unwrap_or_default();
        let is_rematch =
            self.session.standing().is_some_and(|it| it.duel.id() != standing.duel.id());
        if is_rematch {
            self.put_duel_on_board(&standing.duel);
        }
        if standing.is_new_question() {
            self.asked_at = Some(self.now);
            self.pointer.drop_aim();
        }
        if standing.duel.request != request {
            self.notices.move_on();
            self.tell_of_request(&standing, request.map(|(_, favour)| favour));
        }
        if standing.is_linked != was_linked {
            self.announce(&if was_linked { tr!("Reconnecting…") } else { tr!("Connected.") });
        }
        self.session.follow(standing);
        (self.environment.hurry)(self.window.window());
    }

    fn put_duel_on_board(&mut self, duel: &Duel) {
        let id = GameId::parse(&duel.id()).unwrap_or_else(GameId::fresh);
        self.put_on_board(Game::with_id(Activity::Play(duel.table.clone()), id));
    }

    fn tell_of_request(&mut self, standing: &Standing, closed: Option<Favour>) {
        let answer =
            standing.latest.as_ref().map(|(entry, _)| (&entry.deed, entry.by == standing.own));
        let text = match (wording::request(standing), closed, answer) {
            (Some(question), ..) => return self.announce(&question),
            (None, Some(Favour::Help), Some((Deed::Grant, _))) => {
                tr!("Hints and analysis are now open to both.")
            }
            (None, _, Some((Deed::Decline, false))) => tr!("The request is off."),
            _ => return,
        };
        self.announce(&text);
        self.notices.hint(text, self.now);
    }

    fn part(&mut self, ending: &Ending) {
        let is_plain = matches!(ending, Ending::Told(Reason::Left)) && !self.session.is_contested();
        self.session.hang_up();
        self.announce(&ending.to_string());
        if is_plain {
            self.notices.hint(ending.to_string(), self.now);
        } else {
            self.session.keep();
            self.notices.problem(format!("{ending}\n{}", tr!("The game is kept in the library.")));
        }
    }
}
