//! Everything that the player can choose. docs/reference/settings.md lists the keys.

mod accessibility;
mod engines;
mod file;
mod keys;
mod new_game;
mod players;
mod repair;
mod timing;
mod touch;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::accessibility::{Accessibility, TextSize};
pub use self::file::File;
pub use self::new_game::{
    ColourChoice, GoChoices, GomokuChoices, Handicap, Komi, OpponentChoice, Seating,
};
pub use self::players::Seated;
pub use self::timing::{Amount, Minutes, TimeChoice, Timing};
pub use self::touch::{BlankAfter, Pin, Rotation, Scale, Screen, Touch, TouchMode};
use crate::coach::review::ReviewDepth;
use crate::engine::Program;
use crate::game::GameKind;
use crate::language::Language;
use crate::paint::{Colour, Fit, StoneStyle};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub language: LanguageChoice,
    pub theme: Theme,
    pub accessibility: Accessibility,
    pub sound: bool,
    pub volume: Volume,
    /// ALSA's id of the card that a device should play on. Empty leaves the choice to Tengen.
    pub sound_card: String,
    pub pin: Pin,
    /// The wrong tries since the last right one. They are saved, so that a restart gains nothing.
    pub pin_misses: u16,
    /// Whether the coach stays out of games between people, while there is a PIN.
    pub fair_play: bool,
    pub undo_limit: UndoLimit,
    pub board: Look,
    /// The game that New game offers.
    pub game: GameKind,
    pub gomoku: GomokuChoices,
    pub go: GoChoices,
    pub players: Seated,
    pub coach: Coaching,
    pub book: BookSettings,
    pub window: Window,
    pub touch: Touch,
    pub screen: Screen,
    #[serde(skip)]
    pub engines: Vec<Program>,
}

pub type Volume = Within<0, 10>;

impl Settings {
    pub const fn enforces_fair_play(&self) -> bool {
        self.fair_play && self.pin.is_set()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: LanguageChoice::System,
            theme: Theme::Dark,
            accessibility: Accessibility::default(),
            sound: true,
            volume: Within::clamped(10),
            sound_card: String::new(),
            pin: Pin::default(),
            pin_misses: 0,
            fair_play: false,
            touch: Touch::default(),
            screen: Screen::default(),
            engines: Vec::new(),
            undo_limit: UndoLimit::Unlimited,
            board: Look {
                background: Background::Wood,
                colour: Colour([157, 184, 159]),
                picture_fit: Fit::Fill,
                stones: StoneStyle::Shaded,
                coordinates: true,
                move_numbers: false,
            },
            game: GameKind::Gomoku,
            gomoku: GomokuChoices::default(),
            go: GoChoices::default(),
            players: Seated::default(),
            coach: Coaching::default(),
            book: BookSettings::default(),
            window: Window {
                width: Within::clamped(1200),
                height: Within::clamped(800),
                maximized: false,
                board_only: false,
                new_game_details: false,
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LanguageChoice {
    System,
    #[serde(alias = "en")]
    English,
    #[serde(alias = "zh", alias = "zh-cn")]
    Chinese,
    #[serde(alias = "zh-tw")]
    TraditionalChinese,
    #[serde(alias = "ja")]
    Japanese,
    #[serde(alias = "ko")]
    Korean,
}

impl LanguageChoice {
    /// The language to speak, given the system's locales in order of preference.
    pub fn resolve(self, locales: impl IntoIterator<Item = impl AsRef<str>>) -> Language {
        match self {
            Self::English => Language::English,
            Self::Chinese => Language::Chinese,
            Self::TraditionalChinese => Language::TraditionalChinese,
            Self::Japanese => Language::Japanese,
            Self::Korean => Language::Korean,
            Self::System => {
                let known = locales.into_iter().find_map(|it| Language::of_locale(it.as_ref()));
                known.unwrap_or(Language::English)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    Light,
    Dark,
    System,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UndoLimit {
    #[serde(alias = "0")]
    Off,
    #[serde(rename = "1")]
    One,
    #[serde(rename = "3")]
    Three,
    Unlimited,
}

impl UndoLimit {
    pub const fn per_game(self) -> Option<u32> {
        match self {
            Self::Off => Some(0),
            Self::One => Some(1),
            Self::Three => Some(3),
            Self::Unlimited => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub background: Background,
    pub colour: Colour,
    pub picture_fit: Fit,
    pub stones: StoneStyle,
    pub coordinates: bool,
    pub move_numbers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Background {
    Wood,
    Classic,
    Cream,
    Slate,
    #[serde(alias = "color")]
    Colour,
    Picture,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coaching {
    /// Whether to warn of fours, open threes and ataris.
    pub warnings: bool,
    /// Whether a game against the computer stops at a blunder.
    pub teaching: bool,
    /// The name of the engine that analyses Go. Tengen does, if there is none of that name.
    pub engine: String,
    pub gomoku_engine: String,
    pub review_depth: ReviewDepth,
}

impl Coaching {
    pub fn engine(&self, game: GameKind) -> &str {
        if game == GameKind::Go { &self.engine } else { &self.gomoku_engine }
    }

    pub fn engine_mut(&mut self, game: GameKind) -> &mut String {
        if game == GameKind::Go { &mut self.engine } else { &mut self.gomoku_engine }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BookSettings {
    /// The folders or files that the book draws on, besides the library.
    pub folders: Vec<String>,
}

/// The window's size in logical pixels. Its position is left to the desktop, which knows the
/// monitors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub width: Within<640, 8192>,
    pub height: Within<400, 8192>,
    pub maximized: bool,
    pub board_only: bool,
    /// Whether New game shows the rules, the colour and the time.
    pub new_game_details: bool,
}

/// A number that cannot leave its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i32")]
pub struct Within<const MIN: i32, const MAX: i32>(i32);

impl<const MIN: i32, const MAX: i32> Within<MIN, MAX> {
    pub const RANGE: RangeInclusive<i32> = MIN..=MAX;

    pub fn clamped(number: i32) -> Self {
        Self(number.clamp(MIN, MAX))
    }

    pub const fn get(self) -> i32 {
        self.0
    }
}

impl<const MIN: i32, const MAX: i32> TryFrom<i32> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(number: i32) -> Result<Self, String> {
        (MIN..=MAX)
            .contains(&number)
            .then_some(Self(number))
            .ok_or_else(|| format!("expected {MIN} to {MAX}"))
    }
}
