//! Settings taking effect.

use slint::ComponentHandle;

use super::choosing::Purpose;
use super::state::App;
use super::ui::{self, Overlay, Scheme, SettingsAdapter};
use super::view::{self, options::Listed};
use crate::game::{Level, Terms};
use crate::paint::{Colour, Surface};
use crate::protocol::Lineup;
use crate::store::settings::{Background, Settings, Theme, Window};

impl App {
    /// Takes over what the player has just changed in the dialog or the menu.
    pub fn settings_edited(&mut self) {
        let game = self.session.terms().rules.kind();
        let text_size = self.settings.accessibility.text_size;
        self.settings = view::settings::read(&self.window, game, &self.settings);
        self.follow_text_size(text_size);
        self.apply_settings();
        self.save_settings();
    }

    pub fn reset_settings(&mut self) {
        let window = Window { board_only: false, ..self.settings.window };
        // A panel that is mounted sideways stays so, and a reset is no way round the PIN.
        let Settings { players, screen, pin, engines, .. } = self.settings.clone();
        self.settings = Settings { window, players, screen, pin, engines, ..Settings::default() };
        self.apply_settings();
        self.set_level(Level::default());
        if let Some(play) = self.session.play() {
            self.set_side(self.settings.size(play.table.terms().rules.kind()).width().into());
        }
    }

    pub fn set_level(&mut self, level: Level) {
        self.settings.seating_mut(self.session.terms().rules.kind()).level = level;
        self.session.set_level(level);
        self.save_settings();
    }

    /// Another size starts the same kind of game afresh.
    pub fn set_side(&mut self, side: i32) {
        let terms = self.session.first_terms();
        self.settings.set_side(terms.rules.kind(), side);
        match self.settings.size(terms.rules.kind()) {
            size if size == terms.size => self.save_settings(),
            size if self.session.play().is_some() => self.begin(Terms { size, ..terms }),
            // The players of a record are not the ones at the window.
            _ => {
                self.settings.game = terms.rules.kind();
                let terms = self.settings.deal();
                self.begin(terms);
            }
        }
    }

    /// An item of the menu's list, whose last leads to the dialog.
    pub fn choose_size(&mut self, index: usize) {
        let preset = view::options::preset_sides(self.session.terms().rules.kind()).get(index);
        self.window.global::<SettingsAdapter>().set_asks_other_size(preset.is_none());
        match preset {
            Some(&side) => self.set_side(side),
            None => self.overlay = Overlay::Settings,
        }
        self.settings_are_stale = true;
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
        self.settings_are_stale = true;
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

    pub fn shown_surface(&self) -> Surface {
        self.surface(self.settings.board.background).unwrap_or(Surface::Wood)
    }

    pub fn save_settings(&mut self) {
        self.session.store.save_settings(&self.settings);
        self.settings_are_stale = true;
    }

    pub fn show_settings(&self) {
        let surfaces = Background::ALL.iter().map(|&background| self.surface(background));
        let terms = self.session.terms();
        let playing =
            terms.opponent().filter(|_| self.session.play().is_some_and(|it| !it.is_over()));
        let level = playing
            .and_then(|stone| terms.players[stone].level())
            .unwrap_or(self.settings.seating(terms.rules.kind()).level);
        view::settings::show(&self.window, &self.settings, terms, level, self.session.store.home());
        self.window.global::<SettingsAdapter>().set_is_device(self.environment.device.is_some());
        if self.overlay == Overlay::Settings {
            view::settings::show_installed(&self.window, &self.engines_on_offer());
        }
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
        self.lineup.set(Lineup {
            programs: self.settings.engines.clone(),
            network: self.settings.go.network().map(Into::into),
            resigns: self.settings.go.resigns,
        });
        self.session.set_undo_limit(self.settings.undo_limit.per_game());
        self.window.invoke_select_scheme(match self.settings.theme {
            Theme::Light => Scheme::Light,
            Theme::Dark => Scheme::Dark,
            Theme::System => Scheme::System,
        });
        let theme = self.window.global::<ui::Theme>();
        theme.set_high_contrast(self.settings.accessibility.high_contrast);
        theme.set_reduced_motion(self.settings.accessibility.reduced_motion);
        self.apply_text_size();
        let language = self.settings.language.resolve(&self.environment.locales);
        self.views.speak(&self.window, language);
    }
}
