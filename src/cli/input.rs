//! The record that a command works on.

use std::io::Write;
use std::path::Path;

use super::Failure;
use crate::atomic;
use crate::formats::{self, Document};
use crate::game::{Kind, Terms, Warning};

pub fn read(file: &Path, game: Option<Kind>) -> Result<Document, Failure> {
    formats::read_file_as(file, game).map_err(|error| Failure::Read(file.into(), error))
}

/// With the terms of its first game.
pub fn read_playable(file: &Path, game: Option<Kind>) -> Result<(Document, Terms), Failure> {
    let mut document = read(file, game)?;
    let terms = Terms::of(&document.first, &mut document.warnings);
    Ok((document, terms.map_err(|error| Failure::Read(file.into(), error.into()))?))
}

pub fn warn<'a>(
    file: &Path,
    warnings: impl IntoIterator<Item = &'a Warning>,
    remarks: &mut impl Write,
) -> Result<(), Failure> {
    let mut warnings = warnings.into_iter();
    Ok(warnings.try_for_each(|it| writeln!(remarks, "tengen: {}: {it}", file.display()))?)
}

/// Writes what was made of `source`, unless that would replace text of it that was not read.
pub fn write_result(
    source: &Path,
    warnings: &[Warning],
    path: &Path,
    text: &str,
) -> Result<(), Failure> {
    let is_source = path.canonicalize().is_ok_and(|it| source.canonicalize().ok() == Some(it));
    if let Some(loss) = warnings.iter().find(|it| is_source && it.loses_text()) {
        return Err(Failure::WouldLose(path.into(), loss.clone()));
    }
    atomic::write(path, text.as_bytes()).map_err(|error| Failure::Write(path.into(), error))
}
