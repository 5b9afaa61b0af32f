//! The messages beside the board. One shows at a time, and none blocks play.

use std::time::{Duration, Instant};

use crate::board::Point;

/// A passing remark, with the points on the board that it speaks of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hint {
    pub text: String,
    pub flagged: Vec<Point>,
    pub lines: Vec<Vec<Point>>,
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

pub enum Notice<'a> {
    Hint(&'a Hint),
    /// It stays until it is dismissed.
    Problem(&'a str),
    GameKept,
}

#[derive(Default)]
pub struct Notices {
    hint: Option<(Hint, Instant)>,
    problems: Vec<String>,
    /// About the file that was last chosen, until another is.
    file_problem: Option<String>,
    game_kept: bool,
}

impl Notices {
    const HINT_LIFE: Duration = Duration::from_secs(5);

    pub fn hint(&mut self, hint: impl Into<Hint>, now: Instant) {
        self.hint = Some((hint.into(), now + Self::HINT_LIFE));
    }

    pub fn problem(&mut self, text: String) {
        self.hint = None;
        self.problems.retain(|known| *known != text);
        self.problems.push(text);
    }

    pub fn file_problem(&mut self, text: String) {
        self.hint = None;
        self.file_problem = Some(text);
    }

    pub fn forget_file_problem(&mut self) {
        self.file_problem = None;
    }

    /// Drops what was said about the last position.
    pub fn move_on(&mut self, game_kept: bool) {
        self.hint = None;
        self.game_kept = game_kept;
    }

    pub const fn offers_game(&self) -> bool {
        self.game_kept
    }

    pub fn shown(&self) -> Option<Notice<'_>> {
        let hint = self.hint.as_ref().map(|(hint, _)| Notice::Hint(hint));
        let problem = || {
            self.file_problem.as_ref().or(self.problems.last()).map(|text| Notice::Problem(text))
        };
        hint.or_else(problem).or(self.game_kept.then_some(Notice::GameKept))
    }

    pub fn dismiss(&mut self) {
        if self.hint.take().is_none()
            && self.file_problem.take().or_else(|| self.problems.pop()).is_none()
        {
            self.game_kept = false;
        }
    }

    pub fn expire(&mut self, now: Instant) {
        self.hint.take_if(|(_, expiry)| *expiry <= now);
    }

    pub fn until_expiry(&self, now: Instant) -> Option<Duration> {
        self.hint.as_ref().map(|(_, expiry)| expiry.saturating_duration_since(now))
    }
}
