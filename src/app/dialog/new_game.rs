//! New game, which edits a draft of the settings.

use crate::app::context::Context;
use crate::app::request::{Replacement, Request};
use crate::board::Stone;
use crate::game::{GameKind, Level};
use crate::store::settings::{Komi, OpponentChoice, Settings};

#[derive(Clone, Debug)]
pub struct NewGame {
    pub draft: Box<Settings>,
    /// Whether a friend is to play over the network.
    pub hosts: bool,
}

impl NewGame {
    pub fn like_last(settings: &Settings) -> Self {
        Self { draft: Box::new(settings.clone()), hosts: false }
    }

    /// A draft at the easiest level, for someone who has just learned the rules of `game`.
    pub fn for_beginner(game: GameKind, settings: &Settings) -> Self {
        let mut draft = Box::new(Settings { game, ..settings.clone() });
        draft.seating_mut(game).level = Level::LADDER[0];
        if game == GameKind::Go {
            draft.set_side(game, 9);
        }
        Self { draft, hosts: false }
    }

    pub fn for_hosting(settings: &Settings) -> Self {
        let mut draft = Box::new(settings.clone());
        draft.seating_mut(draft.game).opponent = OpponentChoice::Friend;
        Self { draft, hosts: true }
    }

    /// Replaces the draft. Changing the rules or the handicap resets the komi to its default.
    pub fn edit(&mut self, mut draft: Box<Settings>) {
        if (draft.go.rules, draft.go.handicap) != (self.draft.go.rules, self.draft.go.handicap) {
            draft.go.komi = Komi::Usual;
        }
        self.draft = draft;
    }

    /// Saves the draft as the settings, and requests the game.
    pub fn start(self, cx: &mut Context) -> Request {
        let (setup, is_black) = cx.change_settings(|settings| {
            *settings = Settings { window: settings.window, ..*self.draft };
            (settings.next_setup(), settings.seating(settings.game).played_black_last)
        });
        if self.hosts && setup.are_friends() {
            let own = if is_black { Stone::Black } else { Stone::White };
            return Request::Replace(Replacement::Host(setup, own));
        }
        Request::new_game(setup)
    }
}
