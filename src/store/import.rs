//! The results of the library's games, for a log that does not have them: those of release 0.1.0,
//! or all of them if the log has been lost.

use std::path::Path;

use chrono::NaiveDate;

use super::{GameId, library};
use crate::formats;
use crate::game::{Record, Table, property};
use crate::players::{GameResult, Roster};

/// In the order in which the games began.
pub fn results_in_library(folder: &Path, roster: &Roster) -> Vec<GameResult> {
    let files = library::list(folder).unwrap_or_default();
    let mut results: Vec<_> = files.iter().filter_map(|it| result_of(&it.path, roster)).collect();
    results.sort_by(|a, b| (a.date, &a.id).cmp(&(b.date, &b.id)));
    results
}

fn result_of(path: &Path, roster: &Roster) -> Option<GameResult> {
    let record = formats::read_file(path).ok()?.first;
    let file_id = GameId::of_kept(path, &record).filter(|_| record.is_played())?;
    let day = |text: &str| text.get(.."2026-01-31".len())?.parse::<NaiveDate>().ok();
    let (played_on, kept_on) =
        (record.info(property::DATE).and_then(|it| day(&it)), day(file_id.as_str()));
    let (play_id, is_reviewed) =
        (record.play_id(), record.get(Record::ROOT, property::REVIEW).is_some());
    // Reviewing a file put a copy in the library, under a name that has the day of the review.
    if play_id.is_none() && is_reviewed && played_on != kept_on {
        return None;
    }
    let table = Table::from_record(record, &mut Vec::new()).ok()?;
    let owners = match play_id {
        Some(_) => roster.seated(table.setup()),
        None if table.is_copy() => return None,
        None => roster.seated_by_name(table.setup(), roster.first()?.id),
    };
    let id = play_id.as_deref().unwrap_or(file_id.as_str());
    GameResult::of(&table, id, owners, played_on.or(kept_on).unwrap_or_default())
}
