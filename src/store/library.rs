//! `games/` as a list. It has no index: the files are the library, whoever put them there.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use chrono::Datelike;
use compact_str::CompactString;

use super::base::is_absent;
use super::{GameId, file_name};
use crate::atomic::Hidden;
use crate::board::{ByStone, Grid, Stone};
use crate::formats::{self, ReadError};
use crate::game::{
    GameKind, GameSetup, Move, Outcome, ProfileId, Reason, Record, Replay, property,
};
use crate::players::{History, Roster, opening_code};
use crate::rating::Score;

/// A file that has been found, but not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub path: PathBuf,
    pub modified: SystemTime,
}

#[derive(Debug)]
pub struct Entry {
    pub file: File,
    pub summary: Result<Summary, ReadError>,
    /// The players here whose game it is.
    pub owners: ByStone<Option<ProfileId>>,
    /// In percent.
    pub accuracy: ByStone<Option<u8>>,
}

/// A file's first game, at the end of its main line.
#[derive(Debug)]
pub struct Summary {
    pub setup: GameSetup,
    pub grid: Grid,
    pub moves: usize,
    pub games: usize,
    pub outcome: Option<Outcome>,
    /// The date that the record states, or else the file's modification date.
    pub date: String,
    pub title: String,
    pub opening: Option<CompactString>,
    /// Whether the game was played in Tengen.
    pub is_played: bool,
    pub can_resume: bool,
    pub has_undos: bool,
    pub was_helped: bool,
    pub has_changed_level: bool,
    /// Whether play began from a position of some record.
    pub is_played_on: bool,
    /// Whether the game was played in Tengen, and counted before both had passed.
    pub is_counted_early: bool,
    play_id: Option<String>,
    /// The file's id, if Tengen put it into the library.
    file_id: Option<GameId>,
    /// What a search looks through, in lower case.
    text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ResultFilter {
    #[default]
    Any,
    Won,
    Lost,
    Unfinished,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// The search text. Every word of it must match.
    pub search: String,
    pub kind: Option<GameKind>,
    pub standing: ResultFilter,
    pub player: Option<ProfileId>,
}

/// A file that has left the library. Dropping this removes it for good.
#[derive(Debug)]
pub struct Deleted {
    path: PathBuf,
    hidden: Hidden,
}

/// The SGF files in a folder, the last written first. None of them is opened.
pub fn list(folder: &Path) -> io::Result<Vec<File>> {
    let listed = |found: fs::DirEntry| {
        let path = found.path();
        let is_sgf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
        let is_hidden = found.file_name().as_encoded_bytes().starts_with(b".");
        let metadata = (is_sgf && !is_hidden).then(|| fs::metadata(&path).ok())??;
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        metadata.is_file().then_some(File { path, modified })
    };
    let mut files: Vec<_> = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => Vec::new(),
        listing => listing?.flatten().filter_map(listed).collect(),
    };
    files.sort_unstable_by(|a, b| a.order().cmp(&b.order()));
    Ok(files)
}

impl File {
    pub fn order(&self) -> impl Ord {
        Reverse((self.modified, self.path.as_os_str()))
    }

    pub fn read(self) -> Entry {
        let (owners, accuracy) = Default::default();
        Entry { summary: Summary::read(&self), file: self, owners, accuracy }
    }

    /// The day the file was modified, unless its timestamp is outside the calendar's range.
    fn date(&self) -> Option<String> {
        let seconds = self.modified.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
        let time = chrono::DateTime::from_timestamp_secs(seconds.try_into().ok()?)?;
        (time.year() < 9999).then(|| time.with_timezone(&chrono::Local).date_naive().to_string())
    }
}

impl Entry {
    /// Adds what the log knows of the game. An unfinished one of release 0.1.0 is the first player's.
    #[must_use]
    pub fn attributed(self, roster: &Roster, history: &History) -> Self {
        let Ok(game) = &self.summary else { return self };
        let id = game.play_id.as_deref().or(game.file_id.as_ref().map(GameId::as_str));
        let is_old = game.play_id.is_none() && game.file_id.is_some() && game.can_resume;
        let (owners, accuracy) = match (id.and_then(|id| history.game(id)), roster.first()) {
            (Some(logged), _) => (logged.owners, logged.accuracy),
            (None, Some(first)) if is_old => {
                (roster.seated_by_name(&game.setup, roster.resolve(first.id)), self.accuracy)
            }
            (None, _) => (roster.seated(&game.setup), self.accuracy),
        };
        Self { owners, accuracy, ..self }
    }

