//! One page of a set's puzzles.

use slint::ComponentHandle;
use tr::tr;

use super::picture;
use crate::app::dialog::learn::{LearnPage, PAGE_SIZE};
use crate::app::{App, PuzzleSet, PuzzleSource, wording};
use crate::coach::puzzle::Attempt;
use crate::players::Profile;
use crate::window::ui::{LearnAdapter, LearnEntry, MainWindow, PuzzleList};
use crate::window::view::rows::model;

const PICTURE_SCALE: f32 = 1.4;

/// The index of the first puzzle on the page.
pub const fn page_start(set: &PuzzleSet) -> usize {
    set.first / PAGE_SIZE * PAGE_SIZE
}

pub fn show(window: &MainWindow, app: &App, page: &LearnPage, set: &PuzzleSet) {
    let (adapter, progress, count) =
        (window.global::<LearnAdapter>(), app.progress(), set.puzzles.len());
    let shown = page_start(set)..(page_start(set) + PAGE_SIZE).min(count);
    let next = set.clone().at_unsolved(0, progress).first;
    let tile = |index: usize| {
        let puzzle = &set.puzzles[index];
        let (attempt, is_solved) = (Attempt::new(puzzle), progress.solved.contains(puzzle.id()));
        let rating =
            puzzle.rating().map(|it| format!("{:.0}", page.ratings().of_puzzle(puzzle.id(), it)));
        let number = format!("{}{}", if is_solved { "✓ " } else { "" }, index + 1);
        let solved = is_solved.then(|| tr!("Solved"));
        let detail =
            [wording::turn(attempt.shown().turn()), attempt.task()].into_iter().chain(solved);
        LearnEntry {
            picture: picture::of(puzzle, PICTURE_SCALE, window),
            title: tr!("Puzzle {}", index + 1).into(),
            detail: wording::joined(detail).into(),
            status: wording::joined([number].into_iter().chain(rating)).into(),
            done: is_solved,
            current: index == next && !is_solved,
            ..LearnEntry::default()
        }
    };
    adapter.set_puzzles(model(shown.clone().map(tile)));
    adapter.set_list(PuzzleList {
        title: set.source.title().into(),
        note: note(app, page, set).into(),
        range: tr!("{} of {}", format!("{}–{}", shown.start + 1, shown.end), count).into(),
        has_previous: shown.start > 0,
        has_next: shown.end < count,
    });
}

/// What a topic's term means, or how far each player has got with a teacher's set.
fn note(app: &App, page: &LearnPage, set: &PuzzleSet) -> String {
    if let PuzzleSource::Topic(topic) = set.source {
        return topic.theme.definition();
    }
    let solved = page.everyone().iter().map(|(player, progress)| {
        let name = app.ledger().roster().get(*player).map(Profile::label).unwrap_or_default();
        tr!("{}: {}", name, tr!("{} of {}", set.count_solved(progress), set.puzzles.len()))
    });
    wording::joined(solved)
}
