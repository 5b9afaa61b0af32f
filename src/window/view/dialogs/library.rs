use std::rc::Rc;

use slint::{ComponentHandle, Model, ModelExt, VecModel};
use tr::tr;

use crate::app::dialog::library::{Library, LibraryInput};
use crate::app::dialog::menu::MenuKind;
use crate::app::labels::Listed;
use crate::app::players::labels;
use crate::app::{App, Dialog, DialogInput, Input, PickPurpose, wording};
use crate::board::Stone;
use crate::language::Language;
use crate::paint::{self, Colour};
use crate::players::Roster;
use crate::store::OpenMode;
use crate::store::library::Entry;
use crate::window::sender::{Sender, sending};
use crate::window::ui::{Face, LibraryAdapter, LibraryRow, MainWindow, Overlay};
use crate::window::view::options::Indexed;
use crate::window::view::pictures::{from_slint, painted};
use crate::window::view::players::avatar::{face, nobody};
use crate::window::view::rows::{changed, index, model};

/// Entries are told apart by identity, since comparing thousands on each keystroke would be slow.
#[derive(Clone)]
struct Shown(Rc<Entry>);

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub struct LibraryView {
    shown: Rc<VecModel<Shown>>,
    look: Option<(u32, Colour, Language, u64)>,
    revision: Option<u64>,
}

impl LibraryView {
    pub fn new(window: &MainWindow, sender: &Sender) -> Self {
        let (adapter, shown) =
            (window.global::<LibraryAdapter>(), Rc::<VecModel<Shown>>::default());
        let for_row = |input: fn(Rc<Entry>) -> LibraryInput| {
            let shown = Rc::clone(&shown);
            sending!(sender, window, |_, _, row| Some(DialogInput::Library(input(
                shown.row_data(index(row))?.0
            ))))
        };
        adapter.on_open(for_row(|entry| LibraryInput::Open(entry, OpenMode::Resume)));
        adapter.on_replay(for_row(|entry| LibraryInput::Open(entry, OpenMode::Replay)));
        adapter.on_delete(for_row(LibraryInput::Delete));
        let rows = Rc::clone(&shown);
        adapter.on_open_menu(sending!(sender, window, |_, _, row| {
            Some(Input::OpenMenu(MenuKind::Entry(rows.row_data(index(row))?.0)))
        }));
        adapter.on_choose_player(sending!(sender, || DialogInput::AskPlayer(
            PickPurpose::LibraryFilter
        )));
        let input = DialogInput::Library;
        adapter.on_undo(sending!(sender, || input(LibraryInput::UndoDeletion)));
        adapter.on_search_typed(sending!(sender, |text| input(LibraryInput::Search(text.into()))));
        adapter.on_choose_game(sending!(sender, |it| input(LibraryInput::FilterGame(
            Indexed::at(it)
        ))));
        adapter.on_choose_standing(sending!(sender, |it| input(LibraryInput::FilterResult(
            Indexed::at(it)
        ))));
        Self { shown, look: None, revision: None }
    }

    pub fn clear_unless_shown(&mut self, shown: Option<&Dialog>) {
        if !matches!(shown, Some(Dialog::Library(_))) && self.revision.take().is_some() {
            self.shown.set_vec(Vec::new());
        }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App, library: &Library) -> Overlay {
        self.follow_look(window, app);
        let roster = app.ledger().roster();
        window.global::<LibraryAdapter>().set_player(
            match library.filter().player.and_then(|id| roster.get(id)) {
                Some(profile) => face(profile),
                None if roster.active().count() > 1 => nobody(&tr!("Everyone")),
                None => Face::default(),
            },
        );
        if changed(&mut self.revision, library.revision()) {
            self.show(window, library);
        }
        Overlay::Library
    }

    /// Rebuilds the row model when its look changes. A row is painted only once it is in view.
    fn follow_look(&mut self, window: &MainWindow, app: &App) {
        let canvas = window.get_canvas();
        let (side, behind) = (canvas.thumbnail.unsigned_abs(), from_slint(canvas.behind_stones));
        if changed(&mut self.look, (side, behind, Language::selected(), app.ledger().revision())) {
            let roster = app.ledger().roster().clone();
            let rows =
                Rc::clone(&self.shown).map(move |shown| row(&shown.0, &roster, side, behind));
            window.global::<LibraryAdapter>().set_rows(Rc::new(rows).into());
        }
    }

