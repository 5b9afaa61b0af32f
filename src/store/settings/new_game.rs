use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Within;
use crate::board::{ByStone, Size, Stone};
use crate::game::{Level, Player, Rules, Terms, TimeControl};
use crate::gomoku::{self, Rule};

pub type Side = Within<{ *gomoku::SIDES.start() as i32 }, { *gomoku::SIDES.end() as i32 }>;
pub type Minutes = Within<1, 600>;
pub type Seconds = Within<1, 600>;

/// The choices of the New game dialog.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewGame {
    pub opponent: OpponentChoice,
    pub level: Level,
    pub size: Side,
    pub colour: ColourChoice,
    /// What [`ColourChoice::Alternate`] goes by.
    pub played_black_last: bool,
    pub rules: Rule,
    pub tournament: bool,
    pub time: TimeChoice,
    pub minutes: Minutes,
    pub increment: Seconds,
    pub move_seconds: Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpponentChoice {
    Computer,
    Friend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColourChoice {
    Black,
    White,
    Alternate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TimeChoice {
    None,
    SuddenDeath,
    Fischer,
    PerMove,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names {
    pub name: String,
    pub friend: String,
}

impl Default for NewGame {
    fn default() -> Self {
        Self {
            opponent: OpponentChoice::Computer,
            level: Level::default(),
            size: Side::clamped(gomoku::USUAL_SIZE.width().into()),
            colour: ColourChoice::Black,
            played_black_last: false,
            rules: Rule::Freestyle,
            tournament: false,
            time: TimeChoice::None,
            minutes: Minutes::clamped(5),
            increment: Seconds::clamped(5),
            move_seconds: Seconds::clamped(30),
        }
    }
}

impl NewGame {
    /// The terms of the next game. It notes the colour, so that the one after can alternate.
    pub fn deal(&mut self, names: &Names) -> Terms {
        self.played_black_last = match self.colour {
            ColourChoice::Black => true,
            ColourChoice::White => false,
            ColourChoice::Alternate => !self.played_black_last,
        };
        let own = if self.played_black_last { Stone::Black } else { Stone::White };
        let players = ByStone::from_fn(|stone| match self.opponent {
            _ if stone == own => Player::person(&names.name),
            OpponentChoice::Computer => Player::computer(self.level),
            OpponentChoice::Friend => Player::person(&names.friend),
        });
        let foul_loses = self.tournament && self.rules.restricts(Stone::Black);
        Terms {
            size: self.board_size(),
            rules: Rules { rule: self.rules, foul_loses },
            time: self.time_control(),
            players,
        }
    }

    pub fn board_size(&self) -> Size {
        Size::square(self.size.get() as u8).unwrap_or(gomoku::USUAL_SIZE)
    }

    fn time_control(&self) -> TimeControl {
        let seconds = |count: i32| Duration::from_secs(count.unsigned_abs().into());
        let main = seconds(self.minutes.get() * 60);
        match self.time {
            TimeChoice::None => TimeControl::None,
            TimeChoice::SuddenDeath => TimeControl::SuddenDeath { main },
            TimeChoice::Fischer => {
                TimeControl::Fischer { main, increment: seconds(self.increment.get()) }
            }
            TimeChoice::PerMove => TimeControl::PerMove { each: seconds(self.move_seconds.get()) },
        }
    }
}
