//! Which dialog is shown, and its view.

mod engine;
pub mod files;
mod info;
mod learn;
mod library;
mod list;
mod lobby;
mod menu;
mod new_game;
pub mod opening;
mod play_on;
mod question;

use slint::ComponentHandle;

use self::files::FilesView;
use self::library::LibraryView;
use self::lobby::LobbyView;
use super::rows::changed;
use crate::app::{App, Dialog};
use crate::game::GameKind;
use crate::window::sender::Sender;
use crate::window::ui::{MainWindow, Overlay, Shell};

pub struct DialogsView {
    files: FilesView,
    library: LibraryView,
    lobby: LobbyView,
    revision: Option<u64>,
    /// The game that the Game information sheet has its fields for.
    info: Option<GameKind>,
}

impl DialogsView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        for connect in [
            engine::connect,
            info::connect,
            learn::connect,
            list::connect,
            new_game::connect,
            opening::connect,
            play_on::connect,
            question::connect,
        ] {
            connect(window, sender);
        }
        Self {
            files: FilesView::new(window, sender),
            library: LibraryView::new(window, sender),
            lobby: LobbyView::new(window, sender),
            revision: None,
            info: None,
        }
    }

    /// A dialog's fields are filled only as it comes into view, since the player types in them.
    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let is_new = changed(&mut self.revision, app.dialogs().revision());
        let shown = app.dialogs().shown();
        self.library.render(window, app, is_new);
        match shown {
            Some(Dialog::Files(browser)) => self.files.render(window, browser, is_new),
            Some(Dialog::Lobby(lobby)) => self.lobby.render(window, lobby, app, is_new),
            Some(Dialog::Engine(editor)) => engine::render(window, editor, is_new),
            Some(Dialog::GameInfo(refusal)) => {
                let is_stale = changed(&mut self.info, app.mode().setup().rules.kind()) || is_new;
                info::render(window, app, refusal.as_ref(), is_stale);
            }
            Some(Dialog::NewGame(dialog)) => new_game::render(window, dialog),
            Some(Dialog::PlayOn(dialog)) => play_on::render(window, app, dialog),
            _ if !is_new => {}
            Some(Dialog::Games) => list::show_games(window, &app.mode().as_study()),
            Some(Dialog::Encodings(rows)) => list::show_encodings(window, rows),
            Some(Dialog::Openings) => opening::show_all(window),
            Some(Dialog::Learn) => learn::show(window, app),
            Some(Dialog::EngineLog(log)) => engine::show_log(window, log),
            Some(Dialog::Menu) => menu::show(window, app),
            _ => {}
        }
        if is_new && !matches!(shown, Some(Dialog::Games | Dialog::Encodings(_))) {
            list::clear(window);
        }
        question::render(window, app);
        let shell = window.global::<Shell>();
        shell.set_was_dismissed(app.dialogs().was_dismissed());
        shell.set_overlay(shown.map_or(Overlay::None, overlay));
    }
}

const fn overlay(dialog: &Dialog) -> Overlay {
    match dialog {
        Dialog::NewGame(_) => Overlay::NewGame,
        Dialog::Settings => Overlay::Settings,
        Dialog::Engine(_) => Overlay::Engine,
        Dialog::Files(_) => Overlay::Files,
        Dialog::Library(_) => Overlay::Library,
        Dialog::Lobby(_) => Overlay::Lobby,
        Dialog::GameInfo(_) => Overlay::GameInfo,
        Dialog::PlayOn(_) => Overlay::PlayOn,
        Dialog::Games => Overlay::Games,
        Dialog::Encodings(_) => Overlay::Encodings,
        Dialog::Openings => Overlay::Openings,
        Dialog::Learn => Overlay::Learn,
        Dialog::EngineLog(_) => Overlay::Log,
        Dialog::About => Overlay::About,
        Dialog::Shortcuts => Overlay::Shortcuts,
        Dialog::Menu => Overlay::Menu,
        Dialog::ScreenTrial(_) => Overlay::Trial,
        Dialog::AskResign => Overlay::Resign,
        Dialog::AskLeave(_) => Overlay::Leave,
        Dialog::AskQuit => Overlay::Unsaved,
        Dialog::AskPowerOff => Overlay::PowerOff,
        Dialog::SystemFiles(_) | Dialog::Pin(..) => Overlay::None,
    }
}
