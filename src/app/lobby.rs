//! Hosting and joining, up to the moment that both sit at the board.

use std::net::SocketAddr;

use tr::tr;

use super::session::today;
use super::state::{App, waker};
use super::ui::Overlay;
use super::{view, wording};
use crate::board::Stone;
use crate::game::Terms;
use crate::net::wire::Reason;
use crate::net::{Code, Destination, Duel, Ending, Nearby, News, Offer, Peer, Scout};
use crate::store::GameId;

pub struct Lobby {
    pub stage: Stage,
    /// What last happened, or went wrong.
    pub remark: String,
    /// The game that a code would be for, unless an address is typed.
    chosen: Option<String>,
    scout: Option<Scout>,
    peer: Option<Peer>,
}

pub enum Stage {
    /// There is no code while a guest reads the terms.
    Hosting {
        terms: Terms,
        code: Option<Code>,
        addresses: Vec<SocketAddr>,
    },
    Browsing,
    Joining,
    Reading(Box<Duel>),
}

impl Lobby {
    pub const fn code(&self) -> Option<Code> {
        if let Stage::Hosting { code, .. } = self.stage { code } else { None }
    }

    pub fn games(&self) -> Vec<Nearby> {
        self.scout.iter().flat_map(Scout::games).filter(|game| game.is_open).collect()
    }

    pub fn chosen<'a>(&self, games: &'a [Nearby]) -> Option<&'a Nearby> {
        games.iter().find(|game| Some(&game.id) == self.chosen.as_ref()).or(games.first())
    }

    pub fn choose(&mut self, place: usize) {
        self.chosen = self.games().get(place).map(|game| game.id.clone());
    }

    fn fail(&mut self, ending: &Ending) {
        self.remark = ending.to_string();
        if !matches!(self.stage, Stage::Hosting { .. }) {
            (self.stage, self.peer) = (Stage::Browsing, None);
        }
    }
}

impl App {
    /// The player takes `own`.
    pub fn host(&mut self, mut terms: Terms, own: Stone) {
        terms.players[own.other()].name.clear();
        self.leaving(move |app| {
            let offer = Offer::new(GameId::fresh().as_str(), &terms, &today(), own);
            let peer = Peer::host(offer, app.network_options(), waker(&app.window));
            let stage = Stage::Hosting { terms, code: None, addresses: Vec::new() };
            app.open_lobby(stage, None, Some(peer));
        });
    }

    pub fn offer_joining(&mut self) {
        self.draft = None;
        self.leaving(|app| {
            let scout = Scout::start(app.environment.scope, waker(&app.window));
            view::lobby::begin_form(&app.window, &app.settings.players.name);
            app.open_lobby(Stage::Browsing, Some(scout), None);
        });
    }

    /// A whole code needs no button, if it is clear which game it is for.
    pub fn code_typed(&mut self) {
        let form = view::lobby::read_form(&self.window);
        let is_clear = |lobby: &Lobby| {
            lobby.chosen.is_some() || lobby.games().len() == 1 || !form.address.is_empty()
        };
        if Code::parse(&form.code).is_some() && self.lobby.as_ref().is_some_and(is_clear) {
            self.proceed_in_lobby();
        }
    }

    pub fn proceed_in_lobby(&mut self) {
        match &self.lobby {
            Some(Lobby { stage: Stage::Browsing, .. }) => self.join(),
            Some(Lobby { stage: Stage::Reading(_), peer: Some(peer), .. }) => peer.accept(),
            _ => {}
        }
    }

    /// Closing the sheet ends whatever it was doing.
    pub fn tend_lobby(&mut self) {
        while let Some(news) = self.lobby.as_ref().and_then(|it| it.peer.as_ref()?.take_news()) {
            self.hear_in_lobby(news);
        }
        let closed = self.lobby.take_if(|_| self.overlay != Overlay::Lobby);
        closed.and_then(|lobby| lobby.peer).into_iter().for_each(Peer::leave);
    }

    fn open_lobby(&mut self, stage: Stage, scout: Option<Scout>, peer: Option<Peer>) {
        self.lobby = Some(Lobby { stage, remark: String::new(), chosen: None, scout, peer });
        self.overlay = Overlay::Lobby;
    }

    fn join(&mut self) {
        let (form, options) = (view::lobby::read_form(&self.window), self.network_options());
        let Some(lobby) = &mut self.lobby else { return };
        let destination = match form.address.is_empty() {
            true => lobby.chosen(&lobby.games()).map(|it| Destination::Found(it.addresses.clone())),
            false => Some(Destination::Typed(form.address)),
        };
        lobby.remark = match (destination, Code::parse(&form.code)) {
            (None, _) => {
                tr!("No game has been found. Type the address that the host’s screen shows.")
            }
            (_, None) => tr!("The code has six digits"),
            (Some(destination), Some(code)) => {
                let (name, wake) = (form.name.clone(), waker(&self.window));
                lobby.peer = Some(Peer::join(destination, code, name, options, wake));
                lobby.stage = Stage::Joining;
                tr!("Connecting…")
            }
        };
        self.settings.players.name = form.name;
        self.save_settings();
    }

    fn hear_in_lobby(&mut self, news: News) {
        let Some(lobby) = &mut self.lobby else { return };
        match (news, &mut lobby.stage) {
            (News::Hosting(new, found), Stage::Hosting { code, addresses, .. }) => {
                (*code, *addresses) = (Some(new), found);
                lobby.remark.clear();
                self.announce(&wording::code(new));
            }
            (News::Guessed(None), _) => lobby.remark = tr!("Someone tried a wrong code"),
            (News::Guessed(new), Stage::Hosting { code, .. }) => {
                (*code, lobby.remark) = (new, tr!("After three wrong tries, this is a new code"));
            }
            (News::Considering, Stage::Hosting { code, .. }) => {
                (*code, lobby.remark) = (None, tr!("Your friend is reading the terms…"));
            }
            (News::Terms(duel), _) => {
                // It would take the place of that game in the library.
                let is_taken = |id| self.session.store.home().game(&id).exists();
                if GameId::parse(&duel.id()).is_none_or(is_taken) {
                    return lobby.fail(&Ending::Refused(Reason::Malformed));
                }
                let text = wording::invitation(duel.table.terms()).join(". ");
                (lobby.stage, lobby.remark) = (Stage::Reading(duel), String::new());
                self.announce(&text);
            }
            (News::Game(standing), _) => {
                let Some(peer) = lobby.peer.take() else { return };
                self.overlay = Overlay::None;
                self.sit_down(peer, *standing);
            }
            (News::Unsaved(error), _) => self.report_unsaved(&error),
            (News::Failed(ending) | News::Ended(ending), _) => {
                if matches!(ending, Ending::WrongCode) {
                    view::lobby::clear_code(&self.window);
                }
                lobby.fail(&ending);
            }
            _ => {}
        }
    }
}
