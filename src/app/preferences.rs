//! Settings taking effect.

use std::time::Duration;

use slint::{ComponentHandle, LogicalSize, TimerMode};

use super::files::Purpose;
use super::state::App;
use super::ui::{Overlay, Scheme, SettingsAdapter};
use super::view::{self, options::Listed};
use crate::game::Terms;
use crate::language::Language;
use crate::paint::{Colour, Surface};
use crate::store::settings::{Background, LanguageChoice, Settings, Side, Theme, Window, Within};

impl App {
    /// Takes over what the player has just changed in the dialog or the menu.
    pub fn settings_edited(&mut self) {
        let shown = self.shown_settings();
        let edited = view::settings::read(&self.window, &shown);
        self.change_settings(&shown, edited);
    }

    pub fn reset_settings(&mut self) {
        let defaults = Settings { window: self.settings.window, ..Settings::default() };
        let shown = self.shown_settings();
        self.settings = defaults.clone();
        self.change_settings(&shown, defaults);
    }

    pub fn choose_size(&mut self, index: usize) {
        let adapter = self.window.global::<SettingsAdapter>();
        match view::options::SIZES.get(index) {
            Some(&side) => adapter.set_size(side),
            None => self.overlay = Overlay::Settings,
        }
        adapter.set_asks_other_size(self.overlay == Overlay::Settings);
        self.settings_edited();
    }

    pub fn choose_background(&mut self, index: i32) {
        match Background::at(index) {
            Background::Picture => self.use_kept_picture(),
            Background::Colour => {
                self.overlay = Overlay::Settings;
                self.set_background(Background::Colour);
            }
            preset => self.set_background(preset),
        }
        self.show_settings();
    }

    pub fn set_background(&mut self, background: Background) {
        self.settings.board.background = background;
        self.save_settings();
    }

    pub fn type_colour(&mut self, code: &str) {
        if let Ok(colour) = code.parse::<Colour>() {
            self.settings.board.colour = colour;
            self.save_settings();
        }
    }

    pub fn pick_picture(&mut self) {
        self.choose_file(Purpose::Picture);
    }

    /// What a background looks like. The picture has no look until one has been read.
    pub fn surface(&self, background: Background) -> Option<Surface> {
        let look = &self.settings.board;
        Some(match background {
            Background::Wood => Surface::Wood,
            Background::Classic => Surface::Plain(Surface::CLASSIC),
            Background::Cream => Surface::Plain(Surface::CREAM),
            Background::Slate => Surface::Plain(Surface::SLATE),
            Background::Colour => Surface::Plain(look.colour),
            Background::Picture => Surface::Picture(self.picture.clone()?, look.picture_fit),
        })
    }

    pub fn save_settings(&mut self) {
        self.session.store.save_settings(&self.settings);
        self.show_settings();
    }

    pub fn show_settings(&self) {
        let surfaces = Background::ALL.iter().map(|&background| self.surface(background));
        view::settings::show(&self.window, &self.shown_settings(), self.session.store.home());
        if self.overlay == Overlay::Settings && self.views.swatch_side > 0 {
            view::settings::show_swatches(
                &self.window,
                surfaces,
                self.settings.board.stones,
                self.views.swatch_side,
            );
        }
    }

    pub fn apply_settings(&mut self) {
        self.session.set_undo_limit(self.settings.undo_limit.per_game());
        self.window.invoke_select_scheme(match self.settings.theme {
            Theme::Light => Scheme::Light,
            Theme::Dark => Scheme::Dark,
            Theme::System => Scheme::System,
        });
        let language = match self.settings.language {
            LanguageChoice::English => Language::English,
            LanguageChoice::Chinese => Language::Chinese,
            LanguageChoice::System => {
                let mut known = self
                    .environment
                    .locales
                    .iter()
                    .filter_map(|locale| Language::of_locale(locale));
                known.next().unwrap_or(Language::English)
            }
        };
        self.views.speak(&self.window, language);
        self.show_settings();
    }

    pub fn restore_window(&self) {
        let Window { width, height, maximized } = self.settings.window;
        self.window.window().set_size(LogicalSize::new(width.get() as f32, height.get() as f32));
        self.window.window().set_maximized(maximized);
    }

    /// Saves the size once the player has let go of the window's edge.
    pub fn resized(&mut self) {
        let handle = self.handle.clone();
        let remember = move || handle.update(Self::remember_window);
        self.resize_timer.start(TimerMode::SingleShot, Duration::from_millis(400), remember);
    }

    pub fn remember_window(&mut self) {
        let window = self.window.window();
        let size = window.size().to_logical(window.scale_factor());
        let mut state = Window { maximized: window.is_maximized(), ..self.settings.window };
        if !state.maximized {
            state.width = Within::clamped(size.width.round() as i32);
            state.height = Within::clamped(size.height.round() as i32);
        }
        if !window.is_fullscreen() && !window.is_minimized() && state != self.settings.window {
            self.settings.window = state;
            self.session.store.save_settings(&self.settings);
        }
    }

    /// The settings, with the size and level of the game on the board, which may come from a file.
    fn shown_settings(&self) -> Settings {
        let terms = self.session.table().terms();
        let playing = terms.computer().filter(|_| !self.session.is_over());
        let mut shown = self.settings.clone();
        shown.gomoku.size = Side::clamped(terms.size.width().into());
        shown.gomoku.level =
            playing.and_then(|stone| terms.players[stone].level).unwrap_or(shown.gomoku.level);
        shown
    }

    fn change_settings(&mut self, shown: &Settings, edited: Settings) {
        let (level, side, size) =
            (edited.gomoku.level, edited.gomoku.size, edited.gomoku.board_size());
        self.settings = Settings { gomoku: self.settings.gomoku, ..edited };
        if level != shown.gomoku.level {
            self.settings.gomoku.level = level;
            self.session.set_level(level);
        }
        if side != shown.gomoku.size {
            self.settings.gomoku.size = side;
            self.begin(Terms { size, ..self.session.table().terms().clone() });
        }
        self.session.store.save_settings(&self.settings);
        self.apply_settings();
    }
}
