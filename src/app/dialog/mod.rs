//! The dialogs. Each owns its state, and one with logic of its own has a file here.

pub mod about_device;
pub mod diagram;
pub mod engine;
pub mod file_browser;
pub mod learn;
pub mod library;
pub mod lobby;
pub mod menu;
pub mod new_game;
pub mod picker;
pub mod pin;
pub mod play_on;
pub mod players;
pub mod profile;
pub mod question;
pub mod screen_trial;
pub mod settings;

use self::about_device::{AboutDevice, DeviceInput};
use self::diagram::{DiagramEditor, DiagramInput};
use self::engine::{EngineEditor, EngineInput};
use self::file_browser::{BrowserInput, FileBrowser};
use self::learn::{LearnInput, LearnPage};
use self::library::{Library, LibraryInput};
use self::lobby::{Lobby, LobbyInput};
use self::menu::{Menu, MenuKind};
use self::new_game::NewGame;
use self::picker::Picker;
use self::pin::PinPad;
use self::play_on::PlayOn;
use self::players::{PlayersInput, PlayersPage};
use self::profile::{ProfileEditor, ProfileInput};
use self::question::Question;
use self::settings::Tab;
use super::command::Command;
use super::context::Context;
use super::file_request::{FilePurpose, FileRequest, SystemDialogAnswer};
use super::form::{Change, Form};
use super::request::{PickPurpose, Reply, Request};
use crate::board::Stone;
use crate::formats::Encoding;
use crate::game::{Edit, EditError, ProfileId};
use crate::gomoku::opening::RenjuOpening;
use crate::paint::QrCode;