    fn stone_of(&self, player: ProfileId) -> Option<Stone> {
        Stone::BOTH.into_iter().find(|&stone| self.owners[stone] == Some(player))
    }

    fn score_of(&self, player: ProfileId) -> Option<Score> {
        let outcome = self.summary.as_ref().ok()?.outcome.filter(|&it| it != Outcome::VOID)?;
        Some(Score::of(outcome.winner, self.stone_of(player)?))
    }
}

impl Summary {
    fn read(file: &File) -> Result<Self, ReadError> {
        let document = formats::read_file(&file.path)?;
        let record = &document.first;
        let setup = GameSetup::of(record, &mut Vec::new())?;
        let position = Replay::through(record, &setup, record.line_from(Record::ROOT)).position;
        let has = |name| record.get(Record::ROOT, name).is_some();
        let text = |name| {
            let value = record.info(name)?;
            Some(property::one_line(&value.chars().take(200).collect::<String>()))
                .filter(|line| !line.is_empty())
        };
        let date = text(property::DATE).or_else(|| file.date()).unwrap_or_default();
        let stated = text(property::RESULT).and_then(|text| Outcome::parse(&text));
        let on_board = position.outcome().filter(|it| stated.is_none_or(|s| s.winner == it.winner));
        let is_counted = stated.is_some_and(|it| matches!(it.reason, Reason::Count(_)));
        let last_two = position.moves().iter().rev().take(2).map(|played| played.at);
        let searched = [
            property::of(Stone::Black).player,
            property::of(Stone::White).player,
            property::of(Stone::Black).rank,
            property::of(Stone::White).rank,
            property::TITLE,
            property::EVENT,
            property::PLACE,
            property::RESULT,
        ]
        .into_iter()
        .filter_map(text);
        let searched: Vec<String> = searched
            .chain([date.clone(), setup.rules.name().into(), file_name(&file.path)])
            .chain([format!("{} {}x{}", setup.size, setup.size.width(), setup.size.height())])
            .collect();
        Ok(Self {
            grid: position.grid().clone(),
            moves: position.move_count(),
            games: document.others.len() + 1,
            outcome: on_board.or(stated),
            title: text(property::TITLE).or_else(|| text(property::EVENT)).unwrap_or_default(),
            opening: opening_code(&position),
            play_id: record.play_id(),
            file_id: GameId::of_kept(&file.path, record),
            has_changed_level: has(property::LEVEL_CHANGED),
            is_played: has(property::VERSION),
            can_resume: document.can_resume(),
            has_undos: has(property::UNDOS),
            was_helped: has(property::HELPED),
            is_played_on: has(property::PLAYED_FROM),
            is_counted_early: has(property::VERSION) && is_counted && last_two.ne([Move::Pass; 2]),
            text: searched.join("\n").to_lowercase(),
            date,
            setup,
        })
    }
}

impl Filter {
    /// The filter as a predicate. Won and Lost are the chosen player's, or else `viewer`'s.
    /// An unreadable entry matches only by its file name.
    pub fn test(&self, viewer: ProfileId) -> impl Fn(&Entry) -> bool {
        let search = self.search.to_lowercase();
        let is_in = move |text: &str| search.split_whitespace().all(|word| text.contains(word));
        move |entry| {
            let game = entry.summary.as_ref().ok();
            let score = || entry.score_of(self.player.unwrap_or(viewer));
            let has_standing = match self.standing {
                ResultFilter::Any => true,
                ResultFilter::Won => score() == Some(Score::Win),
                ResultFilter::Lost => score() == Some(Score::Loss),
                ResultFilter::Unfinished => game.is_some_and(|it| it.can_resume),
            };
            has_standing
                && self.kind.is_none_or(|kind| game.is_some_and(|it| it.setup.rules.kind() == kind))
                && self.player.is_none_or(|player| entry.stone_of(player).is_some())
                && match game {
                    Some(game) => is_in(&game.text),
                    None => is_in(&file_name(&entry.file.path).to_lowercase()),
                }
        }
    }
}

impl Deleted {
    pub fn new(path: &Path) -> io::Result<Self> {
        Ok(Self { hidden: Hidden::new(path)?, path: path.into() })
    }

    /// A file that has taken the name meanwhile is not replaced.
    pub fn restore(self) -> Result<(), (Self, io::Error)> {
        let Self { path, hidden } = self;
        hidden.restore(&path).map_err(|(hidden, error)| (Self { path, hidden }, error))
    }
}
