//! Games as the library holds them.

use tr::tr;

use super::results::{recorded_cause, result};
use super::setup::player;
use super::text::joined;
use crate::board::Stone;
use crate::language::io_cause;
use crate::players::Roster;
use crate::store::library::{Entry, Summary};
use crate::store::{Failure, file_name};

/// The players, under the names that those here now have, or else whatever tells the game apart.
pub fn entry_name(entry: &Entry, roster: &Roster) -> String {
    let is_named = |game: &&Summary| {
        game.is_played || Stone::BOTH.iter().any(|&it| !game.setup.players[it].name.is_empty())
    };
    let name = |game: &Summary, stone| match entry.owners[stone].and_then(|id| roster.get(id)) {
        Some(owner) if !owner.name.is_empty() => owner.label(),
        _ => player(&game.setup, stone),
    };
    match entry.summary.as_ref().ok().filter(is_named) {
        Some(game) => Stone::BOTH.map(|it| name(game, it)).join(" – "),
        None => file_name(&entry.file.path),
    }
}

/// Like [`super::brief_result`], but "You" is only a player with no name, since the library is everyone's.
pub fn entry_result(entry: &Entry, roster: &Roster) -> Option<String> {
    let game = entry.summary.as_ref().ok()?;
    let outcome = game.outcome?;
    let owner = outcome.winner.and_then(|winner| roster.get(entry.owners[winner]?));
    let result = match owner.filter(|it| !it.name.is_empty()) {
        Some(owner) => tr!("{} wins", owner.label()),
        None => result(outcome, &game.setup),
    };
    Some(joined([result, recorded_cause(outcome, game.setup.rules)]))
}

pub fn unsaved(failure: &Failure) -> String {
    tr!("Not saved: {}", io_cause(&failure.error))
}
