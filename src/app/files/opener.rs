//! Opening and pasting records, and remembering where they were.

use std::io;
use std::path::{Path, PathBuf};

use tr::tr;

use crate::app::context::Context;
use crate::app::file_request::{FilePurpose, FileRequest};
use crate::app::jobs::{self, Job};
use crate::app::mode::Mode;
use crate::app::request::Request;
use crate::app::wording;
use crate::formats::{self, Encoding, Format, Hints, ReadError, Target, sgf};
use crate::game::{Activity, Bookmark, Edit, OtherGames, Position};
use crate::store::{GameId, OpenDocument, OpenMode, Opened, Recent, file_name};

pub struct Opener {
    recent: Recent,
    last_folder: Option<PathBuf>,
    /// The read in progress. Asking for another record cancels it.
    job: Option<Job<Outcome>>,
}

enum Outcome {
    Opened(Box<Opened>),
    /// `None` if the game has been finished or deleted meanwhile.
    Unfinished(Option<Box<OpenDocument>>),
    Previews(Vec<(&'static Encoding, String)>),
    ToMerge(OtherGames),
    /// The path is `None` for the clipboard.
    Failed(Option<PathBuf>, ReadError),
}

impl Opener {
    pub const fn new(recent: Recent) -> Self {
        Self { recent, last_folder: None, job: None }
    }

    pub const fn recent(&self) -> &Recent {
        &self.recent
    }

    pub fn open(&mut self, path: PathBuf, encoding: Option<&'static Encoding>, cx: &Context) {
        self.read(path, encoding, None, cx);
    }

    pub fn reopen(&mut self, path: PathBuf, bookmark: Bookmark, cx: &Context) {
        self.read(path, None, Some(bookmark), cx);
    }

    fn read(
        &mut self,
        path: PathBuf,
        encoding: Option<&'static Encoding>,
        bookmark: Option<Bookmark>,
        cx: &Context,
    ) {
        let written = cx.store.until_written();
        self.job = Some(cx.jobs.spawn(move |_| {
            written();
            match OpenDocument::open(&path, OpenMode::Resume, encoding) {
                Ok(mut opened) => {
                    if let (Activity::Study(study), Some(bookmark)) =
                        (&mut opened.game.activity, bookmark)
                    {
                        study.go_to_bookmark(bookmark);
                    }
                    Outcome::Opened(Box::new(opened))
                }
                Err(error) => Outcome::Failed(Some(path), error),
            }
        }));
    }

    /// Opens one of a file's games where it has that position.
    pub fn open_at(&mut self, path: PathBuf, game: usize, position: Position, cx: &Context) {
        self.job = Some(cx.jobs.spawn(move |_| match open_game(&path, game) {
            Ok(mut opened) => {
                if let Activity::Study(study) = &mut opened.game.activity {
                    study.go_to_position(&position);
                }
                Outcome::Opened(Box::new(opened))
            }
            Err(error) => Outcome::Failed(Some(path), error),
        }));
    }

    pub fn read_to_merge(&mut self, path: PathBuf, cx: &Context) {
        self.job = Some(cx.jobs.spawn(move |_| match formats::read_file(&path) {
            Ok(it) => {
                Outcome::ToMerge(OtherGames([it.first].into_iter().chain(it.others).collect()))
            }
            Err(error) => Outcome::Failed(Some(path), error),
        }));
    }

    /// Fetches a player's unfinished game from the library.
    pub fn resume(&mut self, id: &GameId, cx: &Context) {
        let (path, written) = (cx.store.home().game(id), cx.store.until_written());
        self.job = Some(cx.jobs.spawn(move |_| {
            written();
            let game = OpenDocument::open_kept(&path, OpenMode::Resume).ok().map(|it| it.game);
            Outcome::Unfinished(game.filter(|it| it.activity.table().is_some()).map(Box::new))
        }));
    }

    pub fn paste(&mut self, text: String, cx: &Context) {
        self.job = Some(cx.jobs.spawn(move |_| match OpenDocument::of_text(&text) {
            Ok(opened) => Outcome::Opened(Box::new(opened)),
            Err(error) => Outcome::Failed(None, error),
        }));
    }

    /// Lists the common encodings, each with some of the file's text as it would read.
    pub fn preview_encodings(&mut self, path: PathBuf, cx: &Context) {
        self.job = Some(cx.jobs.spawn(move |_| {
            let bytes = match formats::read_regular_file(&path, formats::MAX_BYTES) {
                Ok(Some(bytes)) => bytes,
                Ok(None) => return Outcome::Failed(Some(path), ReadError::TooLarge),
                Err(error) => return Outcome::Failed(Some(path), error.into()),
            };
            let row = |(encoding, label)| {
                (encoding, wording::joined([label, formats::preview(&bytes, encoding)]))
            };
            Outcome::Previews(formats::common_encodings().map(row).into())
        }));
    }

    pub fn poll(&mut self, cx: &mut Context) -> Option<Request> {
        match jobs::finished(&mut self.job)? {
            Outcome::Opened(opened) => {
                if let Some(path) = opened.game.path() {
                    self.add_recent(path, cx);
                }
                return Some(Request::show(*opened));
            }
            Outcome::Unfinished(game) => return game.map(Request::Resume),
            Outcome::ToMerge(games) => {
                return Some(Request::EditRecord(Edit::Merge(games)));
            }
            Outcome::Previews(rows) => return Some(Request::ListEncodings(rows)),
            Outcome::Failed(None, error) => {
                cx.notices.file_problem(tr!("Cannot paste the clipboard: {}", error));
            }
            Outcome::Failed(Some(path), error) => {
                if matches!(&error, ReadError::Io(it) if it.kind() == io::ErrorKind::NotFound) {
                    self.change_recent(|recent| recent.remove(&path), cx);
                }
                cx.notices.file_problem(tr!("Cannot open {}: {}", file_name(&path), error));
            }
        }
        None
    }

    pub fn add_recent(&mut self, path: &Path, cx: &Context) {
        self.change_recent(|recent| recent.add(path), cx);
    }

    /// The next dialog for a record or a diagram starts beside this file.
    pub fn note_choice(&mut self, path: &Path) {
        self.last_folder = path.parent().map(PathBuf::from);
    }

    pub fn file_request(&self, purpose: FilePurpose, mode: &Mode, cx: &Context) -> FileRequest {
        let user = directories::UserDirs::new();
        let (user, own, last) = (user.as_ref(), mode.game().path(), self.last_folder.as_deref());
        let usual = match purpose {
            FilePurpose::Open | FilePurpose::Merge | FilePurpose::BookFolder => {
                [last, self.recent.paths().first().and_then(|it| it.parent())]
            }
            FilePurpose::Save => [own.and_then(Path::parent), last],
            FilePurpose::Diagram => [last, own.and_then(Path::parent)],
            FilePurpose::Standings(_) => [last, None],
            FilePurpose::Picture => [user.and_then(|it| it.picture_dir()), None],
            FilePurpose::Program => [user.map(|it| it.home_dir()), None],
            FilePurpose::Network => [
                cx.settings().go.network().and_then(Path::parent),
                user.and_then(|it| it.download_dir()),
            ],
        };
        let general = [user.and_then(|it| it.document_dir()), user.map(|it| it.home_dir())];
        let folders = usual.into_iter().chain(general).flatten().map(PathBuf::from).collect();

        let dated = || chrono::Local::now().format("game-%Y-%m-%d-%H%M").to_string();
        let stem = own.map_or_else(dated, |path| file_name(&path.with_extension("")));
        let must_keep_file = mode.game().save_path().is_none()
            && own.is_some_and(|path| Target::of_path(path) == Some(Target::Sgf));
        let name = match purpose {
            FilePurpose::Save if must_keep_file => format!("{stem}-2.sgf"),
            FilePurpose::Save => format!("{stem}.sgf"),
            FilePurpose::Diagram => format!("{stem}-{}.png", mode.shown().move_count()),
            FilePurpose::Standings(_) => format!("standings-{}.csv", cx.today()),
            _ => String::new(),
        };
        FileRequest { purpose, folders, name }
    }

    fn change_recent(&mut self, change: impl FnOnce(&mut Recent), cx: &Context) {
        let before = self.recent.clone();
        change(&mut self.recent);
        if self.recent != before {
            cx.store.save_recent(&self.recent);
        }
    }
}

/// A database has more games than a study can hold, so its game is opened as if it had been pasted.
fn open_game(path: &Path, game: usize) -> Result<Opened, ReadError> {
    if Format::of_path(path) == Some(Format::Rif) {
        let (mut indices, mut text) = (0.., String::new());
        formats::read_each_game(path, Hints::default(), |record| {
            if indices.next() == Some(game) {
                text = sgf::write(&record);
            }
        })?;
        return OpenDocument::of_text(&text);
    }
    let mut opened = OpenDocument::open(path, OpenMode::Replay, None)?;
    if let Activity::Study(study) = &mut opened.game.activity {
        study.choose_game(game)?;
    }
    Ok(opened)
}
