//! What the two sides say to each other, once the channel is encrypted.

use serde::{Deserialize, Serialize};

use super::plain_name;
use crate::board::{Point, Stone};
use crate::formats::{self, Format, sgf};
use crate::game::{Action, GameSetup, Player, Reach, Record, property};

/// The protocol's version, which the two sides compare in the handshake.
pub const VERSION: u16 = 1;

/// The host sends missed entries in batches of this size, and ends with a shorter one.
pub const ENTRIES_PER_MESSAGE: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Message {
    Offer(Offer),
    /// The guest accepts the offer, or is back with so many entries.
    Hello {
        name: String,
        known: usize,
    },
    Entries {
        from: usize,
        entries: Vec<Entry>,
    },
    /// The guest's action. It is void unless the log still has exactly `after` entries.
    #[serde(rename = "deed")]
    NetAction {
        after: usize,
        #[serde(rename = "deed")]
        net_action: NetAction,
        thought_ms: u32,
    },
    /// Once the game is over, how many entries the guest has kept.
    Known(usize),
    Beat,
    Bye(Reason),
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a message has no maps with odd keys")
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Host,
    Guest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Names the game in both libraries, and on the network.
    pub id: String,
    /// The key that replaces the code for reconnecting.
    pub key: [u8; 32],
    /// The root of the game's record, as SGF.
    #[serde(rename = "terms")]
    pub setup: String,
    /// Who begins the first game as Black.
    pub black: Role,
}

impl Offer {
    pub fn new(id: &str, setup: &GameSetup, date: &str, host: Stone) -> Self {
        let mut record = setup.to_record();
        record.set(Record::ROOT, property::DATE, date);
        let black = if host == Stone::Black { Role::Host } else { Role::Guest };
        Self { id: id.into(), key: rand::random(), setup: sgf::write(&record), black }
    }

    /// The setup, with two human players, and the date. The rest of the record is ignored.
    pub fn read(&self) -> Option<(GameSetup, String)> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        if !(1..=40).contains(&self.id.len()) || !self.id.bytes().all(is_plain) {
            return None;
        }
        let document = formats::read(self.setup.as_bytes()).ok()?;
        let mut warnings = document.warnings;
        let mut setup = GameSetup::of(&document.first, &mut warnings).ok()?;
        for stone in Stone::BOTH {
            setup.players[stone] = Player::person(&plain_name(&setup.players[stone].name));
        }
        let date = plain_name(&document.first.get(Record::ROOT, property::DATE)?);
        (document.format == Format::Sgf && warnings.is_empty()).then_some((setup, date))
    }

    pub fn stone_of(&self, role: Role) -> Stone {
        if role == self.black { Stone::Black } else { Stone::White }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub by: Role,
    #[serde(rename = "deed")]
    pub net_action: NetAction,
    /// The time used on the running clock, whoever's it is, since the previous entry.
    pub spent_ms: u32,
}

/// Points and choices are spelled as in SGF.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NetAction {
    Place(String),
    Choose(String),
    Pass,
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    StartCount,
    /// The stones that the host's engine takes to be dead.
    Propose(Vec<String>),
    ToggleGroup(String),
    ToggleChain(String),
    AcceptCount,
    ResumePlay,
    Pause,
    Resume,
    Ask(NetRequest),
    Grant,
    /// Declines what the other side asked for, or withdraws one's own request.
    Decline,
    /// Only time has passed.
    Wait,
}

/// What takes both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NetRequest {
    Undo,
    Help,
    Rematch,
}

impl NetAction {
    /// `None` for what cannot be done over the network.
    pub fn of(action: Action) -> Option<Self> {
        let text = property::point_text;
        Some(match action {
            Action::Place(point) => Self::Place(text(point)),
            Action::Choose(choice) => Self::Choose(property::choice_text(choice)),
            Action::Pass => Self::Pass,
            Action::Resign => Self::Resign,
            Action::OfferDraw => Self::OfferDraw,
            Action::AcceptDraw => Self::AcceptDraw,
            Action::DeclineDraw => Self::DeclineDraw,
            Action::StartCount => Self::StartCount,
            Action::Toggle(point, Reach::Group) => Self::ToggleGroup(text(point)),
            Action::Toggle(point, Reach::Chain) => Self::ToggleChain(text(point)),
            Action::AcceptCount => Self::AcceptCount,
            Action::ResumePlay => Self::ResumePlay,
            Action::Undo => Self::Ask(NetRequest::Undo),
            Action::Pause => Self::Pause,
            Action::Resume => Self::Resume,
            Action::Redo | Action::ResetMarks | Action::Wait(_) => return None,
        })
    }

    pub fn proposing(dead: impl IntoIterator<Item = Point>) -> Self {
        Self::Propose(dead.into_iter().map(property::point_text).collect())
    }
}

/// Why a side ends the connection for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Left,
    Illegal,
    Malformed,
    OutOfOrder,
    TooMany,
}
