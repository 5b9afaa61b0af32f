//! The puzzles that are made from a player's own games.

use std::sync::Arc;

use crate::app::context::Context;
use crate::coach::puzzle::{Puzzle, Schedule};
use crate::formats::{self, sgf};
use crate::game::ProfileId;
use crate::store::{Advance, Mistake};

pub fn remember_mistakes(player: ProfileId, puzzles: &[Puzzle], cx: &mut Context) {
    let progress = cx.progress_of(player);
    for puzzle in puzzles.iter().filter(|it| !progress.knows(it.id())) {
        let Schedule { due, streak } = Schedule::new(cx.today());
        let sgf = sgf::write(puzzle.record());
        let mistake = Mistake { due, streak, sgf, unknown: Default::default() };
        cx.record_progress(player, Advance::Scheduled(puzzle.id().into(), mistake));
    }
}

/// Those that are due, or all of them if none is. The longest overdue comes first.
pub fn to_practise(cx: &Context) -> Vec<Puzzle> {
    let mut mistakes: Vec<_> = cx.progress().mistakes.values().collect();
    mistakes.sort_by_key(|mistake| mistake.due);
    let due = mistakes.partition_point(|mistake| mistake.due <= cx.today());
    if due > 0 {
        mistakes.truncate(due);
    }
    mistakes.into_iter().filter_map(read).collect()
}

pub fn read(mistake: &Mistake) -> Option<Puzzle> {
    Puzzle::read(Arc::new(formats::read(mistake.sgf.as_bytes()).ok()?.first))
}
