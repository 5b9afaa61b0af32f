//! What an attempt at a puzzle changes in the player's progress.

use crate::app::context::Context;
use crate::app::puzzle_set::{PuzzleSet, PuzzleSource};
use crate::coach::puzzle::{Attempt, Schedule, Stage};
use crate::rating::{FirstTry, Pool};
use crate::store::{Advance, Mistake};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingChange {
    pub before: f64,
    pub after: f64,
}

/// Whether a shown move keeps a puzzle unsolved for the day. A unit has to be finished in one go,
/// and a mistake has its own schedule.
pub const fn remembers_shown_moves(source: &PuzzleSource) -> bool {
    !matches!(source, PuzzleSource::Unit(..) | PuzzleSource::Mistakes | PuzzleSource::Review)
}

/// Rates a first try at a built-in puzzle, as soon as it is solved or no longer clean. The course's
/// exercises are not rated, since their unit gives the idea away.
pub fn rate(attempt: &Attempt, source: &PuzzleSource, cx: &mut Context) -> Option<RatingChange> {
    let (puzzle, clean) = (attempt.puzzle(), attempt.is_clean());
    let is_first = !cx.progress().has_tried(puzzle.id()) && !cx.progress().knows(puzzle.id());
    let is_rated =
        matches!(source, PuzzleSource::Topic(_) | PuzzleSource::ForPlayer | PuzzleSource::Daily);
    if !is_first || !is_rated || (clean && attempt.stage() != Stage::Solved) {
        return None;
    }
    let (player, pool) = (cx.player(), Pool::of(puzzle.setup().rules));
    let (rating, date, unknown) = (puzzle.rating()?, cx.today(), Default::default());
    let first_try = FirstTry { puzzle: puzzle.id().into(), pool, rating, date, clean, unknown };
    let before = cx.puzzle_ratings(pool).of_player(player);
    cx.record_progress(player, Advance::Tried(first_try));
    Some(RatingChange { before, after: cx.puzzle_ratings(pool).of_player(player) })
}

/// A puzzle whose move was shown stays unsolved. A step of the course is only there to be seen.
pub fn record(attempt: &Attempt, set: &PuzzleSet, cx: &mut Context) {
    let (player, puzzle) = (cx.player(), attempt.puzzle());
    let is_solved =
        attempt.stage() == Stage::Solved && (!attempt.was_told() || puzzle.is_scripted());
    match set.source {
        PuzzleSource::Mistakes => return reschedule(attempt, cx),
        PuzzleSource::Review => return,
        _ if !is_solved => return,
        PuzzleSource::Daily => cx.record_progress(player, Advance::SolvedDaily(cx.today())),
        _ => {}
    }
    cx.record_progress(player, Advance::Solved(puzzle.id().into()));
    if let Some(unit) = set.source.unit()
        && set.count_solved(cx.progress()) == set.puzzles.len()
    {
        cx.record_progress(player, Advance::Solved(unit.id.clone()));
    }
}

/// A stored mistake is rescheduled as soon as the attempt is solved or no longer clean.
fn reschedule(attempt: &Attempt, cx: &mut Context) {
    let id = attempt.puzzle().id().to_owned();
    let is_decided = attempt.stage() == Stage::Solved || !attempt.is_clean();
    let Some(mistake) = cx.progress().mistakes.get(&id).filter(|_| is_decided) else { return };
    let schedule = Schedule { due: mistake.due, streak: mistake.streak };
    let advance = match schedule.after(cx.today(), attempt.is_clean()) {
        Some(Schedule { due, streak }) => {
            Advance::Scheduled(id, Mistake { due, streak, ..mistake.clone() })
        }
        None => Advance::Solved(id),
    };
    cx.record_progress(cx.player(), advance);
}
