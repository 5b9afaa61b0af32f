use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::game::GameKind;
use crate::game::property::one_line;

/// An external engine that the player has added. No shell ever sees its path or its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub name: String,
    /// The game, which decides the protocol: Gomocup for Gomoku, and GTP for Go.
    pub game: GameKind,
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// The time per move, for games in the window.
    pub seconds: u16,
    /// False once the engine has been found to offer no analysis.
    pub analyses: bool,
}

impl Program {
    pub const SECONDS: RangeInclusive<u16> = 1..=600;

    /// A program named after its file, without Gomocup's `pbrain-` prefix.
    pub fn at(game: GameKind, path: &Path, arguments: Vec<String>) -> Self {
        let stem = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy();
        let name = stem.strip_prefix("pbrain-").filter(|rest| !rest.is_empty()).unwrap_or(&stem);
        Self {
            name: one_line(name),
            game,
            path: path.into(),
            arguments,
            seconds: 2,
            analyses: true,
        }
    }
}

/// Splits at spaces outside quotes. Nothing else is special, so a Windows path needs no escapes.
/// `None` if a quote is left open.
pub fn split_arguments(text: &str) -> Option<Vec<String>> {
    let (mut arguments, mut current, mut quote) = (Vec::new(), None::<String>, None);
    for character in text.chars() {
        match (character, quote) {
            ('"' | '\'', None) => {
                (quote, current) = (Some(character), Some(current.unwrap_or_default()))
            }
            _ if Some(character) == quote => quote = None,
            (_, None) if character.is_whitespace() => arguments.extend(current.take()),
            _ => current.get_or_insert_default().push(character),
        }
    }
    arguments.extend(current);
    quote.is_none().then_some(arguments)
}

/// The reverse of [`split_arguments`].
pub fn join_arguments(arguments: &[String]) -> String {
    let is_special = |it: char| it.is_whitespace() || matches!(it, '"' | '\'');
    let quoted = |argument: &String| match argument.is_empty() || argument.contains(is_special) {
        true => format!("\"{}\"", argument.replace('"', r#""'"'""#)),
        false => argument.clone(),
    };
    arguments.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_quotes_are_special() {
        let typed = r#" -c "my file.toml" C:\x $HOME;ls '' it"'"s 'a"b' "#;
        let arguments = split_arguments(typed).unwrap();
        assert_eq!(arguments, ["-c", "my file.toml", r"C:\x", "$HOME;ls", "", "it's", "a\"b"]);
        assert_eq!(split_arguments(&join_arguments(&arguments)), Some(arguments));
        assert_eq!(split_arguments("it's"), None);
    }
}
