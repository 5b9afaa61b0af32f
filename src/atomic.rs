//! Writes that leave either the old file or the new one, whenever the power goes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

const TEMPORARY_PREFIX: &str = ".tengen-";
const SHARING_VIOLATION: i32 = 32;

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Draft::new(path, bytes)?.commit()
}

/// Only its owner may read the file.
pub fn write_secret(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Draft::in_file(temporary().tempfile_in(parent(path))?, path.into(), bytes)?.commit()
}

/// A file's next contents, on the disk under a temporary name. Dropping it changes nothing.
pub struct Draft {
    temporary: TempPath,
    target: PathBuf,
}

impl Draft {
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        // A rename would replace a link rather than its target.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let existing = fs::metadata(&path).ok();
        if let Some(existing) = &existing {
            check_writable(&path, existing)?;
        }
        let file = temporary().make_in(parent(&path), |path| fs::File::create_new(path))?;
        if let Some(existing) = existing {
            // FAT has no permissions to set.
            _ = file.as_file().set_permissions(existing.permissions());
        }
        Self::in_file(file, path, bytes)
    }

    fn in_file(mut file: NamedTempFile, target: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        // The wrapper's own errors would add the temporary name to the cause.
        file.as_file_mut().write_all(bytes)?;
        sync(file.as_file())?;
        Ok(Self { temporary: file.into_temp_path(), target })
    }

    pub fn commit(mut self) -> io::Result<()> {
        // On Windows, a virus scanner or an indexer holds a new file for a moment.
        let mut pauses =
            (0..if cfg!(windows) { 6 } else { 0 }).map(|it| Duration::from_millis(10 << it));
        while let Err(error) = fs::rename(&self.temporary, &self.target) {
            let is_held = error.kind() == io::ErrorKind::PermissionDenied
                || error.raw_os_error() == Some(SHARING_VIOLATION);
            std::thread::sleep(pauses.next().filter(|_| is_held).ok_or(error)?);
        }
        self.temporary.disable_cleanup(true);
        // FAT writes where a renamed file begins only with the file itself, and not with its folder.
        sync_path(&self.target)?;
        sync_path(parent(&self.target))
    }
}

/// A rename needs only the right to write the folder, so the file's own rights are checked here.
fn check_writable(path: &Path, metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    fs::File::options().write(true).open(path).map(drop)
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX);
    builder
}

/// Some network drives cannot, which is no reason not to save there.
fn sync(file: &fs::File) -> io::Result<()> {
    file.sync_all().or_else(|error| match error.kind() {
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput => Ok(()),
        _ => Err(error),
    })
}

/// Makes what has been added to an open file durable, even if the file is new.
pub fn sync_with_folder(file: &fs::File, path: &Path) -> io::Result<()> {
    sync(file)?;
    sync_path(parent(path))
}

/// A file under a temporary name. It is removed when this is dropped, or else by [`sweep`].
#[derive(Debug)]
pub struct Hidden {
    path: TempPath,
    /// Tells [`sweep`] in another process that the file is still wanted.
    lock: Option<fs::File>,
}

impl Hidden {
    pub fn new(path: &Path) -> io::Result<Self> {
        let lock = fs::File::open(path).ok().filter(|file| file.try_lock_shared().is_ok());
        let hidden = temporary().tempfile_in(parent(path))?.into_temp_path();
        fs::rename(path, &hidden)?;
        Ok(Self { path: hidden, lock })
    }

    /// A file that has taken the name meanwhile is not replaced.
    pub fn restore(self, path: &Path) -> Result<(), (Self, io::Error)> {
        let Self { path: hidden, lock } = self;
        hidden.persist_noclobber(path).map_err(|it| (Self { path: it.path, lock }, it.error))
    }
}

pub fn create_parent(path: &Path) -> io::Result<()> {
    let folder = parent(path);
    if folder.is_file() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    if !folder.is_dir() {
        fs::create_dir_all(folder)?;
        sync_path(parent(folder))?;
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
        let is_locked = || {
            let locked = fs::File::open(entry.path()).map(|file| file.try_lock());
            matches!(locked, Ok(Err(fs::TryLockError::WouldBlock)))
        };
        entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && age() > Some(Duration::from_secs(600))
            && !(entry.path().is_file() && is_locked())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_stale) {
        _ = fs::remove_file(entry.path());
    }
}

fn sync_path(path: &Path) -> io::Result<()> {
    // Windows can neither open a folder this way nor sync a file that is open for reading.
    if cfg!(unix) { sync(&fs::File::open(path)?) } else { Ok(()) }
}
