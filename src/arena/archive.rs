//! A match's folder: one record for each game, which also holds what a resumed match needs.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Error, Match, Openings, Report};
use crate::atomic;
use crate::formats::{self, sgf};
use crate::game::{Record, Rules, property};

const TERMS: &str = "TGMATCH";
const REPORT: &str = "TGREPORT";

pub struct Archive {
    folder: PathBuf,
    /// The match settings, which must be equal for two games to count together.
    setup: String,
    /// `setup` as format version 1 stored it, with each engine's whole command.
    old_setup: String,
}

impl Archive {
    pub fn open(folder: &Path, event: &Match) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Error::File(folder.into(), ErrorKind::NotADirectory.into()),
            _ => Error::File(folder.into(), error),
        })?;
        let Match {
            contestants: [first, second],
            rules,
            size,
            search_limits: [search_limits, other_limits],
            longest,
            openings,
            seed,
            ..
        } = event;
        let openings = match openings {
            Openings::Levelled => None,
            Openings::Listed(openings) => {
                Some(checksum(openings.iter().flatten().flat_map(|it| [it.x, it.y])))
            }
        };
        let rule = match rules {
            Rules::Gomoku(rules) => serde_json::json!(rules.rule),
            Rules::Go(it) => serde_json::json!([it.rule_set, it.komi.points(), it.handicap]),
        };
        let commands = [first.to_string(), second.to_string()];
        let mut setup = serde_json::json!({
            "engines": commands,
            "rule": rule,
            "size": size.width(),
            "seconds": search_limits.time.as_secs_f64(),
            "nodes": search_limits.nodes,
            "threads": search_limits.threads,
            "longest": longest,
            "openings": openings,
            "seed": seed,
        });
        if other_limits.time != search_limits.time {
            setup["second_seconds"] = other_limits.time.as_secs_f64().into();
        }
        let old_setup = setup.to_string();
        // Records get shared, so they hold only a checksum of each command.
        setup["engines"] = serde_json::json!([first.name(), second.name()]);
        setup["commands"] = serde_json::json!(commands.map(|it| checksum(it.bytes())));
        Ok(Self { folder: folder.into(), setup: setup.to_string(), old_setup })
    }

    /// The reports of those of the first `games` that have been played.
    pub fn reports(&self, games: usize) -> Result<BTreeMap<usize, Report>, Error> {
        let played =
            (0..games).map(|game| (game, self.path(game))).filter(|(_, path)| path.exists());
        played
            .map(|(game, path)| {
                Ok((game, self.report(game, &path).map_err(|it| Error::Content(path, it))?))
            })
            .collect()
    }

    pub fn keep(&self, report: &Report, mut record: Record) -> Result<(), Error> {
        record.set(Record::ROOT, property::ROUND, &(report.game + 1).to_string());
        record.set(Record::ROOT, TERMS, &self.setup);
        record.set(Record::ROOT, REPORT, &serde_json::json!(report).to_string());
        let path = self.path(report.game);
        atomic::write(&path, sgf::write(&record).as_bytes())
            .map_err(|error| Error::File(path, error))
    }

    fn report(&self, game: usize, path: &Path) -> Result<Report, String> {
        let record = formats::read_file(path).map_err(|error| error.to_string())?.first;
        let setup = record.get(Record::ROOT, TERMS).ok_or("it is no game of a match")?;
        if setup != self.setup && setup != self.old_setup {
            return Err(format!("it is of a match on other terms: {setup}"));
        }
        let report =
            record.get(Record::ROOT, REPORT).and_then(|text| serde_json::from_str(&text).ok());
        let is_sound = |it: &Report| it.game == game && it.winner.is_none_or(|winner| winner < 2);
        Ok(report.filter(is_sound).ok_or("its result is damaged; delete it to play it again")?)
    }

    fn path(&self, game: usize) -> PathBuf {
        self.folder.join(format!("{:05}.sgf", game + 1))
    }
}

/// FNV-1a, which unlike the standard hasher stays the same in every release.
fn checksum(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811C_9DC5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
