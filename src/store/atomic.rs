//! Writes that leave either the old file or the new one, whenever the power goes.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::TempPath;

const TEMPORARY_PREFIX: &str = ".tengen-";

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

    let folder = parent(&path);
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        // FAT has no permissions to set.
        _ = file.as_file().set_permissions(existing.permissions());
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    sync_folder(folder)
}

/// Gives a file a temporary name. It is removed when that is dropped, or else by [`sweep`].
pub fn hide(path: &Path) -> io::Result<TempPath> {
    let hidden = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempfile_in(parent(path))?;
    let hidden = hidden.into_temp_path();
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
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}
