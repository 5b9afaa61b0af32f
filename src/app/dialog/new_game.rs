//! New game, which edits a draft of the settings.

use crate::app::context::Context;
use crate::app::form::{Change, Form, Purpose};
use crate::app::request::{Replacement, Request};
use crate::board::Stone;
use crate::game::{GameKind, Level};
use crate::store::settings::{OpponentChoice, Settings};

#[derive(Clone, Debug)]
pub struct NewGame {
    draft: Box<Settings>,
    /// Whether a friend is to play over the network.
    hosts: bool,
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

    pub fn draft(&self) -> &Settings {
        &self.draft
    }

    pub const fn hosts(&self) -> bool {
        self.hosts
    }

    pub(super) fn form(&self) -> Form {
        Form::of_draft(&self.draft, Purpose::NewGame)
    }

    pub(super) fn change(&mut self, change: Change) {
        let game = self.draft.game;
        change.apply(&mut self.draft, game);
    }

    pub(super) const fn set_hosting(&mut self, hosts: bool) {
        self.hosts = hosts;
    }

    /// Saves the draft as the settings, and requests the game.
    pub(super) fn start(&self, cx: &mut Context) -> Request {
        let (setup, is_black) = cx.change_settings(|settings| {
            *settings = Settings { window: settings.window, ..self.draft().clone() };
            (settings.next_setup(), settings.seating(settings.game).played_black_last)
        });
        if self.hosts && setup.are_friends() {
            let own = if is_black { Stone::Black } else { Stone::White };
            return Request::Replace(Replacement::Host(setup, own));
        }
        Request::new_game(setup)
    }
}
