//! Which dialog is shown, and its view.

mod about_device;
mod diagram;
mod engine;
mod files;
mod home;
mod info;
mod library;
mod list;
mod lobby;
mod more;
mod new_game;
pub mod opening;
mod pin;
mod play_on;
mod qr_code;
mod question;
mod shortcuts;

use slint::ComponentHandle;

use self::about_device::AboutDeviceView;
use self::diagram::DiagramView;
use self::files::FilesView;
use self::library::LibraryView;
use self::lobby::LobbyView;
use self::more::MoreView;
use super::learn::sheet::LearnView;
use super::players::picker::PickerView;
use super::players::profile::ProfileView;
use super::players::sheet::PlayersView;
use super::rows::changed;
use crate::app::{App, Dialog};
use crate::game::GameKind;
use crate::window::sender::Sender;
use crate::window::ui::{MainWindow, Overlay, Shell};

pub struct DialogsView {
    about_device: AboutDeviceView,
    diagram: DiagramView,
    files: FilesView,
    learn: LearnView,
    library: LibraryView,
    lobby: LobbyView,
    more: MoreView,
    picker: PickerView,
    players: PlayersView,
    profile: ProfileView,
    revision: Option<u64>,
    /// What the home screen was drawn for: the side of its pictures, the board, the results and
    /// Power off.
    home: Option<(i32, u64, u64, bool)>,
    /// The game that the Game information sheet has its fields for.
    info: Option<GameKind>,
    /// The room that the QR code was drawn for.
    qr_code: Option<i32>,
}

impl DialogsView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        for connect in [
            engine::connect,
            info::connect,
            list::connect,
            new_game::connect,
            opening::connect,
            pin::connect,
        ] {
            connect(window, sender);
        }
        Self {
            about_device: AboutDeviceView::new(window, sender),
            diagram: DiagramView::new(window, sender),
            files: FilesView::new(window, sender),
            learn: LearnView::new(window, sender),
            library: LibraryView::new(window, sender),
            lobby: LobbyView::new(window, sender),
            more: MoreView::new(window),
            picker: PickerView::new(window, sender),
            players: PlayersView::new(window, sender),
            profile: ProfileView::new(window, sender),
            revision: None,
            home: None,
            info: None,
            qr_code: None,
        }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        let (is_new, shown) =
            (changed(&mut self.revision, app.dialogs().revision()), app.dialogs().shown());
        // Their rows would keep a library or a collection in memory.
        if is_new {
            list::clear(window);
            qr_code::clear(window);
            self.learn.clear_unless_shown(window, shown);
            self.library.clear_unless_shown(shown);
        }
        window.set_overlay(shown.map_or(Overlay::None, |it| self.show(window, app, it, is_new)));
        pin::render(window, app);
        about_device::render_touch_test(window, app);
        let shell = window.global::<Shell>();
        shell.set_was_dismissed(app.dialogs().was_dismissed());
        shell.set_modal(
            window.get_overlay() != Overlay::None
                || pin::is_open(app)
                || app.dialogs().menu().is_some(),
        );
    }

    fn is_home_stale(&mut self, window: &MainWindow, app: &App) -> bool {
        let side = window.get_canvas().home_picture;
        changed(
            &mut self.home,
            (side, app.board_revision(), app.ledger().revision(), app.situation().may_power_off),
        )
    }

    /// Fills a dialog's sheet, and names it. One that cannot change is filled only as it opens.
    fn show(&mut self, window: &MainWindow, app: &App, dialog: &Dialog, is_new: bool) -> Overlay {
        match dialog {
            Dialog::NewGame(dialog) => new_game::render(window, app, dialog),
            Dialog::PlayOn(dialog) => play_on::render(window, app, dialog),
            Dialog::Diagram(editor) => self.diagram.render(window, editor, is_new),
            Dialog::Engine(editor) => engine::render(window, editor),
            Dialog::Files(browser) => self.files.render(window, browser, is_new),
            Dialog::Learn(page) => self.learn.render(window, app, page, is_new),
            Dialog::Library(library) => self.library.render(window, app, library),
            Dialog::Players(page) => self.players.render(window, app, page),
            Dialog::Picker(picker) => self.picker.render(window, app, picker),
            Dialog::Profile(editor) => self.profile.render(window, app, editor),
            Dialog::Lobby(lobby) => self.lobby.render(window, lobby),
            Dialog::Question(question) => question::render(window, app, question),
            Dialog::GameInfo(refusal) => {
                let is_stale = changed(&mut self.info, app.mode().setup().rules.kind()) || is_new;
                info::render(window, app, refusal.as_ref(), is_stale)
            }
            Dialog::AboutDevice(about) => self.about_device.render(about),
            Dialog::QrCode(code) if changed(&mut self.qr_code, window.get_canvas().qr_code) => {
                qr_code::show(window, code.as_ref())
            }
            Dialog::More => self.more.render(app),
            Dialog::Home if self.is_home_stale(window, app) => home::show(window, app),
            _ if !is_new => window.get_overlay(),
            Dialog::Games => list::show_games(window, &app.mode().as_study()),
            Dialog::Encodings(rows) => list::show_encodings(window, rows),
            Dialog::Openings => opening::show_all(window),
            Dialog::EngineLog(log) => engine::show_log(window, log),
            Dialog::Home => home::show(window, app),
            Dialog::QrCode(code) => qr_code::show(window, code.as_ref()),
            Dialog::Settings(_) => Overlay::Settings,
            Dialog::About => Overlay::About,
            Dialog::Shortcuts => shortcuts::show(window, app),
            Dialog::Menu(_) | Dialog::SystemFiles(_) | Dialog::Pin(_) => Overlay::None,
        }
    }
}
