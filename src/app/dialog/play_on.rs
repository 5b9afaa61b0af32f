//! Play on from here, which chooses the players and leaves the settings as they are.

use crate::board::{ByStone, Stone};
use crate::game::{Player, Position};
use crate::store::settings::{ColourChoice, OpponentChoice, Settings};

pub struct PlayOn {
    pub draft: Box<Settings>,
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

    pub fn players(&self) -> ByStone<Player> {
        let is_white = self.draft.seating(self.draft.game).colour == ColourChoice::White;
        self.draft.seat(if is_white { Stone::White } else { Stone::Black })
    }
}
