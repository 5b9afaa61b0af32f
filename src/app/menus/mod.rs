//! What each menu lists, and which commands have a button beside the board.

mod buttons;
mod item;

use std::rc::Rc;

use tr::tr;

pub use self::buttons::buttons;
pub use self::item::{Item, Target};
use super::dialog::library::LibraryInput;
use super::dialog::menu::MenuKind;
use super::effect::WindowSize;
use super::labels::Listed;
use super::{App, Change, Command, DialogInput, Input, Mode};
use crate::board::Size;
use crate::store::library::Entry;
use crate::store::settings::Background;
use crate::store::{OpenMode, file_name};

pub fn title(kind: &MenuKind) -> String {
    match kind {
        MenuKind::Game => tr!("Game"),
        MenuKind::File => tr!("File"),
        MenuKind::Study => tr!("Study"),
        MenuKind::View => tr!("View"),
        MenuKind::Help => tr!("Help"),
        MenuKind::Recent => tr!("Open recent"),
        MenuKind::Steps => tr!("Go to"),
        MenuKind::Search => tr!("Engine"),
        MenuKind::Book => tr!("Book"),
        MenuKind::BoardSize => tr!("Board size"),
        MenuKind::Background => tr!("Background"),
        MenuKind::Turn => tr!("Turn the board"),
        MenuKind::WindowSize => tr!("Window size"),
        MenuKind::More | MenuKind::Board | MenuKind::Tree | MenuKind::Entry(_) => tr!("More"),
    }
}

/// A menu's items, without those of another game or mode.
pub fn items(kind: &MenuKind, app: &App) -> Vec<Item> {
    use Command::*;
    let of = |commands: &[Command]| Item::of_commands(commands, app);
    let below = |kind: MenuKind| vec![Item::submenu(title(&kind), kind)];
    let look = || [MenuKind::BoardSize, MenuKind::Background, MenuKind::Turn].map(below).concat();
    let groups = match kind {
        MenuKind::Game => vec![
            of(&[NewGame, Rematch, Openings, BringBack]),
            of(&[Undo, Redo]),
            of(&[Pass, StartCount, MoveNow, TogglePause, OfferDraw, Resign]),
            of(&[Host, Join, Leave]),
            of(&[Players, SwitchPlayer]),
        ],
        MenuKind::File => vec![
            [of(&[Open]), recent_menu(app), of(&[Library])].concat(),
            of(&[Save, SaveAs, ExportDiagram, ShowQrCode, GameInfo]),
            of(&[CopySgf, CopyMoves, Paste]),
            of(&[Settings, Quit]),
        ],
        MenuKind::Study => vec![
            of(&[
                Hint,
                ToggleEstimate,
                ToggleAnalysis,
                ToggleReview,
                PreviousPuzzle,
                Next,
                ShowWhy,
                Define,
                TryAgain,
                ShowBetter,
            ]),
            [of(&[ToggleStudy, EmptyBoard, PlayOn]), below(MenuKind::Steps)].concat(),
            match app.situation().is_analysing_record() {
                true => [MenuKind::Search, MenuKind::Book].map(below).concat(),
                false => Vec::new(),
            },
            of(&[ToggleTools, Promote, DeleteBranch]),
            of(&[Learn, SolveFile]),
        ],
        MenuKind::View => vec![
            look(),
            switches(app),
            [below(MenuKind::WindowSize), board_only(app), of(&[ToggleFullScreen])].concat(),
        ],
        MenuKind::Help => vec![of(&[Shortcuts, About])],

        MenuKind::Recent => vec![recent_files(app)],
        MenuKind::Steps => vec![
            of(&[FirstMove, PreviousMove, NextMove, LastMove, ToggleAutoplay]),
            of(&[VariationAbove, VariationBelow]),
            of(&[PreviousGame, NextGame, ListGames]),
        ],
        MenuKind::Search => vec![
            of(&[FindWin, FindWinByFours, AllDefences]),
            of(&[FifthMoves, BalancedMoves]),
            of(&[SearchArea, SearchAll]),
        ],
        MenuKind::Book => {
            vec![of(&[ToggleBook, AddBookFolder]), of(&[Merge, CarryProofs, ToggleGuessing])]
        }
        MenuKind::BoardSize => vec![sizes(app), size_warning(app)],
        MenuKind::Background => vec![backgrounds(app)],
        MenuKind::Turn => vec![of(&[Rotate, Mirror, Upright])],
        MenuKind::WindowSize => {
            vec![
                WindowSize::ALL
                    .iter()
                    .map(|&it| Item::new(it.label(), Input::Resize(it)))
                    .collect(),
            ]
        }

        MenuKind::More => more(app).iter().map(|group| of(group)).collect(),
        MenuKind::Board => vec![
            match app.mode() {
                Mode::Study(_) => of(&[PlayOn, Pass, ToggleAnalysis, ToggleEstimate, ToggleTools]),
                _ => of(&[Undo, Pass, Hint, ToggleEstimate]),
            },
            look(),
            of(&[CopySgf, Paste, ExportDiagram]),
        ],
        MenuKind::Tree => vec![of(&[Promote, DeleteBranch]), of(&[PlayOn, CopyMoves])],
        MenuKind::Entry(entry) => vec![for_entry(entry)],
    };
    Item::grouped(groups)
}

