//! The messages beside the board. One shows at a time, and none blocks play.

use std::time::{Duration, Instant};

use crate::coach::hint::Advice;

/// A passing remark, with the points on the board that it speaks of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hint {
    pub advice: Advice,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    UndoDeletion,
    EditCopy,
    /// A rematch with another handicap.
    Rebalance,
    ShowMove,
    SolveFile,
    /// What a remote player has asked for.
    Grant,
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Self { advice: Advice { text, ..Advice::default() }, remedy: None }
    }
}

impl Hint {
    pub fn offering(text: String, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..text.into() }
    }
}

pub enum Notice<'a> {
    Hint(&'a Hint),
    LooksLikeGomoku,
    /// It stays until it is dismissed.
    Problem(&'a str),
    /// Why an engine was stopped, and whether it left a log.
    Breakdown(&'a str, bool),
    GameKept(&'a str),
}

#[derive(Default)]
pub struct Notices {
    hint: Option<(Hint, Instant)>,
    looks_like_gomoku: bool,
    problems: Vec<String>,
    /// About the file that was last chosen, until another is.
    file_problem: Option<String>,
    breakdown: Option<(String, bool)>,
    game_kept: Option<String>,
    /// That nothing can be pressed, until something is.
    input_problem: Option<String>,
}

impl Notices {
    const HINT_LIFE: Duration = Duration::from_secs(5);
    /// The player studies the board first.
    const ADVICE_LIFE: Duration = Duration::from_secs(60);

    pub fn hint(&mut self, hint: impl Into<Hint>, now: Instant) {
        self.hint = Some((hint.into(), now + Self::HINT_LIFE));
    }

    pub fn advise(&mut self, hint: Hint, now: Instant) {
        self.hint = Some((hint, now + Self::ADVICE_LIFE));
    }

    pub fn problem(&mut self, text: String) {
        (self.hint, self.looks_like_gomoku) = (None, false);
        self.problems.retain(|known| *known != text);
        self.problems.push(text);
    }

    pub fn file_problem(&mut self, text: String) {
        (self.hint, self.looks_like_gomoku) = (None, false);
        self.file_problem = Some(text);
    }

    pub fn breakdown(&mut self, text: String, has_log: bool) {
        (self.hint, self.breakdown) = (None, Some((text, has_log)));
    }

    pub fn forget_breakdown(&mut self) {
        self.breakdown = None;
    }

    #[cfg(feature = "kms")]
    pub fn input_problem(&mut self, text: String) {
        self.problem(text.clone());
        self.input_problem = Some(text);
    }

    pub fn forget_input_problem(&mut self) {
        if let Some(text) = self.input_problem.take() {
            self.problems.retain(|known| *known != text);
        }
    }

    pub const fn suggest_gomoku(&mut self, looks_like_it: bool) {
        self.looks_like_gomoku = looks_like_it;
    }

    pub fn forget_file_remarks(&mut self) {
        (self.file_problem, self.looks_like_gomoku) = (None, false);
    }

    /// Drops what was said about the last position.
    pub fn move_on(&mut self) {
        // That a game was kept is not dropped unseen.
        let was_shown =
            self.hint.take().is_some() || matches!(self.shown(), Some(Notice::GameKept(_)));
        self.game_kept.take_if(|_| was_shown);
    }

    /// Drops what was said about the last game, but for the offer of the one before if it `stands`.
    pub fn replace_game(&mut self, kept: Option<String>, stands: bool) {
        self.forget_file_remarks();
        (self.hint, self.breakdown) = (None, None);
        self.game_kept = kept.or(self.game_kept.take().filter(|_| stands));
    }

    pub fn shown(&self) -> Option<Notice<'_>> {
        let problem = self.file_problem.as_ref().or(self.problems.last());
        let hint = self.hint.as_ref().map(|(hint, _)| Notice::Hint(hint));
        hint.or(self.looks_like_gomoku.then_some(Notice::LooksLikeGomoku))
            .or(self.breakdown.as_ref().map(|(text, has_log)| Notice::Breakdown(text, *has_log)))
            .or(problem.map(|text| Notice::Problem(text)))
            .or(self.game_kept.as_deref().map(Notice::GameKept))
    }

    pub fn dismiss(&mut self) {
        match self.shown() {
            Some(Notice::Hint(_)) => self.hint = None,
            Some(Notice::LooksLikeGomoku) => self.looks_like_gomoku = false,
            Some(Notice::Breakdown(..)) => self.breakdown = None,
            Some(Notice::Problem(_)) => {
                _ = self.file_problem.take().or_else(|| self.problems.pop())
            }
            Some(Notice::GameKept(_)) | None => self.game_kept = None,
        }
    }

    pub fn expire(&mut self, now: Instant) {
        self.hint.take_if(|(_, expiry)| *expiry <= now);
    }

    pub fn until_expiry(&self, now: Instant) -> Option<Duration> {
        self.hint.as_ref().map(|(_, expiry)| expiry.saturating_duration_since(now))
    }
}
