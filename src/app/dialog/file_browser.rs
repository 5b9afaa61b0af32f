//! The built-in file chooser, for systems that offer none.

use std::fs;
use std::path::{Path, PathBuf};

use tr::tr;

use crate::app::context::Context;
use crate::app::file_request::{FilePurpose, FileRequest, in_home};
use crate::app::jobs::{self, Job};
use crate::app::request::Request;
use crate::language::io_cause;
use crate::store::{drives, file_name};

pub struct FileBrowser {
    listing: Listing,
    /// Whether a name has been typed since the running step began. It then outlasts the step.
    has_typed: bool,
    /// The running step, on another thread since a drive may stall. The next step cancels it.
    step: Option<Job<Step>>,
    steps_done: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BrowserInput {
    Name(String),
    GoUp,
    ShowPlaces,
    /// One of the entries, by its index.
    Activate(usize),
    Submit,
}

#[derive(Clone)]
pub struct Listing {
    pub purpose: FilePurpose,
    pub folder: PathBuf,
    pub entries: Vec<Entry>,
    pub name: String,
    pub remark: String,
    /// The existing file that the player has been warned about.
    replaces: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

enum Step {
    Show(Listing),
    Done(PathBuf),
}

impl FileBrowser {
    pub fn open(request: FileRequest, cx: &Context) -> Self {
        let listing = Listing {
            purpose: request.purpose,
            folder: request.folders.first().cloned().unwrap_or_default(),
            entries: Vec::new(),
            name: request.name.clone(),
            remark: String::new(),
            replaces: None,
        };
        let first = listing.clone();
        let step = cx.jobs.spawn(move |_| first.enter(request.folder()));
        Self { listing, has_typed: false, step: Some(step), steps_done: 0 }
    }

    pub const fn listing(&self) -> &Listing {
        &self.listing
    }

    pub const fn is_busy(&self) -> bool {
        self.step.is_some()
    }

    pub const fn steps_done(&self) -> u64 {
        self.steps_done
    }

    pub(super) fn update(&mut self, input: BrowserInput, cx: &Context) {
        let (listing, games) = (self.listing.clone(), cx.store.home().games());
        self.has_typed = matches!(input, BrowserInput::Name(_));
        self.step = Some(match input {
            BrowserInput::Name(name) => return self.listing.name = name,
            BrowserInput::GoUp => cx.jobs.spawn(|_| listing.go_up()),
            BrowserInput::ShowPlaces => cx.jobs.spawn(|_| listing.show_places(games)),
            BrowserInput::Activate(index) => cx.jobs.spawn(move |_| listing.activate(index)),
            BrowserInput::Submit => cx.jobs.spawn(|_| listing.submit()),
        });
    }

    pub(super) fn poll(&mut self) -> Option<Request> {
        match jobs::finished(&mut self.step)? {
            Step::Done(path) => Some(Request::UseFile(self.listing.purpose, path)),
            Step::Show(listing) => {
                let before = std::mem::replace(&mut self.listing, listing);
                if self.has_typed {
                    self.listing.name = before.name;
                }
                self.steps_done += 1;
                None
            }
        }
    }
}

impl Listing {
    fn go_up(self) -> Step {
        let parent = self.folder.join("..");
        self.enter(&parent)
    }

    /// The drives are looked for each time, since one may just have been plugged in.
    fn show_places(self, games: PathBuf) -> Step {
        let drives = drives();
        let remark = if drives.is_empty() { tr!("No USB drive was found") } else { String::new() };
        let home = std::env::home_dir().map(|home| (tr!("Home folder"), home));
        let own = [(tr!("Library"), games)].into_iter().chain(home).filter(|(_, it)| it.is_dir());
        let places = drives.into_iter().map(|path| (file_name(&path), path)).chain(own);
        let entries = places.map(|(name, path)| Entry { name, path, is_folder: true }).collect();
        Step::Show(Self { entries, remark, ..self })
    }

    fn activate(self, index: usize) -> Step {
        match self.entries.get(index).cloned() {
            None => Step::Show(self),
            Some(entry) if entry.is_folder => self.enter(&entry.path),
            Some(entry) if self.purpose.writes() => Step::Show(Self { name: entry.name, ..self }),
            Some(entry) => Step::Done(entry.path),
        }
    }

    fn submit(self) -> Step {
        let typed = self.name.trim();
        let path = in_home(typed).unwrap_or_else(|| self.folder.join(typed));
        if self.purpose == FilePurpose::BookFolder && path.is_dir() {
            return Step::Done(path.components().collect());
        }
        if path.is_dir() {
            return Self { name: String::new(), ..self }.enter(&path);
        }
        if !self.purpose.writes() {
            return Step::Done(path);
        }
        let path = self.purpose.complete(path);
        if !path.exists() || self.replaces.as_ref() == Some(&path) {
            return Step::Done(path);
        }
        let remark = tr!("{} exists. Save again to replace it.", file_name(&path));
        Step::Show(Self { remark, replaces: Some(path), ..self })
    }

    fn enter(mut self, folder: &Path) -> Step {
        self.remark.clear();
        self.replaces = None;
        match fs::canonicalize(folder).and_then(|folder| Ok((fs::read_dir(&folder)?, folder))) {
            Ok((found, folder)) => {
                let entry = |path: PathBuf| Entry {
                    name: file_name(&path),
                    is_folder: path.is_dir(),
                    path,
                };
                let entries = found.flatten().map(|it| entry(it.path()));
                self.entries = entries.filter(|entry| self.lists(entry)).collect();
                self.entries.sort_by_cached_key(|it| (!it.is_folder, it.name.to_lowercase()));
                self.folder = folder;
            }
            Err(error) => {
                self.remark = tr!("Cannot open {}: {}", file_name(folder), io_cause(&error))
            }
        }
        Step::Show(self)
    }

    fn lists(&self, entry: &Entry) -> bool {
        (entry.is_folder || self.purpose.accepts(&entry.path)) && !entry.name.starts_with('.')
    }
}
