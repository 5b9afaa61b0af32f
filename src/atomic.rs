//! Writes that leave either the old file or the new one, whenever the power goes.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

const TEMPORARY_PREFIX: &str = ".tengen-";
const SHARING_VIOLATION: i32 = 32;

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a link rather than its target, and ignore a read-only flag.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let existing = fs::metadata(&path).ok();
    match &existing {
        Some(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(found) if !found.is_file() || found.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }

    let file = temporary().make_in(parent(&path), |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        // FAT has no permissions to set.
        _ = file.as_file().set_permissions(existing.permissions());
    }
    replace(&path, file, bytes)
}

/// Only its owner may read the file.
pub fn write_secret(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, temporary().tempfile_in(parent(path))?, bytes)
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX);
    builder
}

fn replace(path: &Path, mut draft: NamedTempFile, bytes: &[u8]) -> io::Result<()> {
    draft.write_all(bytes)?;
    sync(draft.as_file())?;
    let mut draft = draft.into_temp_path();
    // On Windows, a virus scanner or an indexer holds a new file for a moment.
    let mut pauses =
        (0..if cfg!(windows) { 6 } else { 0 }).map(|it| Duration::from_millis(10 << it));
    while let Err(error) = fs::rename(&draft, path) {
        let is_held = error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION);
        std::thread::sleep(pauses.next().filter(|_| is_held).ok_or(error)?);
    }
    draft.disable_cleanup(true);
    sync_folder(parent(path))
}

/// Some network drives cannot, which is no reason not to save there.
fn sync(file: &fs::File) -> io::Result<()> {
    file.sync_all().or_else(|error| match error.kind() {
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput => Ok(()),
        _ => Err(error),
    })
}

/// Gives a file a temporary name. It is removed when that is dropped, or else by [`sweep`].
pub fn hide(path: &Path) -> io::Result<TempPath> {
    let hidden = temporary().tempfile_in(parent(path))?.into_temp_path();
    fs::rename(path, &hidden)?;
    Ok(hidden)
}

pub fn create_parent(path: &Path) -> io::Result<()> {
    let folder = parent(path);
    if folder.is_file() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    if !folder.is_dir() {
        fs::create_dir_all(folder)?;
        sync_folder(parent(folder))?;
    }
    Ok(())
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Removes what a killed run left half written. A young file may be another copy's.
pub fn sweep(folder: &Path) {
    let is_stale = |entry: &fs::DirEntry| {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && age() > Some(Duration::from_secs(600))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_stale) {
        _ = fs::remove_file(entry.path());
    }
}

fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder this way.
    if cfg!(unix) { sync(&fs::File::open(folder)?) } else { Ok(()) }
}
