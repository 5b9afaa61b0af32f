//! The sheet for hosting and joining.

use slint::{ComponentHandle, SharedString};
use tr::tr;

use crate::app::DialogInput;
use crate::app::dialog::lobby::{Lobby, LobbyInput, LobbyStep};
use crate::app::labels::Listed;
use crate::app::wording;
use crate::net::Nearby;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{LobbyAdapter, LobbyStage, MainWindow, Overlay};
use crate::window::view::rows::{Rows, connected, index, sync};

const MAX_ADDRESSES: usize = 3;

pub struct LobbyView {
    games: Rows<SharedString>,
    lines: Rows<SharedString>,
}

impl LobbyView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<LobbyAdapter>();
        let input = DialogInput::Lobby;
        adapter.on_code_typed(sending!(sender, |text| input(LobbyInput::Code(text.into()))));
        adapter.on_address_typed(sending!(sender, |text| input(LobbyInput::Address(text.into()))));
        adapter.on_name_typed(sending!(sender, |text| input(LobbyInput::Name(text.into()))));
        adapter.on_proceed(sending!(sender, || input(LobbyInput::Proceed)));
        adapter.on_choose(sending!(sender, |row| input(LobbyInput::Choose(index(row)))));
        Self {
            games: connected(|it| adapter.set_games(it)),
            lines: connected(|it| adapter.set_lines(it)),
        }
    }

    pub fn render(&mut self, window: &MainWindow, lobby: &Lobby) -> Overlay {
        let (adapter, games) = (window.global::<LobbyAdapter>(), lobby.games());
        adapter.set_code(lobby.form().code.as_str().into());
        adapter.set_address(lobby.form().address.as_str().into());
        adapter.set_name(lobby.form().name.as_str().into());
        let (stage, lines) = match lobby.stage() {
            LobbyStep::Hosting { setup, code, addresses } => {
                adapter.set_shown_code(code.map(|it| it.to_string()).unwrap_or_default().into());
                let addresses = addresses.iter().take(MAX_ADDRESSES).map(ToString::to_string);
                adapter.set_addresses(addresses.collect::<Vec<_>>().join("\n").into());
                (LobbyStage::Hosting, vec![wording::game_and_setup(setup)])
            }
            LobbyStep::Browsing => (LobbyStage::Browsing, Vec::new()),
            LobbyStep::Joining => (LobbyStage::Joining, Vec::new()),
            LobbyStep::Reading(net_game) => {
                (LobbyStage::Reading, wording::invitation(net_game.table.setup()))
            }
        };
        adapter.set_stage(stage);
        adapter.set_remark(lobby.remark().into());
        let chosen = games.iter().position(|game| Some(game) == lobby.chosen(&games));
        adapter.set_chosen(chosen.map_or(-1, |index| index as i32));
        sync(&self.games, games.iter().map(|game| row(game).into()).collect());
        sync(&self.lines, lines.into_iter().map(Into::into).collect());
        Overlay::Lobby
    }
}

fn row(game: &Nearby) -> String {
    // Two hosts with no name would look alike.
    let host = match game.addresses.first() {
        Some(address) if game.name.is_empty() => tr!("A player at {}", address.ip()),
        _ => game.name.clone(),
    };
    wording::joined([host, game.kind.label(), format!("{0}×{0}", game.side)])
}
