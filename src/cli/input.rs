//! The record that a command works on.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::formats::{self, Document, Encoding, Hints, RewriteLoss};
use crate::game::{GameKind, GameSetup};
use crate::language::Language;
use crate::store::settings::File;
use crate::store::{self, Home};

// How to read a record. A doc comment here would become the description of each command.
#[derive(clap::Args)]
pub struct Options {
    /// Which game it is, when the file is marked wrongly
    #[arg(long, ignore_case = true)]
    game: Option<GameKind>,
    /// The file's encoding, such as gbk or shift_jis, when it is stated or guessed wrongly
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    formats::encoding_for_label(label.as_bytes())
        .ok_or("expected an encoding such as utf-8, gbk, big5, shift_jis, euc-kr or windows-1252")
}

impl Options {
    pub fn hints(&self) -> Hints {
        Hints {
            format: None,
            kind: self.game,
            encoding: self.encoding,
            language: interface_language(),
        }
    }
}

pub fn read(file: &Path, options: &Options) -> Result<Document, Failure> {
    formats::read_file_with(file, options.hints())
        .map_err(|error| Failure::Read(file.into(), error))
}

pub fn records_in(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    let failure = |error: walkdir::Error| {
        Failure::Read(error.path().unwrap_or(path).into(), io::Error::from(error).into())
    };
    match path.is_dir() {
        true => store::records_in(path).map(|found| found.map_err(failure)).collect(),
        false => Ok(vec![path.into()]),
    }
}

/// With the terms of its first game.
pub fn read_playable(file: &Path, options: &Options) -> Result<(Document, GameSetup), Failure> {
    let mut document = read(file, options)?;
    let setup = GameSetup::of(&document.first, &mut document.warnings);
    Ok((document, setup.map_err(|error| Failure::Read(file.into(), error.into()))?))
}

/// The language that the window would speak.
fn interface_language() -> Language {
    let path = Home::find().settings();
    // Reading a pipe would never end.
    let file = if path.is_file() { File::read(&path).unwrap_or_default() } else { File::default() };
    file.settings().0.language.resolve(sys_locale::get_locales())
}

/// A command does its work whether or not anyone listens to its remarks.
pub fn warn(
    file: &Path,
    warnings: impl IntoIterator<Item = impl Display>,
    remarks: &mut impl Write,
) {
    for warning in warnings {
        _ = writeln!(remarks, "tengen: {}: {warning}", file.display());
    }
}

/// Says so if a copy of the document lacks the text around its games, which no warning covers.
pub fn warn_of_text_around(document: &Document, output: &Path, remarks: &mut impl Write) {
    warn(output, document.has_text_around.then_some(RewriteLoss::TextAround), remarks);
}
