//! What a file dialog is for, and where it starts.

use std::path::{Path, PathBuf};

use tr::tr;

use crate::formats::EXTENSIONS;
use crate::rating::Pool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    Merge,
    /// A folder, or one file.
    BookFolder,
    Save,
    Diagram,
    Standings(Pool),
    Picture,
    Program,
    Network,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SystemDialogAnswer {
    Chosen(PathBuf),
    Cancelled,
    /// The system has no file dialog after all.
    Unavailable,
}

impl FilePurpose {
    pub fn title(self) -> String {
        match self {
            Self::Open => tr!("Open a game"),
            Self::Merge => tr!("Merge a record into this one"),
            Self::BookFolder => tr!("Add a folder to the book"),
            Self::Save => tr!("Save the game"),
            Self::Diagram => tr!("Export as PNG or SVG"),
            Self::Standings(_) => tr!("Export the standings"),
            Self::Picture => tr!("Choose a picture"),
            Self::Program => tr!("Choose the engine’s program"),
            Self::Network => tr!("Choose a KataGo network"),
        }
    }

    pub const fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Diagram | Self::Standings(_))
    }

    /// The accepted extensions. Empty if any file will do.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open | Self::Merge | Self::BookFolder => &EXTENSIONS,
            Self::Save => &["sgf", "psq", "lib", "txt"],
            Self::Diagram => &["png", "svg"],
            Self::Standings(_) => &["csv"],
            Self::Picture => &["png", "jpg", "jpeg", "bmp"],
            Self::Program => &[],
            Self::Network => &["gz", "bin"],
        }
    }

    pub fn accepts(self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions().is_empty()
            || self.extensions().iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
    }

    /// Adds the usual extension to a name that has none of the right ones.
    pub fn complete(self, path: PathBuf) -> PathBuf {
        if self.accepts(&path) { path } else { path.with_added_extension(self.extensions()[0]) }
    }
}

/// What a file dialog starts with.
#[derive(Clone, Debug, PartialEq)]
pub struct FileRequest {
    pub purpose: FilePurpose,
    /// Folders to start in, the likeliest first. Some may no longer exist.
    pub folders: Vec<PathBuf>,
    pub name: String,
}

impl FileRequest {
    pub fn folder(&self) -> &Path {
        self.folders.iter().find(|folder| folder.is_dir()).map_or(Path::new("."), PathBuf::as_path)
    }
}

/// Expands a leading `~` to the home folder. `None` for any other path.
pub fn in_home(typed: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(Path::new(typed).strip_prefix("~").ok()?))
}
