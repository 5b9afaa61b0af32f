//! Writing games to a file of the player's choice.

use std::path::PathBuf;
use std::sync::Arc;

use super::base::{self, Base, Checksum, SaveError};
use super::snapshot;
use crate::atomic;
use crate::game::Record;

/// A write that the player asked for.
pub struct Save {
    pub path: PathBuf,
    pub games: Vec<Arc<Record>>,
    /// With no checksum, the player has chosen to replace whatever is there.
    pub base: Base,
    /// The activity's version, to report back.
    pub version: u64,
}

impl Save {
    pub fn write(&self) -> Result<(), SaveError> {
        let text = snapshot::write(&self.games, &[])?;
        match self.base.get() {
            Some(known) => _ = base::replace(&self.path, &text, |it| Checksum::of(it) == known)?,
            None => atomic::write(&self.path, text.as_bytes())?,
        }
        self.base.set(Some(Checksum::of(text.as_bytes())));
        Ok(())
    }
}
