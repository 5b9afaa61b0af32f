//! The built-in file chooser, for systems that offer none.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tr::tr;

use super::choosing::{FileRequest, Purpose};
use super::ui::Overlay;
use crate::language::io_cause;
use crate::store::file_name;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

pub enum Step {
    Stay,
    Done(PathBuf),
}

#[derive(Clone)]
pub struct Browser {
    pub purpose: Purpose,
    pub opened_from: Overlay,
    pub folder: PathBuf,
    pub entries: Vec<Entry>,
    pub name: String,
    pub remark: String,
    /// Shared with the copy that takes the latest step.
    pub awaited: Arc<()>,
    /// The existing file that the player has been warned about.
    replaces: Option<PathBuf>,
}

impl Browser {
    /// It lists nothing until it has entered a folder.
    pub fn new(request: &FileRequest, opened_from: Overlay) -> Self {
        Self {
            purpose: request.purpose,
            opened_from,
            folder: request.folders.first().cloned().unwrap_or_default(),
            entries: Vec::new(),
            name: request.name.clone(),
            remark: String::new(),
            awaited: Arc::default(),
            replaces: None,
        }
    }

    pub fn go_up(&mut self, typed: &str) -> Step {
        self.enter(&self.folder.join(".."), typed)
    }

    pub fn list_places(
        &mut self,
        places: Vec<(String, PathBuf)>,
        remark: String,
        typed: &str,
    ) -> Step {
        self.entries =
            places.into_iter().map(|(name, path)| Entry { name, path, is_folder: true }).collect();
        (self.name, self.remark) = (typed.into(), remark);
        Step::Stay
    }

    pub fn activate(&mut self, index: usize, typed: &str) -> Step {
        let Some(Entry { path, is_folder, .. }) = self.entries.get(index) else {
            return Step::Stay;
        };
        let path = path.clone();
        if *is_folder {
            self.enter(&path, typed)
        } else if self.purpose.writes() {
            self.name = file_name(&path);
            Step::Stay
        } else {
            Step::Done(path)
        }
    }

    pub fn submit(&mut self, typed: &str) -> Step {
        let path = self.resolve(typed.trim());
        if path.is_dir() {
            return self.enter(&path, "");
        }
        if !self.purpose.writes() {
            return Step::Done(path);
        }
        let path = self.purpose.complete(path);
        if !path.exists() || self.replaces.as_ref() == Some(&path) {
            return Step::Done(path);
        }
        self.name = typed.into();
        self.remark = tr!("{} exists. Save again to replace it.", file_name(&path));
        self.replaces = Some(path);
        Step::Stay
    }

    fn resolve(&self, typed: &str) -> PathBuf {
        in_home(typed).unwrap_or_else(|| self.folder.join(typed))
    }

    pub fn enter(&mut self, folder: &Path, name: &str) -> Step {
        self.name = name.into();
        self.remark.clear();
        self.replaces = None;
        match fs::canonicalize(folder).and_then(|folder| Ok((fs::read_dir(&folder)?, folder))) {
            Ok((listing, folder)) => {
                let entries = listing.flatten().map(|found| found.path());
                let entries = entries.map(|path| Entry {
                    name: file_name(&path),
                    is_folder: path.is_dir(),
                    path,
                });
                self.entries = entries.filter(|entry| self.lists(entry)).collect();
                self.entries
                    .sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
                self.folder = folder;
            }
            Err(error) => {
                self.remark = tr!("Cannot open {}: {}", file_name(folder), io_cause(&error))
            }
        }
        Step::Stay
    }

    fn lists(&self, entry: &Entry) -> bool {
        (entry.is_folder || self.purpose.accepts(&entry.path)) && !entry.name.starts_with('.')
    }
}

/// What a path means that begins with `~`.
pub fn in_home(typed: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(Path::new(typed).strip_prefix("~").ok()?))
}
