use std::path::{Path, PathBuf};

use crate::formats;

/// The files last opened or saved, the latest first. `recent.txt` has one on each line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recent(Vec<PathBuf>);

impl Recent {
    const MAX: usize = 8;
    const MAX_BYTES: u64 = 1 << 16;

    /// The list is only a convenience, so one that cannot be read is empty.
    pub(super) fn read(path: &Path) -> Self {
        let bytes =
            formats::read_regular_file(path, Self::MAX_BYTES).ok().flatten().unwrap_or_default();
        let (text, _) = formats::decode_utf8(&bytes);
        let paths = text.lines().map(PathBuf::from).filter(|path| path.is_absolute());
        Self(paths.take(Self::MAX).collect())
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.0
    }

    pub fn add(&mut self, path: &Path) {
        self.remove(path);
        self.0.insert(0, path.into());
        self.0.truncate(Self::MAX);
    }

    pub fn remove(&mut self, path: &Path) {
        self.0.retain(|known| known != path);
    }

    /// A name that is not one line of text is left out.
    pub(super) fn to_text(&self) -> String {
        let lines = self.0.iter().filter_map(|path| path.to_str());
        lines.filter(|line| !line.contains(['\n', '\r'])).flat_map(|line| [line, "\n"]).collect()
    }
}
