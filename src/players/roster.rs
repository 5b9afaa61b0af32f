//! `players.json`: who plays here. Nobody is ever taken out of it, so every change can be undone.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tr::tr;

use super::round_robin::RoundRobin;
use crate::board::{ByStone, Stone};
use crate::game::{GameSetup, Player, ProfileId, property};
use crate::paint::Colour;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Roster {
    version: u32,
    /// In the order in which they were added.
    players: Vec<Profile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round_robin: Option<RoundRobin>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub id: ProfileId,
    /// Empty for a first player who has given none.
    pub name: String,
    pub colour: Colour,
    #[serde(default)]
    pub status: Status,
    /// The names under which they play on servers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub handles: Vec<String>,
    /// Their choices for a new game, while those in the settings are someone else's.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub choices: Value,
    /// The library's id for the game that they had on the board when someone else took over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<String>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Active,
    Removed,
    MergedInto(ProfileId),
}

/// A change to the roster. Only changes are written, so two running copies keep each other's.
#[derive(Clone, Debug, PartialEq)]
pub enum RosterEdit {
    Add(Profile),
    Rename(ProfileId, String, Colour),
    Status(ProfileId, Status),
    AddHandle(ProfileId, String),
    Choices(ProfileId, Value),
    Unfinished(ProfileId, Option<String>),
    RoundRobin(Option<RoundRobin>),
}

impl Profile {
    /// Dark letters can be read on each.
    pub const COLOURS: [Colour; 8] = [
        Colour([143, 199, 232]),
        Colour([240, 181, 163]),
        Colour([181, 216, 155]),
        Colour([242, 208, 120]),
        Colour([200, 178, 232]),
        Colour([134, 212, 198]),
        Colour([240, 170, 200]),
        Colour([196, 200, 208]),
    ];
    pub const MAX_NAME: usize = 32;

    pub fn new(name: &str, colour: Colour) -> Self {
        Self::with_id(ProfileId::fresh(), name, colour)
    }

    pub fn with_id(id: ProfileId, name: &str, colour: Colour) -> Self {
        Self {
            id,
            name: property::one_line(name),
            colour,
            status: Status::Active,
            handles: Vec::new(),
            choices: Value::Null,
            unfinished: None,
            unknown: Map::new(),
        }
    }

    pub fn label(&self) -> String {
        if self.name.is_empty() { tr!("You") } else { property::one_line(&self.name) }
    }

    pub fn to_player(&self) -> Player {
        Player { profile: Some(self.id), ..Player::person(&self.name) }
    }
}

impl Roster {
    /// The player who owns what was stored before there were players.
    pub fn first(&self) -> Option<&Profile> {
        self.players.first()
    }

    pub fn active(&self) -> impl Iterator<Item = &Profile> {
        self.players.iter().filter(|it| it.status == Status::Active)
    }

    /// Those who have been removed or merged.
    pub fn former(&self) -> impl Iterator<Item = &Profile> {
        self.players.iter().filter(|it| it.status != Status::Active)
    }

    pub fn all(&self) -> &[Profile] {
        &self.players
    }

    pub fn get(&self, id: ProfileId) -> Option<&Profile> {
        self.players.iter().find(|it| it.id == id)
    }

    /// The player whom the id stands for after any merges, unless they have been removed.
    pub fn find(&self, id: ProfileId) -> Option<&Profile> {
        self.get(self.resolve(id)).filter(|it| it.status == Status::Active)
    }

    /// The active player of that name, in any case. The name of an unnamed player matches nothing.
    pub fn named(&self, name: &str) -> Option<&Profile> {
        let name = property::one_line(name).to_lowercase();
        self.active().find(|it| !name.is_empty() && it.name.to_lowercase() == name)
    }

    /// The id after any merges.
    pub fn resolve(&self, id: ProfileId) -> ProfileId {
        let target = |&id: &ProfileId| match self.get(id)?.status {
            Status::MergedInto(target) => Some(target),
            Status::Active | Status::Removed => None,
        };
        // In a file that was edited by hand, the chain may not end.
        std::iter::successors(Some(id), target).take(self.players.len() + 1).last().unwrap_or(id)
    }

    /// Those who have been merged into this player.
    pub fn merged_into(&self, id: ProfileId) -> impl Iterator<Item = &Profile> {
        self.players.iter().filter(move |it| it.id != id && self.resolve(it.id) == id)
    }

    /// The players here whom a game's record names by their ids.
    pub fn seated(&self, setup: &GameSetup) -> ByStone<Option<ProfileId>> {
        ByStone::from_fn(|stone| Some(self.resolve(self.get(setup.players[stone].profile?)?.id)))
    }

    /// The seat of `person` in a record with no ids: against a computer or a remote friend, or by name.
    pub fn seated_by_name(
        &self,
        setup: &GameSetup,
        person: ProfileId,
    ) -> ByStone<Option<ProfileId>> {
        let is_named = |&stone: &Stone| {
            setup.are_friends()
                && self.named(&setup.players[stone].name).is_some_and(|it| it.id == person)
        };
        let own = setup.opponent().map(Stone::other).or(Stone::BOTH.into_iter().find(is_named));
        ByStone::from_fn(|stone| (own == Some(stone)).then_some(person))
    }

    /// The colour that the fewest players have.
    pub fn spare_colour(&self) -> Colour {
        let users = |colour: &Colour| self.active().filter(|it| it.colour == *colour).count();
        Profile::COLOURS.into_iter().min_by_key(users).unwrap_or(Profile::COLOURS[0])
    }

    pub const fn round_robin(&self) -> Option<&RoundRobin> {
        self.round_robin.as_ref()
    }

    /// Applying an edit twice does no more than applying it once.
    pub fn apply(&mut self, edit: RosterEdit) {
        self.version = self.version.max(VERSION);
        match edit {
            RosterEdit::Add(profile) if self.get(profile.id).is_some() => {}
            RosterEdit::Add(profile) => self.players.push(profile),
            RosterEdit::Rename(id, name, colour) => self.change(id, |it| {
                it.name = name;
                it.colour = colour;
            }),
            // Two running copies could otherwise leave nobody, or merge two players into each other.
            RosterEdit::Status(id, Status::Removed) if self.active().all(|it| it.id == id) => {}
            RosterEdit::Status(id, Status::MergedInto(other)) if self.resolve(other) == id => {}
            RosterEdit::Status(id, status) => self.change(id, |it| it.status = status),
            RosterEdit::AddHandle(id, handle) => self.change(id, |it| {
                it.handles.retain(|known| *known != handle);
                it.handles.push(handle);
            }),
            RosterEdit::Choices(id, choices) => self.change(id, |it| it.choices = choices),
            RosterEdit::Unfinished(id, game) => self.change(id, |it| it.unfinished = game),
            RosterEdit::RoundRobin(event) => self.round_robin = event,
        }
    }

    /// The edit that would take this one back, for those that a player can undo.
    pub fn inverse(&self, edit: &RosterEdit) -> Option<RosterEdit> {
        match *edit {
            RosterEdit::Rename(id, ..) => {
                self.get(id).map(|it| RosterEdit::Rename(id, it.name.clone(), it.colour))
            }
            RosterEdit::Status(id, _) => self.get(id).map(|it| RosterEdit::Status(id, it.status)),
            RosterEdit::RoundRobin(_) => Some(RosterEdit::RoundRobin(self.round_robin.clone())),
            _ => None,
        }
    }

    fn change(&mut self, id: ProfileId, change: impl FnOnce(&mut Profile)) {
        if let Some(profile) = self.players.iter_mut().find(|it| it.id == id) {
            change(profile);
        }
    }
}
