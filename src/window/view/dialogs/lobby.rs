//! The sheet for hosting and joining.

use slint::{ComponentHandle, SharedString};
use tr::tr;

use crate::app::dialog::lobby::{JoinForm, Lobby, LobbyInput, LobbyStep};
use crate::app::labels::Listed;
use crate::app::wording;
use crate::app::{App, DialogInput};
use crate::net::Nearby;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{LobbyAdapter, LobbyStage, MainWindow};
use crate::window::view::rows::{Rows, changed, connected, index, sync};

const MAX_ADDRESSES: usize = 3;

pub struct LobbyView {
    games: Rows<SharedString>,
    lines: Rows<SharedString>,
    wrong_codes: Option<u32>,
}

impl LobbyView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let adapter = window.global::<LobbyAdapter>();
        let with_form = |input: fn(JoinForm) -> LobbyInput| {
            sending!(sender, window, |_, window| Some(DialogInput::Lobby(input(read_form(window)))))
        };
        adapter.on_code_typed(with_form(LobbyInput::CodeTyped));
        adapter.on_proceed(with_form(LobbyInput::Proceed));
        adapter
            .on_choose(sending!(sender, |row| DialogInput::Lobby(LobbyInput::Choose(index(row)))));
        Self {
            games: connected(|it| adapter.set_games(it)),
            lines: connected(|it| adapter.set_lines(it)),
            wrong_codes: None,
        }
    }

    pub fn render(&mut self, window: &MainWindow, lobby: &Lobby, app: &App, is_new: bool) {
        let (adapter, games) = (window.global::<LobbyAdapter>(), lobby.games());
        if changed(&mut self.wrong_codes, lobby.wrong_codes()) || is_new {
            adapter.set_code(SharedString::new());
        }
        if is_new {
            adapter.set_address(SharedString::new());
            adapter.set_name(app.settings().players.name.as_str().into());
        }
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
        adapter.set_chosen(chosen.map_or(-1, |place| place as i32));
        sync(&self.games, games.iter().map(|game| row(game).into()).collect());
        sync(&self.lines, lines.into_iter().map(Into::into).collect());
    }
}

fn read_form(window: &MainWindow) -> JoinForm {
    let adapter = window.global::<LobbyAdapter>();
    let [code, address, name] =
        [adapter.get_code(), adapter.get_address(), adapter.get_name()].map(|it| it.trim().into());
    JoinForm { code, address, name }
}

fn row(game: &Nearby) -> String {
    // Two hosts with no name would look alike.
    let host = match game.addresses.first() {
        Some(address) if game.name.is_empty() => tr!("A player at {}", address.ip()),
        _ => game.name.clone(),
    };
    wording::joined([host, game.kind.label(), format!("{0}×{0}", game.side)])
}
