//! The messages beside the board. One shows at a time, and none blocks play.

use std::time::{Duration, Instant};

use crate::coach::Advice;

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
    ShowMove,
    ShowAnswer,
    SolveFile,
    /// What a remote player has asked for.
    Grant,
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Self { advice: Advice { text, ..Advice::default() }, remedy: None }
    }
}

impl From<Advice> for Hint {
    fn from(advice: Advice) -> Self {
        Self { advice, remedy: None }
    }
}

impl Hint {
    pub fn offering(text: String, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..text.into() }
    }
}

/// Why a record may be shown with the wrong setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    LooksLikeGomoku,
    AssumedRules,
}

pub enum Notice<'a> {
    Hint(&'a Hint),
    /// A warning that a file's text may have been read in the wrong encoding.
    Encoding(&'a str),
    GameSetup(Doubt),
    /// An error that stays until it is dismissed.
    Problem(&'a str),
    /// Why an engine was stopped, and whether it left a log.
    EngineError(&'a str, bool),
    GameKept(&'a str),
}

#[derive(Default)]
pub struct Notices {
    hint: Option<(Hint, Instant)>,
    encoding: Option<String>,
    setup: Option<Doubt>,
    problems: Vec<String>,
    /// A problem with the last chosen file, shown until another is chosen.
    file_problem: Option<String>,
    /// The error's message, and the engine's log.
    engine_error: Option<(String, String)>,
    game_kept: Option<String>,
    /// The warning that no input device works, cleared by the first input.
    input_problem: Option<String>,
    /// The warning that saving fails, cleared once it works.
    save_problem: Option<String>,
}

impl Notices {
    const HINT_LIFE: Duration = Duration::from_secs(5);
    /// Longer than a hint's, so that the player can study the board.
    const ADVICE_LIFE: Duration = Duration::from_secs(60);

    pub fn hint(&mut self, hint: impl Into<Hint>, now: Instant) {
        self.hint = Some((hint.into(), now + Self::HINT_LIFE));
    }

    pub fn advise(&mut self, hint: Hint, now: Instant) {
        self.hint = Some((hint, now + Self::ADVICE_LIFE));
    }

    pub fn problem(&mut self, text: String) {
        self.hint = None;
        self.setup.take_if(|doubt| *doubt == Doubt::LooksLikeGomoku);
        self.problems.retain(|known| *known != text);
        self.problems.push(text);
    }

    pub fn file_problem(&mut self, text: String) {
        self.hint = None;
        self.setup.take_if(|doubt| *doubt == Doubt::LooksLikeGomoku);
        self.file_problem = Some(text);
    }

    pub fn engine_error(&mut self, text: String, log: String) {
        (self.hint, self.engine_error) = (None, Some((text, log)));
    }

    /// The log of the engine that has just failed, if it left one.
    pub fn engine_log(&self) -> Option<&str> {
        self.engine_error.as_ref().map(|(_, log)| log.as_str()).filter(|log| !log.is_empty())
    }

    pub fn forget_engine_error(&mut self) {
        self.engine_error = None;
    }

    pub fn input_problem(&mut self, text: String) {
        self.problem(text.clone());
        self.input_problem = Some(text);
    }

    pub fn forget_input_problem(&mut self) {
        if let Some(text) = self.input_problem.take() {
            self.problems.retain(|known| *known != text);
        }
    }

    pub fn save_problem(&mut self, text: String) {
        self.problem(text.clone());
        self.save_problem = Some(text);
    }

    pub fn forget_save_problem(&mut self) {
        if let Some(text) = self.save_problem.take() {
            self.problems.retain(|known| *known != text);
        }
    }

    pub fn doubt_encoding(&mut self, text: Option<String>) {
        self.encoding = text;
    }

    pub const fn doubt_setup(&mut self, doubt: Option<Doubt>) {
        self.setup = doubt;
    }

    pub fn forget_file_problem(&mut self) {
        self.file_problem = None;
    }

    pub fn forget_file_remarks(&mut self) {
        (self.file_problem, self.encoding, self.setup) = (None, None, None);
    }

    /// The other side has acted, which outdates a refusal such as "It is not your turn".
    pub fn forget_hint(&mut self) {
        self.hint = None;
    }

    /// Drops what was said about the last position.
    pub fn move_on(&mut self) {
        // The "game kept" notice stays until it has been seen.
        let was_shown =
            self.hint.take().is_some() || matches!(self.shown(), Some(Notice::GameKept(_)));
        self.game_kept.take_if(|_| was_shown);
    }

    /// Drops the last game's notices. An earlier "game kept" notice survives if it `stands`.
    pub fn replace_game(&mut self, kept: Option<String>, stands: bool) {
        self.forget_file_remarks();
        (self.hint, self.engine_error) = (None, None);
        self.game_kept = kept.or(self.game_kept.take().filter(|_| stands));
    }

    pub fn shown(&self) -> Option<Notice<'_>> {
        let problem = self.file_problem.as_ref().or(self.problems.last());
        let hint = self.hint.as_ref().map(|(hint, _)| Notice::Hint(hint));
        // Gomoku read as Go is full of illegal moves, so the offer to switch outranks problems.
        hint.or(self.setup.filter(|&it| it == Doubt::LooksLikeGomoku).map(Notice::GameSetup))
            .or(self
                .engine_error
                .as_ref()
                .map(|(text, log)| Notice::EngineError(text, !log.is_empty())))
            .or(problem.map(|text| Notice::Problem(text)))
            .or(self.encoding.as_deref().map(Notice::Encoding))
            .or(self.game_kept.as_deref().map(Notice::GameKept))
            .or(self.setup.map(Notice::GameSetup))
    }

    /// Whether an unasked offer would hide nothing that matters more.
    pub fn can_offer(&self) -> bool {
        matches!(self.shown(), None | Some(Notice::GameSetup(Doubt::AssumedRules)))
    }

    pub fn dismiss(&mut self) {
        match self.shown() {
            Some(Notice::Hint(_)) => self.hint = None,
            Some(Notice::Encoding(_)) => self.encoding = None,
            Some(Notice::GameSetup(_)) => self.setup = None,
            Some(Notice::EngineError(..)) => self.engine_error = None,
            Some(Notice::Problem(_)) => {
                _ = self.file_problem.take().or_else(|| self.problems.pop())
            }
            Some(Notice::GameKept(_)) | None => self.game_kept = None,
        }
    }

    pub fn expire(&mut self, now: Instant) {
        self.hint.take_if(|(_, expiry)| *expiry <= now);
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.hint.as_ref().map(|(_, expiry)| *expiry)
    }
}
