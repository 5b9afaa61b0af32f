//! Putting another game on the board.

use tr::tr;

use super::session::begun;
use super::state::App;
use super::ui::Overlay;
use super::{view, wording};
use crate::board::Orientation;
use crate::game::{Table, Terms};
use crate::store::settings::{ColourChoice, Settings};
use crate::store::{Game, file_name};

impl App {
    pub fn offer_new_game(&mut self) {
        view::new_game::show(&self.window, &self.settings);
        self.draft = Some(self.settings.clone());
        self.overlay = Overlay::NewGame;
    }

    pub fn draft_edited(&mut self) {
        if let Some(draft) = &mut self.draft {
            view::new_game::read(&self.window, draft);
            view::new_game::show(&self.window, draft);
        }
    }

    /// Starts the game that the New game dialog describes.
    pub fn start_game(&mut self) {
        self.draft_edited();
        let Some(draft) = self.draft.take() else { return };
        self.settings = Settings { window: self.settings.window, ..draft };
        self.overlay = Overlay::None;
        let terms = self.settings.deal();
        self.begin(terms);
    }

    pub fn begin(&mut self, terms: Terms) {
        self.replace_game(begun(Table::new(terms)));
        self.save_settings();
    }

    pub fn rematch(&mut self) {
        let mut terms = self.session.terms().clone();
        let choices = self.settings.seating_mut(terms.rules.kind());
        if choices.colour == ColourChoice::Alternate {
            choices.played_black_last = !choices.played_black_last;
            std::mem::swap(&mut terms.players.black, &mut terms.players.white);
        }
        if let Some(stone) = terms.computer() {
            terms.players[stone].level = Some(self.settings.gomoku.level);
        }
        self.begin(terms);
    }

    pub fn bring_back(&mut self) {
        let Some(game) = self.session.take_previous() else { return };
        self.replace_game(game);
        if let Some(terms) = self.session.play().map(|play| play.table.terms()) {
            self.settings.set_side(terms.rules.kind(), terms.size.width().into());
            self.save_settings();
        }
    }

    pub fn replace_game(&mut self, game: Game) {
        // These sheets speak of the old game.
        self.close_library();
        let about_it = [Overlay::Resign, Overlay::GameInfo, Overlay::PlayOn, Overlay::Games];
        if about_it.contains(&self.overlay) {
            self.overlay = Overlay::None;
        }
        let was_blank = self.session.game().activity.is_blank();
        let kept = self.session.replace(game).and_then(why_kept);
        // Trying several sizes in a row leaves the offer standing.
        self.notices.replace_game(kept, was_blank && self.session.has_previous());
        self.pointer.reset(self.session.shown().size());
        self.autoplay.stop();
        (self.orientation, self.is_editing) = (Orientation::default(), false);
        self.settings_are_stale = true;
        self.announce(&wording::status(&self.session));
    }
}

/// What the player should hear of a game that has gone into the library.
fn why_kept(game: &Game) -> Option<String> {
    let is_played = game.activity.study().is_none_or(|study| study.is_played());
    match game.path() {
        _ if is_played && !game.activity.has_result() => {
            Some(tr!("Your unfinished game was kept."))
        }
        Some(path) if game.is_edited() => {
            Some(tr!("Your unsaved changes to {} were kept in the library.", file_name(path)))
        }
        None if !is_played => Some(tr!("The record was kept in the library.")),
        _ => None,
    }
}
