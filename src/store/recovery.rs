//! Reading the files at launch. Damage never stops the start, and is never written over.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tr::tr;

use super::base::{Checksum, is_absent};
use super::settings::{self, Settings};
use super::{GameId, Home, OpenDocument, file_name};
use crate::atomic;
use crate::formats::{self, Document, Format, Hints, ReadError};
use crate::language::io_cause;

/// Something that the player should hear about the files that were found.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{}", tr!("In settings.toml, these had no usable value and were reset: {}", .0.join(", ")))]
    BadSettings(Vec<String>),
    #[error("{}", tr!("{} could not be read whole, and is kept as {}", file_name(.file), file_name(.kept)))]
    Damaged { file: PathBuf, kept: PathBuf },
    #[error("{}", tr!("{} could not be read, and is left as it is", file_name(.0)))]
    LeftAlone(PathBuf),
    #[error("{}", tr!("Tengen is already running. Games in this window are saved in the games folder."))]
    SecondCopy,
    #[error("{}", tr!("{} was changed elsewhere. Both versions are kept: the library now has {} too.", file_name(.file), file_name(.kept)))]
    Conflict { file: PathBuf, kept: PathBuf },
    #[error("{}", tr!("The game in progress was saved by a later version of Tengen. It is kept in the library, unchanged."))]
    LaterVersion,
    #[error("{}", tr!("Cannot write to the library: {}. Games are kept beside current.sgf meanwhile.", io_cause(.0)))]
    OutsideLibrary(io::Error),
}

impl Problem {
    pub(super) fn left_alone(&self) -> Option<PathBuf> {
        if let Self::LeftAlone(path) = self { Some(path.clone()) } else { None }
    }
}

/// Gives a file a new name in `games/`, and leaves its contents as they are.
pub fn move_to_library(home: &Home, file: &Path) -> io::Result<PathBuf> {
    let kept = home.game(&GameId::fresh());
    atomic::create_parent(&kept)?;
    fs::rename(file, &kept)?;
    Ok(kept)
}

pub fn load_settings(path: &Path, problems: &mut Vec<Problem>) -> Settings {
    let Ok(file) = settings::File::read(path) else {
        problems.push(move_aside(path));
        return Settings::default();
    };
    let (settings, bad_keys) = file.settings();
    if file.is_damaged() {
        let problem = copy_aside(path);
        if matches!(problem, Problem::Damaged { .. }) {
            // Repairing the file now keeps the next launch from making another copy.
            _ = atomic::write(path, file.updated(&settings, &settings).as_bytes());
        }
        problems.push(problem);
    }
    if !bad_keys.is_empty() {
        problems.push(Problem::BadSettings(bad_keys));
    }
    settings
}

/// Loads the game in `current.sgf`, with that file's checksum.
pub fn load_game(home: &Home, problems: &mut Vec<Problem>) -> Option<(OpenDocument, Checksum)> {
    let path = home.current();
    let (document, checksum) = match read_current(&path) {
        Ok(read) => read,
        Err(ReadError::Io(error)) if is_absent(&error) => return None,
        Err(_) => {
            problems.push(move_aside(&path));
            return None;
        }
    };
    if document.first.is_of_later_version() {
        let moved = move_to_library(home, &path);
        problems.push(moved.map_or(Problem::LeftAlone(path), |_| Problem::LaterVersion));
        return None;
    }
    let is_lossless = document.rewrite_loss().is_none();
    let Ok(game) = OpenDocument::restore(document) else {
        problems.push(move_aside(&path));
        return None;
    };
    if !is_lossless {
        problems.push(copy_aside(&path));
    }
    Some((game, checksum))
}

fn read_current(path: &Path) -> Result<(Document, Checksum), ReadError> {
    let bytes = formats::read_regular_file(path, formats::MAX_BYTES)?.ok_or(ReadError::TooLarge)?;
    let (format, encoding) = (Some(Format::Sgf), Some(encoding_rs::UTF_8));
    let document = formats::read_with(&bytes, Hints { format, encoding, ..Hints::default() })?;
    Ok((document, Checksum::of(&bytes)))
}

/// A file that `read` refuses is set aside, and counts as empty.
pub fn load<T: Default>(
    path: &Path,
    read: fn(&Path) -> io::Result<T>,
    problems: &mut Vec<Problem>,
) -> T {
    read(path).unwrap_or_else(|_| {
        problems.push(move_aside(path));
        T::default()
    })
}

/// Renames a damaged file that cannot be read at all.
pub fn move_aside(file: &Path) -> Problem {
    set_aside(file, |from, to| fs::rename(from, to))
}

/// Backs up a damaged file that will be rewritten from its readable part.
pub fn copy_aside(file: &Path) -> Problem {
    set_aside(file, |from, to| atomic::write(to, &fs::read(from)?))
}

fn set_aside(file: &Path, keep: fn(&Path, &Path) -> io::Result<()>) -> Problem {
    let extension = file.extension().unwrap_or_default().display();
    let mut names =
        (1..).map(|number| file.with_extension(format!("damaged-{number}.{extension}")));
    match names.find(|name| !name.exists()) {
        Some(kept) if keep(file, &kept).is_ok() => Problem::Damaged { file: file.into(), kept },
        _ => Problem::LeftAlone(file.into()),
    }
}
