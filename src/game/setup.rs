//! The board, rules, time control and players of a game.

use super::root::Root;
use super::{
    GameKind, Level, ProfileId, Record, Rules, TimeControl, Unplayable, Warning, excerpt, property,
};
use crate::board::{ByStone, Size, Stone};
use crate::gomoku::Rule;

/// What is agreed before the first move, and kept in the record's root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSetup {
    pub size: Size,
    pub rules: Rules,
    pub time: TimeControl,
    pub players: ByStone<Player>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// Empty for someone who gave no name.
    pub name: String,
    pub kind: PlayerKind,
    /// `None` for a guest, and for anyone who is not a person at this machine.
    pub profile: Option<ProfileId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayerKind {
    #[default]
    Person,
    Builtin(Level),
    /// The engine in the settings that has the player's name.
    Program,
    /// A player on the network. Records do not note it, so that both sides keep identical records.
    Remote,
}

impl Player {
    pub fn person(name: &str) -> Self {
        Self { name: property::one_line(name), kind: PlayerKind::Person, profile: None }
    }

    pub fn computer(level: Level) -> Self {
        Self { name: "Tengen".into(), kind: PlayerKind::Builtin(level), profile: None }
    }

    pub fn program(name: &str) -> Self {
        Self { kind: PlayerKind::Program, ..Self::person(name) }
    }

    pub const fn is_computer(&self) -> bool {
        matches!(self.kind, PlayerKind::Builtin(_) | PlayerKind::Program)
    }

    /// Whether the player is a person at this window.
    pub const fn is_here(&self) -> bool {
        matches!(self.kind, PlayerKind::Person)
    }

    pub const fn level(&self) -> Option<Level> {
        if let PlayerKind::Builtin(level) = self.kind { Some(level) } else { None }
    }
}

impl Default for GameSetup {
    fn default() -> Self {
        Self {
            size: GameKind::Gomoku.default_size(),
            rules: Rule::default().into(),
            time: TimeControl::None,
            players: ByStone::default(),
        }
    }
}

impl GameSetup {
    /// The colour that a computer, or a remote player, has against the person at the window.
    pub fn opponent(&self) -> Option<Stone> {
        let is_here = |stone| self.players[stone].is_here();
        Stone::BOTH.into_iter().find(|&stone| !is_here(stone) && is_here(stone.other()))
    }

    /// [`GameSetup::opponent`], if that is the built-in engine.
    pub fn builtin(&self) -> Option<Stone> {
        self.opponent().filter(|&stone| self.players[stone].level().is_some())
    }

    /// The level of that engine.
    pub fn level(&self) -> Option<Level> {
        self.players[self.opponent()?].level()
    }

    pub const fn exchange_players(&mut self) {
        std::mem::swap(&mut self.players.black, &mut self.players.white);
    }

    pub const fn are_friends(&self) -> bool {
        self.players.black.is_here() && self.players.white.is_here()
    }

    /// Whether two people play, here or over the network.
    pub const fn is_between_people(&self) -> bool {
        !self.players.black.is_computer() && !self.players.white.is_computer()
    }

    /// Whether two computers play each other.
    pub const fn is_watched(&self) -> bool {
        self.players.black.is_computer() && self.players.white.is_computer()
    }

    /// Reads the setup for the kind of game that the record declares.
    pub fn of(record: &Record, warnings: &mut Vec<Warning>) -> Result<Self, Unplayable> {
        Self::read(record, GameKind::of(record)?, warnings)
    }

    pub fn read(
        record: &Record,
        kind: GameKind,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Unplayable> {
        warnings.extend(record.is_of_later_version().then_some(Warning::LaterVersion));
        let mut root = Root { record, warnings };
        let is_game =
            |text: &str| property::parse_whole(text).is_some() || GameKind::named(text).is_some();
        root.info("GM", |text| is_game(text).then_some(()));
        let size = match record.info("SZ") {
            Some(text) => {
                parse_size(&text, kind).ok_or_else(|| Unplayable::Size(excerpt(&text), kind))?
            }
            None => kind.default_size(),
        };
        let rules = Rules::read(kind, size, &mut root);
        // `TM` is not read: another program's game should not start a countdown here.
        let time = root.value(property::TIME_CONTROL, TimeControl::parse).unwrap_or_default();
        let players = ByStone::from_fn(|stone| {
            let names = property::of(stone);
            let name = record.info(names.player).unwrap_or_default();
            let level = root.value(names.level, |text| text.parse().ok());
            let is_program = root.has(names.engine);
            let player_kind =
                level.map(PlayerKind::Builtin).or(is_program.then_some(PlayerKind::Program));
            let profile = root.value(names.profile, ProfileId::parse);
            Player { kind: player_kind.unwrap_or_default(), profile, ..Player::person(&name) }
        });
        Ok(Self { size, rules, time, players })
    }

    /// A record with this setup and no moves.
    pub fn to_record(&self) -> Record {
        let mut record = Record::default();
        let size = property::size_text(self.size);
        let application = concat!("Tengen:", env!("CARGO_PKG_VERSION"));
        for (name, text) in [
            ("GM", self.rules.kind().number()),
            ("FF", "4"),
            ("CA", "UTF-8"),
            ("AP", application),
            ("SZ", &size),
        ] {
            record.set(Record::ROOT, name, text);
        }
        self.rules.write(self.size, &mut record);

        self.write_players(&mut record);

        let mut put = |name, text: Option<String>| record.set_or_remove(Record::ROOT, name, text);
        let (main_time, overtime) = self.time.standard_values();
        put("TM", main_time);
        put("OT", overtime);
        put(
            property::TIME_CONTROL,
            (self.time != TimeControl::None).then(|| self.time.to_string()),
        );
        record
    }

    pub(super) fn write_players(&self, record: &mut Record) {
        let mut put = |name, text: Option<String>| record.set_or_remove(Record::ROOT, name, text);
        for stone in Stone::BOTH {
            let (player, names) = (&self.players[stone], property::of(stone));
            put(names.player, (!player.name.is_empty()).then(|| player.name.clone()));
            put(names.profile, player.profile.map(String::from));
            put(names.level, player.level().map(|level| level.to_string()));
            put(names.engine, (player.kind == PlayerKind::Program).then(String::new));
        }
    }
}

fn parse_size(text: &str, kind: GameKind) -> Option<Size> {
    let (width, height) = text.split_once([':', '：', 'x', 'X', '×']).unwrap_or((text, text));
    kind.size(property::parse_whole(width)?, property::parse_whole(height)?)
}
