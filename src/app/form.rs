//! The settings as Settings, New game and Play on show and change them.

use super::context::Context;
use super::device::SoundCard;
use super::labels::Listed;
use super::mode::Mode;
use crate::board::Size;
use crate::coach::review::ReviewDepth;
use crate::game::{GameKind, Level, Player};
use crate::go::{RuleSet, Score};
use crate::gomoku::Rule;
use crate::gomoku::opening::OpeningRule;
use crate::paint::{Colour, Fit, StoneStyle};
use crate::store::settings::{
    Amount, Background, BlankAfter, ColourChoice, Handicap, LanguageChoice, Minutes,
    OpponentChoice, Rotation, Scale, Seating, Settings, TextSize, Theme, TimeChoice, TouchMode,
    UndoLimit, Volume,
};

macro_rules! changes {
    (|$settings:ident, $game:ident, $value:ident| $($name:ident($kind:ty) => $apply:expr,)+) => {
        /// A new value for one setting.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Change {
            $($name($kind),)+
        }

        impl Change {
            /// A setting that each game has is changed for `game`.
            pub(super) fn apply(self, $settings: &mut Settings, $game: GameKind) {
                match self {
                    $(Self::$name($value) => $apply,)+
                }
            }
        }
    };
}

changes! { |settings, game, value|
    Side(i32) => settings.set_side(game, value),
    Background(Background) => settings.board.background = value,
    BoardColour(Colour) => settings.board.colour = value,
    PictureFit(Fit) => settings.board.picture_fit = value,
    Stones(StoneStyle) => settings.board.stones = value,
    Coordinates(bool) => settings.board.coordinates = value,
    MoveNumbers(bool) => settings.board.move_numbers = value,
    Sound(bool) => settings.sound = value,
    Volume(Volume) => settings.volume = value,
    SoundCard(String) => settings.sound_card = value,

    Level(Level) => settings.seating_mut(game).choose_level(value),
    MatchMe(bool) => settings.seating_mut(game).adaptive = value,
    Resigns(bool) => settings.go.resigns = value,
    Warnings(bool) => settings.coach.warnings = value,
    Teaching(bool) => settings.coach.teaching = value,
    UndoLimit(UndoLimit) => settings.undo_limit = value,
    FairPlay(bool) => settings.fair_play = value,
    Analyst(String) => *settings.coach.engine_mut(game) = value,
    ReviewDepth(ReviewDepth) => settings.coach.review_depth = value,

    TouchMode(TouchMode) => settings.touch.mode = value,
    DirectTouch(bool) => settings.touch.direct = value,
    Across(bool) => settings.touch.across = value,
    Rotation(Rotation) => settings.screen.rotation = value,
    Scale(Scale) => settings.screen.scale = value,
    BlankTime(BlankAfter) => settings.screen.blank_minutes = value,

    Language(LanguageChoice) => settings.language = value,
    Theme(Theme) => settings.theme = value,
    TextSize(TextSize) => settings.accessibility.text_size = value,
    HighContrast(bool) => settings.accessibility.high_contrast = value,
    ReducedMotion(bool) => settings.accessibility.reduced_motion = value,

    Game(GameKind) => settings.game = value,
    Opponent(OpponentChoice) => settings.seating_mut(game).opponent = value,
    Engine(String) => settings.seating_mut(game).engine = value,
    BlackEngine(String) => settings.seating_mut(game).black_engine = value,
    WhiteEngine(String) => settings.seating_mut(game).white_engine = value,
    Colour(ColourChoice) => settings.seating_mut(game).colour = value,
    Own(Player) => settings.players.set_own(value),
    Friend(Player) => settings.players.set_other(value),

    GomokuRules(Rule) => settings.gomoku.rules = value,
    Tournament(bool) => settings.gomoku.tournament = value,
    Opening(OpeningRule) => settings.gomoku.opening = value,
    GoRules(RuleSet) => settings.go.set_rules(value),
    Handicap(Handicap) => settings.go.set_handicap(value),
    FreeHandicap(bool) => settings.go.free_handicap = value,
    Komi(Score) => settings.go.set_komi(value),

    Time(TimeChoice) => settings.seating_mut(game).timing.time = value,
    Minutes(Minutes) => settings.seating_mut(game).timing.minutes = value,
    Increment(Amount) => settings.seating_mut(game).timing.increment = value,
    MoveSeconds(Amount) => settings.seating_mut(game).timing.move_seconds = value,
    Periods(Amount) => settings.seating_mut(game).timing.periods = value,
    CanadianStones(Amount) => settings.seating_mut(game).timing.canadian_stones = value,
    CanadianMinutes(Amount) => settings.seating_mut(game).timing.canadian_minutes = value,
}

