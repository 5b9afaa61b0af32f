use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::board::Size;
use crate::engine::{Builtin, Opponent, Program, SearchLimits, join_arguments, split_arguments};
use crate::game::{GameKind, Level, Player, Rules};
use crate::protocol::ExternalEngine;

#[derive(Clone, Debug)]
pub enum Contestant {
    Builtin(Level),
    Program(Program),
}

impl Contestant {
    pub fn name(&self) -> String {
        match self {
            Self::Builtin(level) => format!("Tengen level {level}"),
            Self::Program(program) => program.name.clone(),
        }
    }

    pub(super) fn player(&self) -> Player {
        match self {
            Self::Builtin(level) => Player { name: self.name(), ..Player::computer(*level) },
            Self::Program(program) => Player::program(&program.name),
        }
    }

    pub(super) fn opponent(&self, seed: u64, search_limits: SearchLimits) -> Box<dyn Opponent> {
        match self {
            Self::Builtin(_) => Box::new(Builtin::new(seed, search_limits)),
            Self::Program(program) => Box::new(ExternalEngine::new(program.clone(), search_limits)),
        }
    }

    /// Removes the program's arguments and any path from its output, since records get shared.
    pub(super) fn redact(&self, text: &str) -> String {
        /// A shorter argument, such as a level, would be found all over the text.
        const MIN_PRIVATE_LENGTH: usize = 4;
        let Self::Program(Program { path, arguments, .. }) = self else { return text.into() };
        // A path with spaces is more than one word, so the known strings are replaced first.
        let absolute = std::path::absolute(path).unwrap_or_default();
        let folder = absolute.parent().unwrap_or(&absolute).display().to_string();
        let mut private: Vec<&String> = arguments.iter().chain([&folder]).collect();
        private.retain(|it| it.len() >= MIN_PRIVATE_LENGTH);
        private.sort_by_key(|it| Reverse(it.len()));
        let text = private.into_iter().fold(text.to_owned(), |text, it| text.replace(it, "…"));
        let redact_word = |word: &str| {
            let separators = word.matches(['/', '\\']).count();
            if separators >= 2 || (separators == 1 && word.starts_with(['/', '~', '.', '…'])) {
                word.replace(word.trim_end(), "…")
            } else {
                word.to_owned()
            }
        };
        text.split_inclusive(char::is_whitespace).map(redact_word).collect()
    }

    /// A mistyped path should be an error, and not a hundred lost games.
    pub(super) fn test(&self, size: Size, rules: Rules) -> Result<(), Error> {
        let Self::Program(program) = self else { return Ok(()) };
        ExternalEngine::test(program.clone(), size, rules)
            .map_err(|engine_error| Error::Engine(self.to_string(), engine_error))
    }
}

impl FromStr for Contestant {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(level) = text.strip_prefix("level:") {
            return level.parse().map(Self::Builtin);
        }
        // A path with spaces needs no second pair of quotes.
        let is_path = std::path::Path::new(text).is_file();
        let words = if is_path {
            vec![text.into()]
        } else {
            split_arguments(text).ok_or("a quote is not closed")?
        };
        let (path, arguments) = words.split_first().ok_or("expected level:N or a command")?;
        // The kind is a placeholder: `ExternalEngine` picks its protocol by the game in play.
        Ok(Self::Program(Program::at(GameKind::Gomoku, path.as_ref(), arguments.into())))
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(level) => write!(f, "level:{level}"),
            Self::Program(Program { path, arguments, .. }) => f.write_str(&join_arguments(
                &[&[path.display().to_string()], &arguments[..]].concat(),
            )),
        }
    }
}
