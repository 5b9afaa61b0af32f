//! Choosing the puzzles to play.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::request::{PuzzleSet, PuzzleSource};
use crate::coach::puzzle::{Puzzle, Schedule, Shelf, lesson};
use crate::formats::{self, sgf};
use crate::game::{GameKind, ProfileId};
use crate::store::{Advance, Mistake, Progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Lesson(GameKind),
    /// The built-in puzzles of one shelf and grade.
    Stock(Shelf, u8),
    /// The mistakes that are due, or all of them if none is. The longest overdue comes first.
    Mistakes,
}

impl Selection {
    pub fn puzzles(self, cx: &Context) -> PuzzleSet {
        let (source, puzzles) = match self {
            Self::Lesson(kind) => (PuzzleSource::Lesson(kind), lesson(kind)),
            Self::Mistakes => (PuzzleSource::Mistakes, mistakes(cx)),
            Self::Stock(shelf, grade) => {
                let puzzles = shelf.of_grade(grade).cloned().collect();
                return first_unsolved(
                    PuzzleSource::Stock(shelf, grade),
                    puzzles,
                    0,
                    cx.progress(),
                );
            }
        };
        PuzzleSet { source, puzzles, first: 0 }
    }
}

/// The id under which a finished lesson is stored in the progress.
pub const fn lesson_id(kind: GameKind) -> &'static str {
    match kind {
        GameKind::Gomoku => "lesson-gomoku",
        GameKind::Go => "lesson-go",
    }
}

/// A set that begins with the first puzzle at or after `from` that is still to be solved.
pub fn first_unsolved(
    source: PuzzleSource,
    puzzles: Vec<Puzzle>,
    from: usize,
    progress: &Progress,
) -> PuzzleSet {
    let unsolved = (from..puzzles.len()).find(|&it| !progress.solved.contains(&puzzles[it].id()));
    PuzzleSet { source, puzzles, first: unsolved.unwrap_or(from) }
}

pub fn remember_mistakes(player: ProfileId, puzzles: &[Puzzle], cx: &mut Context) {
    let progress = cx.progress_of(player);
    for puzzle in puzzles {
        if !progress.knows(&puzzle.id()) {
            let Schedule { due, streak } = Schedule::new(cx.today());
            let sgf = sgf::write(puzzle.record());
            let mistake = Mistake { due, streak, sgf, unknown: Default::default() };
            cx.record_progress(player, Advance::Scheduled(puzzle.id(), mistake));
        }
    }
}

fn mistakes(cx: &Context) -> Vec<Puzzle> {
    let mut mistakes: Vec<_> = cx.progress().mistakes.values().collect();
    mistakes.sort_by_key(|mistake| mistake.due);
    let due = mistakes.partition_point(|mistake| mistake.due <= cx.today());
    if due > 0 {
        mistakes.truncate(due);
    }
    let read = |it: &Mistake| Puzzle::read(Arc::new(formats::read(it.sgf.as_bytes()).ok()?.first));
    mistakes.into_iter().filter_map(read).collect()
}