/// The commands under More. One that is unavailable for now keeps its place.
fn more(app: &App) -> Vec<Vec<Command>> {
    use Command::*;
    let mut groups = match app.mode() {
        Mode::Play(_) if app.is_touch() => vec![
            vec![
                Undo,
                Redo,
                Hint,
                ToggleEstimate,
                StartCount,
                MoveNow,
                TogglePause,
                OfferDraw,
                Resign,
            ],
            vec![Leave, NewGame, BringBack, Openings, Open, SaveAs, ShowQrCode, Rotate],
        ],
        Mode::Play(_) => vec![
            vec![Redo, StartCount, MoveNow, OfferDraw, Leave],
            vec![ToggleAnalysis, ToggleReview],
            vec![BringBack, Openings, SaveAs, Rotate],
        ],
        Mode::Study(_) => vec![
            vec![ToggleTools, Undo, Redo, Pass, Promote, DeleteBranch],
            vec![ToggleReview, ToggleAnalysis, ToggleEstimate, PlayOn, SolveFile, ListGames],
            vec![FindWin, AllDefences, SearchArea, EmptyBoard],
            vec![ToggleBook, ToggleGuessing, Merge, CarryProofs],
            vec![GameInfo, Open, Save, SaveAs, ExportDiagram, ShowQrCode, Rotate, Mirror],
        ],
        Mode::Puzzle(..) => vec![vec![Hint, TryAgain, PreviousPuzzle, Next], vec![Rotate, Mirror]],
    };
    let is_wanted = |command: &Command| match command {
        Save => app.mode().game().save_path().is_some(),
        Openings => app.mode().setup().rules.is_renju(),
        _ => true,
    };
    groups.iter_mut().for_each(|group| group.retain(is_wanted));
    groups
}

fn recent_menu(app: &App) -> Vec<Item> {
    let item = Item::submenu(title(&MenuKind::Recent), MenuKind::Recent);
    vec![Item { is_enabled: !app.recent().paths().is_empty(), ..item }]
}

/// Files of the same name are told apart by their folders.
fn recent_files(app: &App) -> Vec<Item> {
    let paths = app.recent().paths();
    let item = |path: &std::path::PathBuf| {
        let is_shared = paths.iter().any(|it| it != path && it.file_name() == path.file_name());
        let name = match path.parent() {
            Some(folder) if is_shared => format!("{} – {}", file_name(path), file_name(folder)),
            _ => file_name(path),
        };
        Item::new(name, Input::OpenBehindPin(path.clone()))
    };
    paths.iter().map(item).collect()
}

fn sizes(app: &App) -> Vec<Item> {
    let form = app.form();
    let is_shown = |side: i32| Size::square(side as u8) == Some(form.size());
    let preset = |&side: &i32| {
        Item::new(format!("{side}×{side}"), Change::Side(side)).ticked(is_shown(side))
    };
    let is_other = !form.preset_sides().iter().copied().any(is_shown);
    let other = Item::new(tr!("Other…"), Command::Settings).ticked(is_other);
    form.preset_sides().iter().map(preset).chain([other]).collect()
}

fn size_warning(app: &App) -> Vec<Item> {
    let warning = Item { is_enabled: false, ..Item::new(app.effect_of_resizing(), Input::Wake) };
    if warning.label.is_empty() { Vec::new() } else { vec![warning] }
}

fn backgrounds(app: &App) -> Vec<Item> {
    let shown = app.preferences().background(&app.settings().board);
    let item = |&it: &Background| Item::new(it.label(), Change::Background(it)).ticked(it == shown);
    Background::ALL.iter().map(item).collect()
}

fn switches(app: &App) -> Vec<Item> {
    let look = app.settings().board;
    vec![
        Item::new(tr!("Coordinates"), Change::Coordinates(!look.coordinates))
            .ticked(look.coordinates),
        Item::new(tr!("Move numbers"), Change::MoveNumbers(!look.move_numbers))
            .ticked(look.move_numbers),
    ]
}

fn board_only(app: &App) -> Vec<Item> {
    vec![Item::of_command(Command::ToggleBoardOnly, app).ticked(app.settings().window.board_only)]
}

fn for_entry(entry: &Rc<Entry>) -> Vec<Item> {
    let item = |label, input| Item::new(label, DialogInput::Library(input));
    let open = |label, open_mode| item(label, LibraryInput::Open(Rc::clone(entry), open_mode));
    let summary = entry.summary.as_ref().ok();
    let resume =
        summary.is_some_and(|it| it.can_resume).then(|| open(tr!("Resume"), OpenMode::Resume));
    let replay = summary.map(|_| open(tr!("Replay"), OpenMode::Replay));
    let delete = item(tr!("Delete"), LibraryInput::Delete(Rc::clone(entry)));
    [resume, replay, Some(delete)].into_iter().flatten().collect()
}
