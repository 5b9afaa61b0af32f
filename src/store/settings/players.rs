//! Who is playing, and the choices that each player has for their own.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Settings;
use super::new_game::{GoChoices, GomokuChoices};
use crate::game::{GameKind, Player, ProfileId};

/// The player at the window, and the friend of their next game. A friend with no id is a guest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seated {
    name: String,
    id: String,
    friend: String,
    friend_id: String,
}

#[derive(Serialize, Deserialize)]
struct Choices {
    game: GameKind,
    gomoku: GomokuChoices,
    go: GoChoices,
}

impl Seated {
    pub fn own(&self) -> Player {
        Player { profile: ProfileId::parse(&self.id), ..Player::person(&self.name) }
    }

    pub fn other(&self) -> Player {
        Player { profile: ProfileId::parse(&self.friend_id), ..Player::person(&self.friend) }
    }

    /// If that is the friend, the two change places.
    pub fn set_own(&mut self, player: Player) {
        let (own, other) = (self.own(), self.other());
        self.set(&player, if is_same(&player, &other) { &own } else { &other });
    }

    /// If that is the player at the window, the two change places. A guest cannot take that one.
    pub fn set_other(&mut self, player: Player) {
        let (own, other) = (self.own(), self.other());
        if !is_same(&player, &own) {
            self.set(&own, &player);
        } else if other.profile.is_some() {
            self.set(&other, &own);
        }
    }

    /// Nobody plays against themselves, so such a friend becomes a guest.
    pub fn set(&mut self, own: &Player, other: &Player) {
        let other = if is_same(own, other) { &Player::default() } else { other };
        let id = |player: &Player| player.profile.map(String::from).unwrap_or_default();
        *self = Self {
            name: own.name.clone(),
            id: id(own),
            friend: other.name.clone(),
            friend_id: id(other),
        };
    }
}

impl Settings {
    /// What New game offers, in the form in which a profile keeps it.
    pub fn choices(&self) -> Value {
        let go = GoChoices { network: String::new(), ..self.go.clone() };
        serde_json::json!(Choices { game: self.game, gomoku: self.gomoku.clone(), go })
    }

    /// A player who has no choices yet gets the defaults. The Go network belongs to the machine.
    pub fn take_choices(&mut self, choices: &Value) {
        let Choices { game, gomoku, go } = Choices::deserialize(choices).unwrap_or_else(|_| {
            let Self { game, gomoku, go, .. } = Self::default();
            Choices { game, gomoku, go }
        });
        self.game = game;
        self.gomoku = gomoku;
        self.go = GoChoices { network: std::mem::take(&mut self.go.network), ..go };
    }
}

fn is_same(one: &Player, other: &Player) -> bool {
    one.profile.is_some() && one.profile == other.profile
}
