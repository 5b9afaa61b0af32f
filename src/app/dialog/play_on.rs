//! Play on from here, which chooses the players and leaves the settings as they are.

use crate::app::form::{Change, Form, Purpose};
use crate::app::request::Request;
use crate::board::Stone;
use crate::game::Position;
use crate::store::settings::{ColourChoice, OpponentChoice, Settings};

pub struct PlayOn {
    draft: Box<Settings>,
}

impl PlayOn {
    /// A draft in which the player has the side to move, against the last new game's opponent.
    pub fn new(position: &Position, settings: &Settings) -> Self {
        let game = position.rules().kind();
        let mut draft = Box::new(Settings { game, ..settings.clone() });
        let seating = draft.seating_mut(game);
        seating.colour = match position.turn() {
            Stone::Black => ColourChoice::Black,
            Stone::White => ColourChoice::White,
        };
        if seating.opponent == OpponentChoice::Watch {
            seating.opponent = OpponentChoice::Computer;
        }
        Self { draft }
    }

    pub fn has_level(&self) -> bool {
        self.draft.opponent() == OpponentChoice::Computer
    }

    pub(super) fn form(&self) -> Form {
        Form::of_draft(&self.draft, Purpose::PlayOn)
    }

    pub(super) fn change(&mut self, change: Change) {
        let game = self.draft.game;
        change.apply(&mut self.draft, game);
    }

    pub(super) fn start(&self) -> Request {
        let is_white = self.draft.seating(self.draft.game).colour == ColourChoice::White;
        Request::PlayOn(self.draft.seat(if is_white { Stone::White } else { Stone::Black }))
    }
}
