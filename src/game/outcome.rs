use std::fmt;

use super::property;
use crate::board::Stone;
use crate::go::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw, or a game without result.
    pub winner: Option<Stone>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Five,
    Foul,
    /// The first capture, in Capture Go.
    Capture,
    FullBoard,
    Passes,
    /// The game was counted, with this margin.
    Count(Score),
    Resignation,
    Time,
    Agreement,
    /// There is no result, as after a long cycle in Go. That is not a draw.
    Void,
    /// A record names the winner and nothing that Tengen knows as a cause.
    Unstated,
}

impl Outcome {
    pub const VOID: Self = Self { winner: None, reason: Reason::Void };

    pub const fn win(winner: Stone, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// Parses SGF's `RE`. Returns `None` for an unknown result.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        if matches!(text.as_str(), "0" | "draw" | "jigo") {
            return Some(Self::draw(Reason::Agreement));
        }
        if text == "void" {
            return Some(Self::VOID);
        }
        let (winner, reason) = text.split_once('+')?;
        let reason = match reason.trim() {
            "r" | "resign" => Reason::Resignation,
            "t" | "time" => Reason::Time,
            margin => Score::parse(margin)
                .filter(|&margin| margin > Score::ZERO)
                .map_or(Reason::Unstated, Reason::Count),
        };
        Some(Self::win(property::parse_stone(winner)?, reason))
    }
}

/// The spelling of SGF's `RE`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else {
            return f.write_str(if *self == Self::VOID { "Void" } else { "0" });
        };
        write!(f, "{}+", property::of(winner).play)?;
        match self.reason {
            Reason::Count(margin) => margin.fmt(f),
            Reason::Resignation => f.write_str("R"),
            Reason::Time => f.write_str("T"),
            Reason::Foul => f.write_str("F"),
            _ => Ok(()),
        }
    }
}
