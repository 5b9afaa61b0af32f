//! The sheet for hosting and joining.

use slint::{ComponentHandle, SharedString};
use tr::tr;

use super::options::Listed;
use super::{Rows, connected, sync};
use crate::app::lobby::{Lobby, Stage};
use crate::app::ui::{LobbyAdapter, LobbyStage, MainWindow};
use crate::app::wording;
use crate::net::Nearby;

const MOST_ADDRESSES: usize = 3;

pub struct LobbyView {
    games: Rows<SharedString>,
    lines: Rows<SharedString>,
}

/// What the guest has typed.
pub struct Form {
    pub code: String,
    pub address: String,
    pub name: String,
}

impl LobbyView {
    pub fn new(window: &MainWindow) -> Self {
        let adapter = window.global::<LobbyAdapter>();
        Self {
            games: connected(|it| adapter.set_games(it)),
            lines: connected(|it| adapter.set_lines(it)),
        }
    }

    pub fn show(&self, window: &MainWindow, lobby: &Lobby) {
        let (adapter, games) = (window.global::<LobbyAdapter>(), lobby.games());
        let (stage, lines) = match &lobby.stage {
            Stage::Hosting { terms, code, addresses } => {
                adapter.set_shown_code(code.map(|it| it.to_string()).unwrap_or_default().into());
                let addresses = addresses.iter().take(MOST_ADDRESSES).map(ToString::to_string);
                adapter.set_addresses(addresses.collect::<Vec<_>>().join("\n").into());
                (LobbyStage::Hosting, vec![wording::game_and_terms(terms)])
            }
            Stage::Browsing => (LobbyStage::Browsing, Vec::new()),
            Stage::Joining => (LobbyStage::Joining, Vec::new()),
            Stage::Reading(duel) => (LobbyStage::Reading, wording::invitation(duel.table.terms())),
        };
        adapter.set_stage(stage);
        adapter.set_remark(lobby.remark.as_str().into());
        let chosen = games.iter().position(|game| Some(game) == lobby.chosen(&games));
        adapter.set_chosen(chosen.map_or(-1, |place| place as i32));
        sync(&self.games, games.iter().map(|game| row(game).into()).collect());
        sync(&self.lines, lines.into_iter().map(Into::into).collect());
    }
}

pub fn begin_form(window: &MainWindow, name: &str) {
    let adapter = window.global::<LobbyAdapter>();
    clear_code(window);
    adapter.set_address(SharedString::new());
    adapter.set_name(name.into());
}

pub fn clear_code(window: &MainWindow) {
    window.global::<LobbyAdapter>().set_code(SharedString::new());
}

pub fn read_form(window: &MainWindow) -> Form {
    let adapter = window.global::<LobbyAdapter>();
    let [code, address, name] =
        [adapter.get_code(), adapter.get_address(), adapter.get_name()].map(|it| it.trim().into());
    Form { code, address, name }
}

fn row(game: &Nearby) -> String {
    // Two hosts with no name would look alike.
    let host = match game.addresses.first() {
        Some(address) if game.name.is_empty() => tr!("A player at {}", address.ip()),
        _ => game.name.clone(),
    };
    wording::joined([host, game.kind.label(), format!("{0}×{0}", game.side)])
}
