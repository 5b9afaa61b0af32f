use std::path::{Path, PathBuf};

use crate::game::{ProfileId, Record, property};
use crate::players::Roster;

/// The folders that Tengen keeps its files in.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { config: folder.clone(), data: folder }
    }

    /// `TENGEN_HOME`, or else the user's own folders.
    pub fn find() -> Self {
        if let Some(folder) = std::env::var_os("TENGEN_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(folder);
        }
        match directories::ProjectDirs::from("", "", "Tengen") {
            Some(folders) => {
                Self { config: folders.config_dir().into(), data: folders.data_dir().into() }
            }
            None => Self::at(".tengen"),
        }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn current(&self) -> PathBuf {
        self.data.join("current.sgf")
    }

    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    /// A teacher's problem files.
    pub fn problems(&self) -> PathBuf {
        self.data.join("problems")
    }

    pub fn picture(&self) -> PathBuf {
        self.data.join("background.png")
    }

    pub fn players(&self) -> PathBuf {
        self.data.join("players.json")
    }

    pub fn results(&self) -> PathBuf {
        self.data.join("results.jsonl")
    }

    /// `progress.json` is older than the players, and belongs to the first who has no other file.
    pub fn progress(&self, player: ProfileId, roster: &Roster) -> PathBuf {
        let own_file = |id: ProfileId| self.data.join(format!("progress-{id}.json"));
        match roster.all().iter().find(|it| !own_file(it.id).exists()) {
            Some(heir) if heir.id == player => self.data.join("progress.json"),
            _ => own_file(player),
        }
    }

    pub(super) fn journal(&self) -> PathBuf {
        self.data.join("network.jsonl")
    }

    pub(super) fn recent(&self) -> PathBuf {
        self.data.join("recent.txt")
    }

    pub fn game(&self, id: &GameId) -> PathBuf {
        id.path_in(&self.games())
    }

    pub fn data(&self) -> &Path {
        &self.data
    }

    pub(super) fn lock(&self) -> PathBuf {
        self.data.join("current.lock")
    }

    pub(super) fn folders(&self) -> [PathBuf; 3] {
        [self.config.clone(), self.data.clone(), self.games()]
    }
}

/// Names a game's file in `games/`, however often the game is finished, undone or brought back.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId(String);

impl GameId {
    pub fn fresh() -> Self {
        let started = chrono::Local::now().format("%Y-%m-%d-%H%M%S");
        Self(format!("{started}-{:06x}", rand::random::<u32>() >> 8))
    }

    /// Accepts only plain names, since an id comes from a file and becomes part of a path.
    pub fn parse(text: &str) -> Option<Self> {
        let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        (plain && (1..=64).contains(&text.len())).then(|| Self(text.into()))
    }

    /// The id of a file in `games/`, if Tengen wrote it there.
    pub(super) fn of_kept(path: &Path, record: &Record) -> Option<Self> {
        let id = Self::parse(&record.get(Record::ROOT, property::ID)?)?;
        id.names(path).then_some(id)
    }

    pub(super) fn names(&self, path: &Path) -> bool {
        path.parent().is_some_and(|folder| self.path_in(folder) == path)
    }

    pub(super) fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.sgf", self.0))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
