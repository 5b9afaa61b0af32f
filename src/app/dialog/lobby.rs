//! Hosting and joining, up to the moment that both sit at the board.

use std::net::SocketAddr;

use tr::tr;

use crate::app::context::Context;
use crate::app::network::report_unsaved_journal;
use crate::app::players::seating;
use crate::app::request::Request;
use crate::app::wording;
use crate::board::Stone;
use crate::game::{GameSetup, Player};
use crate::net::wire::Reason;
use crate::net::{Code, Destination, Discovery, Ending, Nearby, NetEvent, NetGame, Offer, Peer};
use crate::store::GameId;

/// The hosting and joining dialog. Dropping it cancels any connection attempt.
pub struct Lobby {
    stage: LobbyStep,
    /// What last happened, or went wrong.
    remark: String,
    form: JoinForm,
    /// The id of the discovered game to join, unless an address is typed.
    chosen: Option<String>,
    discovery: Option<Discovery>,
    peer: Option<Peer>,
}

pub enum LobbyStep {
    /// `code` is `None` while a guest reads the game setup.
    Hosting {
        setup: GameSetup,
        code: Option<Code>,
        addresses: Vec<SocketAddr>,
    },
    Browsing,
    Joining,
    Reading(Box<NetGame>),
}

#[derive(Clone, Debug)]
pub enum LobbyInput {
    /// One of [`Lobby::games`], by its index.
    Choose(usize),
    Code(String),
    Address(String),
    Name(String),
    Proceed,
}

/// What the guest has typed.
#[derive(Default)]
pub struct JoinForm {
    pub code: String,
    pub address: String,
    pub name: String,
}

impl Lobby {
    /// Starts hosting, with the local player as `own`.
    pub fn host(mut setup: GameSetup, own: Stone, cx: &Context) -> Self {
        setup.players[own.other()] = Player::default();
        setup.players[own].profile = None;
        let offer = Offer::new(GameId::fresh().as_str(), &setup, &cx.today().to_string(), own);
        let peer = Peer::host(offer, cx.network_options(), cx.waker());
        Self::at(LobbyStep::Hosting { setup, code: None, addresses: Vec::new() }, None, Some(peer))
    }

    pub fn browse(cx: &Context) -> Self {
        let discovery = Discovery::start(cx.environment.scope, cx.waker());
        let mut lobby = Self::at(LobbyStep::Browsing, Some(discovery), None);
        lobby.form.name = cx.settings().players.own().name;
        lobby
    }

    pub const fn stage(&self) -> &LobbyStep {
        &self.stage
    }

    pub fn remark(&self) -> &str {
        &self.remark
    }

    pub const fn form(&self) -> &JoinForm {
        &self.form
    }

    pub const fn code(&self) -> Option<Code> {
        if let LobbyStep::Hosting { code, .. } = self.stage { code } else { None }
    }

    pub fn games(&self) -> Vec<Nearby> {
        self.discovery.iter().flat_map(Discovery::games).filter(|game| game.is_open).collect()
    }