/// The values that the controls show, and the options that they offer.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    settings: Settings,
    size: Size,
    purpose: Purpose,
    sound_cards: Vec<SoundCard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    DesktopSettings,
    DeviceSettings,
    NewGame,
    PlayOn,
}

impl Form {
    pub(super) fn of_draft(draft: &Settings, purpose: Purpose) -> Self {
        Self {
            settings: draft.clone(),
            size: draft.size(draft.game),
            purpose,
            sound_cards: Vec::new(),
        }
    }

    /// The saved settings, but with the game, the size and the level that are on the board.
    pub(super) fn of_board(mode: &Mode, cx: &Context) -> Self {
        let setup = mode.setup();
        let mut settings = Settings { game: setup.rules.kind(), ..cx.settings().clone() };
        if mode.play().is_some_and(|play| !play.is_over())
            && let Some(level) = setup.level()
        {
            settings.seating_mut(settings.game).level = level.floor();
        }
        let purpose = match cx.environment.device {
            Some(_) => Purpose::DeviceSettings,
            None => Purpose::DesktopSettings,
        };
        Self { settings, size: setup.size, purpose, sound_cards: cx.sound_cards().to_vec() }
    }

    pub const fn settings(&self) -> &Settings {
        &self.settings
    }

    pub const fn seating(&self) -> &Seating {
        self.settings.seating(self.settings.game)
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    pub const fn preset_sides(&self) -> &'static [i32] {
        match self.settings.game {
            GameKind::Gomoku => &[9, 13, 15, 17, 19, 20],
            GameKind::Go => &[9, 13, 19],
        }
    }

    /// Match me needs a person to match.
    pub fn offers_match_me(&self) -> bool {
        self.settings.opponent() != OpponentChoice::Watch
    }

    pub fn is_matched(&self) -> bool {
        self.offers_match_me() && self.seating().adaptive
    }

    pub fn opponents(&self) -> &'static [OpponentChoice] {
        use OpponentChoice::{Computer, Engine, Friend};
        match self.purpose {
            _ if self.settings.contenders().is_empty() => &[Computer, Friend],
            Purpose::PlayOn => &[Computer, Friend, Engine],
            _ => OpponentChoice::ALL,
        }
    }

    pub const fn colours(&self) -> &'static [ColourChoice] {
        match self.purpose {
            Purpose::PlayOn => &[ColourChoice::Black, ColourChoice::White],
            _ => ColourChoice::ALL,
        }
    }

    /// A device cannot do without touch.
    pub const fn touch_modes(&self) -> &'static [TouchMode] {
        match self.purpose {
            Purpose::DeviceSettings => &[TouchMode::Auto, TouchMode::On],
            _ => TouchMode::ALL,
        }
    }

    pub fn sound_cards(&self) -> &[SoundCard] {
        &self.sound_cards
    }

    /// One stone is no handicap.
    pub fn handicaps() -> impl Iterator<Item = Handicap> {
        Handicap::RANGE.filter(|&stones| stones != 1).map(Handicap::clamped)
    }

    /// The names of the external engines that may analyse the game on the board.
    pub fn analysts(&self) -> impl Iterator<Item = String> {
        let engines = self.settings.engines.iter();
        engines.filter(|it| it.game == self.settings.game && it.analyses).map(|it| it.name.clone())
    }

    /// The names of the external engines that play `game`.
    pub fn engines(&self, game: GameKind) -> impl Iterator<Item = String> {
        self.settings.engines.iter().filter(move |it| it.game == game).map(|it| it.name.clone())
    }
}