pub enum Dialog {
    NewGame(NewGame),
    Settings(Tab),
    Engine(EngineEditor),
    Files(FileBrowser),
    /// The system's file dialog, in another window.
    SystemFiles(FileRequest),
    Library(Library),
    Players(PlayersPage),
    Picker(Picker),
    Profile(ProfileEditor),
    Lobby(Lobby),
    /// Holds the reason why the last edit was refused, if it was.
    GameInfo(Option<EditError>),
    PlayOn(PlayOn),
    Diagram(Box<DiagramEditor>),
    Games,
    Encodings(Vec<(&'static Encoding, String)>),
    Openings,
    Learn(Box<LearnPage>),
    EngineLog(String),
    About,
    AboutDevice(AboutDevice),
    /// The game for a phone to read, unless it is too long for a code.
    QrCode(Option<QrCode>),
    Shortcuts,
    /// The touch screen that leads to the places.
    Home,
    /// The items of [`MenuKind::More`], as tiles for fingers.
    More,
    Menu(Menu),
    Pin(PinPad),
    Question(Question),
}

/// An input for the top dialog. It is ignored if another kind of dialog is on top.
#[derive(Clone, Debug)]
pub enum DialogInput {
    /// Start in New game and Play on, and Yes to a question.
    Confirm,
    /// The answer to who resigns, or to which side was the player's.
    ChooseSide(Stone),
    /// A change to the draft of New game or Play on.
    Draft(Change),
    /// Whether the new game is to be played over the network.
    SetHosting(bool),
    /// Shows or hides the rules, colour and time of New game.
    ToggleDetails,
    /// Takes the colours and the handicap that New game suggests.
    Balance,
    /// Opens the picker, for a seat of New game or for the library.
    AskPlayer(PickPurpose),
    /// An option of the picker.
    Pick(Option<ProfileId>),
    Players(PlayersInput),
    Profile(ProfileInput),
    ChooseTab(Tab),
    OpenSubmenu(Option<MenuKind>),
    Library(LibraryInput),
    Files(BrowserInput),
    Engine(EngineInput),
    Diagram(DiagramInput),
    Lobby(LobbyInput),
    Device(DeviceInput),
    EditInfo(Edit),
    /// A row of the list of games, or of encodings.
    ChooseRow(usize),
    ChooseOpening(RenjuOpening),
    Learn(LearnInput),
    /// A digit, or none to erase one.
    PinKey(Option<char>),
    SystemDialog(SystemDialogAnswer),
}

impl DialogInput {
    pub(super) const fn needs_pin(&self) -> bool {
        match self {
            Self::Library(input) => matches!(input, LibraryInput::Delete(_)),
            Self::Players(input) => input.needs_pin(),
            _ => false,
        }
    }
}

impl Dialog {
    pub(super) fn update(&mut self, input: DialogInput, cx: &mut Context) -> Reply {
        use DialogInput as Input;
        match (&mut *self, input) {
            (Self::NewGame(dialog), Input::Confirm) => return Reply::close(dialog.start(cx)),
            (Self::NewGame(dialog), Input::Draft(change)) => dialog.change(change),
            (Self::NewGame(dialog), Input::Balance) => dialog.balance(cx),
            (Self::NewGame(dialog), Input::SetHosting(hosts)) => dialog.set_hosting(hosts),
            (Self::NewGame(_), Input::ToggleDetails) => {
                cx.change_settings(|it| it.window.new_game_details ^= true);
            }
            (Self::Menu(menu), Input::OpenSubmenu(submenu)) => menu.submenu = submenu,
            (Self::PlayOn(dialog), Input::Confirm) => return Reply::close(dialog.start()),
            (Self::PlayOn(dialog), Input::Draft(change)) => dialog.change(change),
            (Self::Settings(shown), Input::ChooseTab(tab)) => *shown = tab,
            (Self::Engine(editor), Input::Engine(input)) => return editor.update(input, cx),
            (Self::Diagram(editor), Input::Diagram(input)) => editor.update(input, cx),
            (Self::Diagram(_), Input::Confirm) => {
                return Reply::Stay(Some(Request::ChooseFile(FilePurpose::Diagram)));
            }
            (Self::Files(browser), Input::Files(input)) => browser.update(input, cx),
            (Self::Library(library), Input::Library(input)) => {
                return Reply::Stay(library.update(input, cx));
            }
            (Self::NewGame(_) | Self::Library(_), Input::AskPlayer(purpose)) => {
                return Reply::Stay(Some(Request::Pick(purpose)));
            }
            (Self::Picker(picker), Input::Pick(option)) => return picker.pick(option, cx),
            (Self::Picker(picker), Input::Confirm) => return picker.start(cx),
            (Self::Players(page), Input::Players(input)) => return page.update(input, cx),
            (Self::Profile(editor), Input::Profile(input)) => return editor.update(input, cx),
            (Self::Profile(editor), Input::Confirm) => return editor.save(cx),
            (Self::Lobby(lobby), Input::Lobby(input)) => lobby.update(input, cx),
            (Self::AboutDevice(about), Input::Device(input)) => about.update(input, cx),
            (Self::GameInfo(_), Input::EditInfo(edit)) => {
                return Reply::Stay(Some(Request::EditInfo(edit)));
            }
            (Self::Games, Input::ChooseRow(row)) => return Reply::close(Request::ShowGame(row)),
            (Self::Encodings(rows), Input::ChooseRow(row)) => {
                return Reply::Close(rows.get(row).map(|(it, _)| Request::ReadAgainAs(it)));
            }
            (Self::Openings, Input::ChooseOpening(opening)) => {
                return Reply::close(Request::StartOpening(opening));
            }
            (Self::Learn(page), Input::Learn(input)) => return page.update(input, cx),
            (Self::Pin(pad), Input::PinKey(digit)) => return pad.press(digit, cx),
            (Self::Question(question), Input::Confirm) => return question.confirm(cx),
            (Self::Question(question), Input::ChooseSide(stone)) => return question.choose(stone),
            (Self::SystemFiles(request), Input::SystemDialog(answer)) => {
                return Reply::Close(match answer {
                    SystemDialogAnswer::Chosen(it) => Some(Request::UseFile(request.purpose, it)),
                    SystemDialogAnswer::Unavailable => Some(Request::Browse(request.clone())),
                    SystemDialogAnswer::Cancelled => None,
                });
            }
            _ => {}
        }
        Reply::Stay(None)
    }

    /// Takes what other threads have found, and what the time has brought.
    pub(super) fn poll(&mut self, cx: &mut Context) -> Reply {
        match self {
            Self::Files(browser) => browser.poll().map_or(Reply::Stay(None), Reply::close),
            Self::Library(library) => library.poll(cx).map_or(Reply::Stay(None), Reply::close),
            Self::Lobby(lobby) => lobby.poll(cx).map_or(Reply::Stay(None), Reply::close),
            Self::Engine(editor) => editor.poll(),
            Self::Diagram(editor) => {
                editor.poll();
                Reply::Stay(None)
            }
            Self::Learn(page) => {
                page.poll();
                Reply::Stay(None)
            }
            Self::AboutDevice(about) => {
                about.poll(cx);
                Reply::Stay(None)
            }
            Self::Question(Question::KeepScreen(trial)) => trial.poll(cx),
            _ => Reply::Stay(None),
        }
    }

    /// The draft of the settings that the dialog edits, if it has one.
    pub(super) fn form(&self) -> Option<Form> {
        match self {
            Self::NewGame(dialog) => Some(dialog.form()),
            Self::PlayOn(dialog) => Some(dialog.form()),
            _ => None,
        }
    }

    /// Whether the dialog closes to let the command run.
    pub(super) fn gives_way_to(&self, command: Command) -> bool {
        match self {
            Self::More => !matches!(command, Command::CloseOverlay | Command::Back),
            Self::Home => command.navigates(),
            Self::Learn(_) => command.navigates() && command != Command::Learn,
            Self::Library(_) => command.navigates() && command != Command::Library,
            Self::Players(_) => command.navigates() && command != Command::Players,
            Self::Settings(_) => command.navigates() && command != Command::Settings,
            Self::NewGame(_) => command == Command::Join,
            Self::GameInfo(_) => command == Command::ChooseEncoding,
            Self::Question(Question::Quit) => matches!(command, Command::SaveAs | Command::Quit),
            _ => false,
        }
    }

    /// Whether the dialog has to close when another game takes the board.
    pub(super) const fn is_about_game(&self) -> bool {
        matches!(
            self,
            Self::Library(_)
                | Self::GameInfo(_)
                | Self::PlayOn(_)
                | Self::Diagram(_)
                | Self::Games
                | Self::QrCode(_)
                | Self::Encodings(_)
                | Self::Learn(_)
                | Self::Home
                | Self::Menu(_)
                | Self::EngineLog(_)
                | Self::Question(Question::Resign | Question::WhichSide(_))
        )
    }

    /// Whether it takes the player away from the game. A menu leaves the board in view.
    pub(super) const fn stops_clocks(&self) -> bool {
        !matches!(self, Self::Menu(_))
    }

    /// Whether it has to end in its own way, and cannot just be dropped.
    pub(super) const fn must_be_answered(&self) -> bool {
        matches!(self, Self::Question(Question::KeepScreen(_)) | Self::SystemFiles(_))
    }

    pub(super) const fn closes_on_blanking(&self) -> bool {
        matches!(self, Self::Pin(_) | Self::AboutDevice(_))
    }

    /// Whether the dialog below it stays in view.
    pub(super) const fn shows_lower(&self) -> bool {
        matches!(self, Self::Menu(_) | Self::Pin(_) | Self::SystemFiles(_))
    }
}
