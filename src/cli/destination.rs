//! The file that a command writes, which may be the one that it reads.

use std::fmt::Display;
use std::path::Path;

use super::Failure;
use crate::store::{self, Checksum, SaveError};
use crate::{atomic, formats};

pub struct Destination<'a> {
    path: &'a Path,
    /// What the file held, if it is the command's source too.
    base: Option<Checksum>,
}

impl<'a> Destination<'a> {
    /// It has to be made before the source is read, so that no later change goes unnoticed.
    pub fn new(path: &'a Path, source: &Path) -> Self {
        let is_source = path.canonicalize().is_ok_and(|it| source.canonicalize().ok() == Some(it));
        let bytes = is_source.then(|| formats::read_regular_file(path, formats::MAX_BYTES).ok()?);
        Self { path, base: bytes.flatten().map(|bytes| Checksum::of(&bytes)) }
    }

    pub const fn path(&self) -> &Path {
        self.path
    }

    /// Refuses to replace the source, if that would lose something.
    pub fn check(&self, loss: Option<impl Display>) -> Result<(), Failure> {
        match loss.filter(|_| self.base.is_some()) {
            Some(loss) => Err(Failure::WouldLose(self.path.into(), loss.to_string())),
            None => Ok(()),
        }
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
        let written = match self.base {
            Some(base) => {
                store::replace(self.path, contents, |it| Checksum::of(it) == base).map(drop)
            }
            None => atomic::write(self.path, contents.as_ref()).map_err(SaveError::Io),
        };
        written.map_err(|error| match error {
            SaveError::Io(error) => Failure::Write(self.path.into(), error),
            SaveError::Conflict => {
                Failure::WouldLose(self.path.into(), "Another program has changed it".into())
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_source_that_changed_meanwhile_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.sgf");
        fs::write(&path, "(;)").unwrap();
        let destination = Destination::new(&path, &path);
        fs::write(&path, "(;C[mine])").unwrap();
        assert!(matches!(destination.write("(;C[review])"), Err(Failure::WouldLose(..))));
        assert_eq!(fs::read_to_string(&path).unwrap(), "(;C[mine])");
    }
}
