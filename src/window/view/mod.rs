//! The views, in the folders and under the names that their markup has. A view reads the app and sends it inputs.

mod board;
mod coach;
mod commands;
mod dialogs;
mod fields;
mod form;
mod learn;
mod menu;
mod notice;
mod options;
mod pictures;
mod places;
mod play;
mod players;
mod rows;
mod settings;
mod study;
mod touch;

use std::rc::Rc;

use slint::ComponentHandle;

use self::coach::{drill, review};
use self::play::{moves, side};
use self::rows::changed;
use self::study::{book, candidates, panel, tree};
use super::platform::clicks::Clicks;
use super::platform::fonts::Fonts;
use super::sender::Sender;
use super::ui::{MainWindow, Shell};
use crate::app::App;
use crate::language::Language;

/// The views remember what they last showed, so that a pointer's move repeats no work.
pub struct Views {
    board: board::BoardView,
    book: book::BookView,
    candidates: candidates::CandidatesView,
    dialogs: dialogs::DialogsView,
    drill: drill::DrillView,
    form: form::FormView,
    moves: moves::MovesView,
    menu: menu::MenuView,
    places: places::PlacesView,
    review: review::ReviewView,
    settings: settings::SettingsView,
    side: side::SideView,
    study: panel::StudyView,
    touch: touch::TouchView,
    tree: tree::TreeView,
    language: Option<Language>,
    fonts: Fonts,
}

impl Views {
    pub fn new(window: &MainWindow, sender: &Sender, clicks: &Rc<Clicks>, fonts: Fonts) -> Self {
        window.global::<Shell>().set_version(env!("CARGO_PKG_VERSION").into());
        commands::connect(window, sender);
        pictures::connect(window);
        Self {
            board: board::BoardView::new(window, sender, clicks),
            book: book::BookView::new(window, sender),
            candidates: candidates::CandidatesView::new(window, sender),
            dialogs: dialogs::DialogsView::new(window, sender),
            drill: drill::DrillView::new(window),
            form: form::FormView::new(window, sender),
            moves: moves::MovesView::new(window, sender),
            menu: menu::MenuView::new(window, sender),
            places: places::PlacesView::new(window, sender),
            review: review::ReviewView::new(window, sender),
            settings: settings::SettingsView::new(window, sender),
            side: side::SideView::new(window),
            study: panel::StudyView::new(window, sender),
            touch: touch::TouchView::new(window),
            tree: tree::TreeView::new(window, sender),
            language: None,
            fonts,
        }
    }

    pub fn render(&mut self, window: &MainWindow, app: &App) {
        self.follow_language(window);
        // The theme and the touch mode come first, since the pictures are painted for them.
        self.touch.render_mode(window, app);
        self.settings.render(window, app);
        self.form.render(window, app);
        self.dialogs.render(window, app);
        window.global::<Shell>().set_status(app.status().into());
        notice::render(window, app);
        self.board.render(window, app);
        self.side.render(window, app);
        self.moves.render(window, app);
        self.study.render(window, app);
        self.candidates.render(window, app);
        self.book.render(window, app);
        self.tree.render(window, app);
        self.review.render(window, app);
        self.drill.render(window, app);
        self.touch.render(window, app);
        self.menu.render(window, app);
        self.places.render(window, app);
    }

    fn follow_language(&mut self, window: &MainWindow) {
        let language = Language::selected();
        if changed(&mut self.language, language) {
            self.fonts.prefer(language);
            // It fails only for a language that was not bundled, which a test rules out.
            _ = slint::select_bundled_translation(language.code());
            options::show(window);
        }
    }
}
