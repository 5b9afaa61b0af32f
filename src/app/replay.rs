//! Moving about in a record, and leaving it for a game.

use tr::tr;

use super::session::{Seek, begun};
use super::state::App;
use super::ui::Overlay;
use super::{Sound, view, wording};
use crate::board::ByStone;
use crate::game::{Event, Illegal, NodeId, Player, Study};

impl App {
    pub fn seek(&mut self, seek: Seek) {
        self.session.seek(seek);
        self.arrive();
    }

    /// Moves within the study, if there is one.
    pub fn navigate(&mut self, go: impl FnOnce(&mut Study)) {
        if !self.is_modal() && self.session.with_study(go).is_some() {
            self.arrive();
        }
    }

    pub fn select_node(&mut self, node: Option<NodeId>) {
        if let Some(node) = node {
            self.navigate(|study| study.select(node));
        }
    }

    pub fn step_aside(&mut self, rows: isize) {
        self.select_node(self.session.study().and_then(|study| study.beside(rows)));
    }

    pub fn step_game(&mut self, games: isize) {
        if let Some(game) = self.session.study().and_then(|it| it.game().checked_add_signed(games))
        {
            self.choose_game(game);
        }
    }

    /// A game that cannot be shown says why, and the list leads past it.
    pub fn choose_game(&mut self, game: usize) {
        self.overlay = Overlay::None;
        match self.session.with_study(|study| study.choose_game(game)) {
            Some(Err(cause)) => {
                self.notices.hint(tr!("Cannot show game {}: {}", game + 1, cause), self.now)
            }
            _ => {
                self.arrive();
                self.suggest_other_terms();
            }
        }
    }

    pub fn list_games(&mut self) {
        if let Some(study) = self.session.study() {
            view::list::show_games(&self.window, study);
            self.overlay = Overlay::Games;
        }
    }

    pub fn toggle_study(&mut self) {
        if self.session.study().is_some() {
            self.session.end_study();
        } else {
            self.session.start_study();
        }
        self.arrive();
    }

    /// At the end of the line it starts over.
    pub fn toggle_autoplay(&mut self) {
        if self.autoplay.is_running() {
            return self.autoplay.stop();
        }
        self.session.start_study();
        if self.session.study().is_some_and(|study| study.depth() == study.last_depth()) {
            self.navigate(|study| study.go_to(0));
        }
        self.autoplay.wait_from(self.now);
    }

    pub fn autoplay_step(&mut self) {
        self.seek(Seek::By(1));
        let Some(study) = self.session.study() else { return };
        if study.depth() < study.last_depth() {
            self.autoplay.wait_from(self.now);
        }
        let moved = study.played(study.node()).map(Event::Moved);
        if let Some(sound) = moved.and_then(|event| Sound::of(event, None)) {
            self.play(sound);
        }
    }

    /// Asks who is to play.
    pub fn offer_play_on(&mut self) {
        let shown = self.session.shown();
        if shown.outcome().is_some() {
            self.refuse(Illegal::GameOver);
        } else {
            view::play_on::show(&self.window, shown, &self.settings);
            self.overlay = Overlay::PlayOn;
        }
    }

    pub fn play_on(&mut self, players: ByStone<Player>) {
        self.overlay = Overlay::None;
        let table = self.session.as_study().play_on(players);
        match table {
            Ok(table) => {
                let orientation = self.orientation;
                self.replace_game(begun(table));
                self.orientation = orientation;
            }
            Err(illegal) => self.refuse(illegal),
        }
    }

    /// What follows every change of place.
    pub fn arrive(&mut self) {
        self.autoplay.stop();
        self.pointer.drop_aim();
        self.notices.move_on();
        let said = self.session.study().map(wording::node);
        self.announce(&said.unwrap_or_else(|| wording::shown_move(self.session.shown())));
    }
}
