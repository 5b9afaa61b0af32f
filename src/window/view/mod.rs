//! The views, one file each, named as their markup is. A view reads the app and sends it inputs.

mod banner;
mod board;
mod candidates;
mod commands;
mod dialogs;
mod drill;
mod engine;
mod fields;
mod files;
mod form;
mod frame;
mod info;
mod keyboard;
mod learn;
mod library;
mod list;
mod lobby;
mod menu;
mod moves;
mod new_game;
mod notice;
mod opening;
mod options;
mod ownership;
mod pictures;
mod play_on;
mod question;
mod review;
mod rows;
mod settings;
mod side;
mod signs;
mod stones;
mod study;
mod touch;
mod tree;

use std::rc::Rc;

use slint::ComponentHandle;

use self::rows::changed;
use super::platform::clicks::Clicks;
use super::platform::fonts::Fonts;
use super::sender::Sender;
use super::ui::{MainWindow, Shell};
use crate::app::App;
use crate::language::Language;

/// The views remember what they last showed, so that a pointer's move repeats no work.
pub struct Views {
    board: board::BoardView,
    commands: commands::CommandsView,
    dialogs: dialogs::DialogsView,
    drill: drill::DrillView,
    form: form::FormView,
    moves: moves::MovesView,
    recent: files::RecentView,
    review: review::ReviewView,
    settings: settings::SettingsView,
    side: side::SideView,
    study: study::StudyView,
    touch: touch::TouchView,
    tree: tree::TreeView,
    language: Option<Language>,
    fonts: Fonts,
}

impl Views {
    pub fn new(window: &MainWindow, sender: &Sender, clicks: &Rc<Clicks>, fonts: Fonts) -> Self {
        window.global::<Shell>().set_version(env!("CARGO_PKG_VERSION").into());
        keyboard::connect(window);
        Self {
            board: board::BoardView::new(window, sender, clicks),
            commands: commands::CommandsView::new(window, sender),
            dialogs: dialogs::DialogsView::new(window, sender),
            drill: drill::DrillView::new(window),
            form: form::FormView::new(window, sender),
            moves: moves::MovesView::new(window, sender),
            recent: files::RecentView::new(window, sender),
            review: review::ReviewView::new(window, sender),
            settings: settings::SettingsView::new(window, sender),
            side: side::SideView::new(window),
            study: study::StudyView::new(window, sender),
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
        let banner = banner::of(app);
        self.commands.render(app, &banner.primary);
        self.side.render(window, app, banner);
        self.moves.render(window, app);
        self.study.render(window, app);
        self.tree.render(window, app);
        self.review.render(window, app);
        self.drill.render(window, app);
        self.touch.render(window, app);
        self.recent.render(window, app);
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