    fn show(&self, window: &MainWindow, library: &Library) {
        let entries = library.entries();
        self.list(library.found().cloned().map(Shown).collect());

        let adapter = window.global::<LibraryAdapter>();
        let shown = self.shown.row_count();
        let count = match library.unread() {
            Some(0) if shown == entries.len() => tr!("In the library: {}", shown),
            Some(0) => tr!("Found: {} of {}", shown, entries.len()),
            Some(unread) => tr!("Reading… {} of {}", entries.len(), entries.len() + unread),
            None => String::new(),
        };
        let absence = match library.unread() {
            Some(0) if entries.is_empty() => tr!(
                "Every game that you finish or leave is kept here. So is any SGF file that you copy into the games folder."
            ),
            Some(0) if shown == 0 => tr!("No game matches"),
            _ => String::new(),
        };
        adapter.set_search(library.filter().search.as_str().into());
        adapter.set_game(library.filter().kind.index());
        adapter.set_standing(library.filter().standing.index());
        adapter.set_count(count.into());
        adapter.set_absence(absence.into());
        adapter.set_message(library.message().into());
        adapter.set_can_undo(library.can_undo());
    }

    /// Updates the model in one notification, since each costs as much as all the rows.
    fn list(&self, rows: Vec<Shown>) {
        let (shown, count) = (&self.shown, self.shown.row_count());
        let same = shown.iter().zip(&rows).take_while(|(old, new)| old == *new).count();
        if same == count {
            shown.extend_from_slice(&rows[same..]);
        } else if shown.iter().skip(same + 1).eq(rows[same..].iter().cloned()) {
            shown.remove(same);
        } else {
            shown.set_vec(rows);
        }
    }
}

fn row(entry: &Entry, roster: &Roster, side: u32, behind: Colour) -> LibraryRow {
    let players = wording::entry_name(entry, roster).into();
    let game = match &entry.summary {
        Ok(game) => game,
        Err(error) => {
            let (result, details) = (tr!("Cannot be read").into(), error.to_string().into());
            return LibraryRow { players, result, details, ..LibraryRow::default() };
        }
    };
    let thumbnail = painted(side, side, |canvas| paint::thumbnail(canvas, &game.grid, behind));
    let result = match wording::entry_result(entry, roster) {
        Some(result) => result,
        None if game.can_resume => tr!("Unfinished"),
        None => tr!("No result"),
    };
    let owned =
        || Stone::BOTH.into_iter().filter_map(|it| Some((it, roster.get(entry.owners[it]?)?)));
    let percents: Vec<_> =
        owned().filter_map(|(it, _)| Some(format!("{}%", entry.accuracy[it]?))).collect();
    let remarks = [
        game.has_undos.then(|| tr!("With undos")),
        game.was_helped.then(|| tr!("With help")),
        game.has_changed_level.then(|| tr!("Level changed")),
        game.is_played_on.then(|| tr!("From a position")),
        game.is_counted_early.then(|| tr!("Counted early")),
        (game.games > 1).then(|| tr!("{} games", game.games)),
    ];
    let details = [
        game.date.clone(),
        format!("{} {}", game.setup.rules.kind().label(), game.setup.size),
        wording::rules(game.setup.rules),
        game.setup.level().map(|level| tr!("Level {}", level)).unwrap_or_default(),
        game.opening.as_deref().map(labels::opening).unwrap_or_default(),
        tr!("Moves: {}", game.moves),
        game.title.clone(),
    ];
    LibraryRow {
        thumbnail,
        players,
        owners: model(owned().map(|(_, profile)| face(profile))),
        result: result.into(),
        accuracy: if percents.is_empty() {
            "".into()
        } else {
            tr!("Accuracy {}", percents.join(" – ")).into()
        },
        remark: wording::joined(remarks.into_iter().flatten()).into(),
        details: wording::joined(details).into(),
        can_resume: game.can_resume,
        can_replay: true,
    }
}
