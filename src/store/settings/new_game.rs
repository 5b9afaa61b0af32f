//! The choices of the New game dialog. Each game has its own.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Settings, Timing, Within};
use crate::board::{ByStone, Size, Stone};
use crate::engine::Program;
use crate::game::{GameKind, GameSetup, GoRules, GomokuRules, Level, Player, Rules};
use crate::go::{self, RuleSet, Score};
use crate::gomoku::opening::OpeningRule;
use crate::gomoku::{self, Rule};

type GomokuSide = Within<{ *gomoku::SIDES.start() as i32 }, { *gomoku::SIDES.end() as i32 }>;
/// The side of a new Go board. Records may have smaller ones, but those are too small to play.
type GoSide = Within<5, { *go::SIDES.end() as i32 }>;
pub type Handicap = Within<0, 9>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GomokuChoices {
    pub size: GomokuSide,
    pub rules: Rule,
    pub tournament: bool,
    pub opening: OpeningRule,
    #[serde(flatten)]
    pub seating: Seating,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoChoices {
    pub size: GoSide,
    pub rules: RuleSet,
    pub komi: Komi,
    pub handicap: Handicap,
    pub free_handicap: bool,
    /// Whether the computer gives up a hopeless game.
    pub resigns: bool,
    /// The path of a KataGo network for level 10. Empty for the built-in one.
    pub network: String,
    #[serde(flatten)]
    pub seating: Seating,
}

/// The choices that both games have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seating {
    pub opponent: OpponentChoice,
    pub level: Level,
    /// Match me: whether the level follows the player’s rating, in place of `level`.
    pub adaptive: bool,
    /// The names of the engine to play, and of the two to watch. For those two, empty means Tengen.
    pub engine: String,
    pub black_engine: String,
    pub white_engine: String,
    pub colour: ColourChoice,
    /// What [`ColourChoice::Alternate`] goes by.
    pub played_black_last: bool,
    #[serde(flatten)]
    pub timing: Timing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpponentChoice {
    Computer,
    Friend,
    Engine,
    Watch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColourChoice {
    Black,
    White,
    Alternate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Komi {
    /// Whatever suits the rules and the handicap.
    Usual,
    Chosen(Score),
}

impl Settings {
    /// The setup of the next game. Notes the colour, so that the game after can alternate.
    pub fn next_setup(&mut self) -> GameSetup {
        self.touch.swapped = false;
        let seating = self.seating_mut(self.game);
        seating.played_black_last = match seating.colour {
            ColourChoice::Black => true,
            ColourChoice::White => false,
            ColourChoice::Alternate => !seating.played_black_last,
        };
        let own = if seating.played_black_last { Stone::Black } else { Stone::White };
        let time = seating.timing.control();
        GameSetup { size: self.size(self.game), rules: self.rules(), time, players: self.seat(own) }
    }

    /// For a rematch. Friends across the table keep their seats.
    pub fn note_change_of_colours(&mut self, kind: GameKind) {
        match self.seating_mut(kind) {
            seating if seating.colour == ColourChoice::Alternate => {
                seating.played_black_last ^= true
            }
            _ => self.touch.swapped ^= true,
        }
    }

    /// The next game's opponent: the chosen one, or the computer if no engine can play it.
    pub fn opponent(&self) -> OpponentChoice {
        match self.seating(self.game).opponent {
            OpponentChoice::Engine | OpponentChoice::Watch if self.contenders().is_empty() => {
                OpponentChoice::Computer
            }
            chosen => chosen,
        }
    }

    /// The players of the next game, if the one at the window takes `own`.
    pub fn seat(&self, own: Stone) -> ByStone<Player> {
        let Seating { level, engine, black_engine, white_engine, .. } = self.seating(self.game);
        let or_tengen = |index: Option<usize>| {
            index.map_or(Player::computer(*level), |index| {
                Player::program(&self.contenders()[index].name)
            })
        };
        ByStone::from_fn(|stone| match (self.opponent(), stone) {
            (OpponentChoice::Watch, Stone::Black) => or_tengen(self.engine_named(black_engine)),
            (OpponentChoice::Watch, Stone::White) => or_tengen(self.engine_named(white_engine)),
            _ if stone == own => self.players.own(),
            (OpponentChoice::Computer, _) => Player::computer(*level),
            (OpponentChoice::Friend, _) => self.players.other(),
            (OpponentChoice::Engine, _) => or_tengen(self.engine_named(engine).or(Some(0))),
        })
    }

    /// The engines that can play the next game.
    pub fn contenders(&self) -> Vec<&Program> {
        let knows_rules = !self.rules().is_capture_go();
        self.engines.iter().filter(|program| program.game == self.game && knows_rules).collect()
    }

    /// The index of the engine with this name in [`Settings::contenders`].
    pub fn engine_named(&self, name: &str) -> Option<usize> {
        self.contenders().iter().position(|program| program.name == name)
    }

    /// Whose side of the table the screen faces, if friends sit across from each other.
    pub fn near_stone(&self, kind: GameKind) -> Option<Stone> {
        let seating = self.seating(kind);
        let is_black = seating.colour == ColourChoice::Black || seating.played_black_last;
        self.touch.across.then_some(if is_black != self.touch.swapped {
            Stone::Black
        } else {
            Stone::White
        })
    }

    pub fn rules(&self) -> Rules {
        match self.game {
            GameKind::Gomoku => {
                let rule = self.gomoku.rules;
                Rules::Gomoku(GomokuRules {
                    rule,
                    foul_loses: self.gomoku.tournament && rule.restricts(Stone::Black),
                    opening: self.gomoku.opening_rule(),
                })
            }
            GameKind::Go => Rules::Go(self.go.to_rules()),
        }
    }

    pub const fn sides(kind: GameKind) -> RangeInclusive<i32> {
        match kind {
            GameKind::Gomoku => GomokuSide::RANGE,
            GameKind::Go => GoSide::RANGE,
        }
    }

    pub fn size(&self, kind: GameKind) -> Size {
        let side = match kind {
            GameKind::Gomoku => self.gomoku.size.get(),
            GameKind::Go => self.go.size.get(),
        };
        Size::square(side as u8).unwrap_or(kind.default_size())
    }

    pub fn set_side(&mut self, kind: GameKind, side: i32) {
        match kind {
            GameKind::Gomoku => self.gomoku.size = Within::clamped(side),
            GameKind::Go => self.go.size = Within::clamped(side),
        }
    }

    pub const fn seating(&self, kind: GameKind) -> &Seating {
        match kind {
            GameKind::Gomoku => &self.gomoku.seating,
            GameKind::Go => &self.go.seating,
        }
    }

    pub const fn seating_mut(&mut self, kind: GameKind) -> &mut Seating {
        match kind {
            GameKind::Gomoku => &mut self.gomoku.seating,
            GameKind::Go => &mut self.go.seating,
        }
    }
}

impl GomokuChoices {
    /// The opening rules on offer. Renju's are offered only under Renju.
    pub fn opening_rules(&self) -> impl Iterator<Item = OpeningRule> + use<> {
        let is_renju = self.rules == Rule::Renju;
        OpeningRule::ALL.into_iter().filter(move |rule| is_renju || !rule.is_renju())
    }

    pub fn opening_rule(&self) -> OpeningRule {
        self.opening_rules().find(|&rule| rule == self.opening).unwrap_or_default()
    }
}

impl GoChoices {
    pub fn network(&self) -> Option<&Path> {
        Some(self.network.trim()).filter(|path| !path.is_empty()).map(Path::new)
    }

    /// Other rules bring their usual komi.
    pub fn set_rules(&mut self, rules: RuleSet) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.komi = Komi::Usual;
        }
    }

    /// Another handicap brings its usual komi.
    pub fn set_handicap(&mut self, handicap: Handicap) {
        if std::mem::replace(&mut self.handicap, handicap) != handicap {
            self.komi = Komi::Usual;
        }
    }

    pub fn set_komi(&mut self, komi: Score) {
        if komi != self.to_rules().komi {
            self.komi = Komi::Chosen(komi);
        }
    }

    pub fn to_rules(&self) -> GoRules {
        let handicap = self.handicap.get() as u8;
        let komi = match self.komi {
            Komi::Usual => self.rules.default_komi(handicap),
            Komi::Chosen(komi) => komi,
        };
        GoRules {
            rule_set: self.rules,
            komi,
            handicap,
            free_handicap: self.free_handicap && handicap >= 2,
        }
    }
}

impl Default for GomokuChoices {
    fn default() -> Self {
        Self {
            size: Within::clamped(gomoku::DEFAULT_SIZE.width().into()),
            rules: Rule::default(),
            tournament: false,
            opening: OpeningRule::Free,
            seating: Seating::against_computer(Timing::untimed(5)),
        }
    }
}

impl Default for GoChoices {
    fn default() -> Self {
        Self {
            size: Within::clamped(go::DEFAULT_SIZE.width().into()),
            rules: RuleSet::default(),
            komi: Komi::Usual,
            handicap: Handicap::clamped(0),
            free_handicap: false,
            resigns: true,
            network: String::new(),
            seating: Seating::against_computer(Timing::untimed(20)),
        }
    }
}

impl Seating {
    pub const fn choose_level(&mut self, level: Level) {
        self.level = level;
        self.adaptive = false;
    }

    fn against_computer(timing: Timing) -> Self {
        Self {
            opponent: OpponentChoice::Computer,
            level: Level::default(),
            adaptive: false,
            engine: String::new(),
            black_engine: String::new(),
            white_engine: String::new(),
            colour: ColourChoice::Black,
            played_black_last: false,
            timing,
        }
    }
}

impl Komi {
    pub const MAX: i32 = 150;
}

impl TryFrom<String> for Komi {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let chosen = Score::parse(&text).filter(|komi| komi.abs().points() <= Self::MAX.into());
        chosen
            .map(Self::Chosen)
            .or((text == "usual").then_some(Self::Usual))
            .ok_or("expected points")
    }
}

impl From<Komi> for String {
    fn from(komi: Komi) -> Self {
        match komi {
            Komi::Usual => "usual".into(),
            Komi::Chosen(points) => points.to_string(),
        }
    }
}