    pub fn chosen<'a>(&self, games: &'a [Nearby]) -> Option<&'a Nearby> {
        games.iter().find(|game| Some(&game.id) == self.chosen.as_ref()).or(games.first())
    }

    pub(super) fn update(&mut self, input: LobbyInput, cx: &mut Context) {
        match input {
            LobbyInput::Choose(index) => {
                self.chosen = self.games().get(index).map(|it| it.id.clone());
                self.form.address.clear();
            }
            // Join as soon as the code is complete, if it is clear which game it is for.
            LobbyInput::Code(code) => {
                self.form.code = code;
                let is_clear = self.chosen.is_some()
                    || self.games().len() == 1
                    || !self.form.address.trim().is_empty();
                if is_clear && Code::parse(self.form.code.trim()).is_some() {
                    self.proceed(cx);
                }
            }
            LobbyInput::Address(address) => self.form.address = address,
            LobbyInput::Name(name) => self.form.name = name,
            LobbyInput::Proceed => self.proceed(cx),
        }
    }

    pub(super) fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        while let Some(event) = self.peer.as_ref()?.take_event() {
            match event {
                NetEvent::Game(snapshot) => {
                    return Some(Request::Connect(self.peer.take()?, snapshot));
                }
                event => self.hear(event, cx),
            }
        }
        None
    }

    fn at(stage: LobbyStep, discovery: Option<Discovery>, peer: Option<Peer>) -> Self {
        Self {
            stage,
            remark: String::new(),
            form: JoinForm::default(),
            chosen: None,
            discovery,
            peer,
        }
    }

    fn proceed(&mut self, cx: &mut Context) {
        match (&self.stage, &self.peer) {
            (LobbyStep::Browsing, _) => self.join(cx),
            (LobbyStep::Reading(_), Some(peer)) => peer.accept(),
            _ => {}
        }
    }

    fn join(&mut self, cx: &mut Context) {
        let JoinForm { code, address, name } = &self.form;
        let [code, address, name] = [code, address, name].map(|text| text.trim().to_owned());
        let destination = if address.is_empty() {
            self.chosen(&self.games()).map(|game| Destination::Found(game.addresses.clone()))
        } else {
            Some(Destination::Typed(address))
        };
        self.remark = match (destination, Code::parse(&code)) {
            (None, _) => {
                tr!("No game has been found. Type the address that the host’s screen shows.")
            }
            (_, None) => tr!("The code has six digits"),
            (Some(destination), Some(code)) => {
                let options = cx.network_options();
                self.peer = Some(Peer::join(destination, code, name.clone(), options, cx.waker()));
                self.stage = LobbyStep::Joining;
                tr!("Connecting…")
            }
        };
        seating::name_if_unnamed(&name, cx);
    }

    fn hear(&mut self, event: NetEvent, cx: &mut Context) {
        match (event, &mut self.stage) {
            (NetEvent::Hosting(new, found), LobbyStep::Hosting { code, addresses, .. }) => {
                (*code, *addresses) = (Some(new), found);
                self.remark.clear();
                cx.announce(wording::code(new));
            }
            (NetEvent::Guessed(None), _) => self.remark = tr!("Someone tried a wrong code"),
            (NetEvent::Guessed(new), LobbyStep::Hosting { code, .. }) => {
                *code = new;
                self.remark = tr!("After three wrong tries, this is a new code");
            }
            (NetEvent::Considering, LobbyStep::Hosting { code, .. }) => {
                *code = None;
                self.remark = tr!("Your friend is reading the terms…");
            }
            (NetEvent::GameSetup(net_game), _) => {
                // Refuse an id that would collide with a game in the library.
                let is_taken = |id| cx.store.home().game(&id).exists();
                if GameId::parse(&net_game.id()).is_none_or(is_taken) {
                    return self.fail(&Ending::Refused(Reason::Malformed));
                }
                cx.announce(wording::invitation(net_game.table.setup()).join(". "));
                self.stage = LobbyStep::Reading(net_game);
                self.remark.clear();
            }
            (NetEvent::Unsaved(error), _) => report_unsaved_journal(&error, cx),
            (NetEvent::Failed(ending) | NetEvent::Ended(ending), _) => self.fail(&ending),
            _ => {}
        }
    }

    fn fail(&mut self, ending: &Ending) {
        self.remark = ending.to_string();
        if matches!(ending, Ending::WrongCode) {
            self.form.code.clear();
        }
        if !matches!(self.stage, LobbyStep::Hosting { .. }) {
            (self.stage, self.peer) = (LobbyStep::Browsing, None);
        }
    }
}

impl Drop for Lobby {
    fn drop(&mut self) {
        if let Some(peer) = self.peer.take() {
            peer.leave();
        }
    }
}
