//! Puzzles from files of problems, and from the player's own games.

use std::sync::Arc;

use super::answers::{self, Answers};
use super::{Goal, Puzzle, Topic};
use crate::board::Stone;
use crate::coach::explain::Fault;
use crate::coach::review::{Judgement, Review, Verdict};
use crate::game::{GameKind, GameSetup, Move, Record, property};

const MAX_FROM_A_GAME: usize = 3;
/// A longer win is more than a player could be asked to find.
const MAX_WIN_LENGTH: usize = 8;

/// The problems of a file: each game that sets stones up and gives moves, or each such variation
/// of an empty root.
pub fn from_games(games: &[Arc<Record>]) -> impl Iterator<Item = (usize, Puzzle)> {
    games
        .iter()
        .enumerate()
        .flat_map(|(game, record)| problems(record).into_iter().map(move |it| (game, it)))
}

fn problems(record: &Arc<Record>) -> Vec<Puzzle> {
    if let Some(own) = Puzzle::read(Arc::clone(record)) {
        return vec![own];
    }
    let Ok(setup) = GameSetup::of(record, &mut Vec::new()) else { return Vec::new() };
    let played = |node| property::played(record, node, setup.size);
    let sets_up = |node| {
        // In Go, black stones alone are a handicap.
        let has_white = record.get(node, property::of(Stone::White).setup).is_some();
        let is_gomoku = setup.rules.kind() == GameKind::Gomoku;
        (has_white || (is_gomoku && record.has_setup(node))) && played(node).is_none()
    };
    let starts: Vec<_> = match sets_up(Record::ROOT) {
        true => vec![Record::ROOT],
        false => record.children(Record::ROOT).filter(|&child| sets_up(child)).collect(),
    };
    let problem = |start| {
        let node = answers::end_of_setup(record, start);
        let answers = Answers::new(record, node).right_moves(node);
        let puzzle = Puzzle::new(Arc::clone(record), node, setup.clone(), Goal::Answers);
        let position = puzzle.start();
        // A finished position is often saved with its passes, which answer nothing.
        let is_answer = |answer| match played(answer).map(|it| it.at) {
            Some(Move::Pass) => record.comment(answer).is_some(),
            at => at.is_some_and(|at| position.check(at).is_ok()),
        };
        answers.into_iter().any(is_answer).then_some(puzzle)
    };
    starts.into_iter().filter_map(problem).collect()
}

impl Puzzle {
    /// A puzzle from the position before a reviewed move. A missed forced win must be played out.
    pub fn again(review: &Review, step: usize) -> Self {
        let missed =
            review.explanation(step).filter(|it| matches!(it.fault, Some(Fault::Missed(_))));
        let win = missed.and_then(|it| it.depth).filter(|&moves| moves <= MAX_WIN_LENGTH);
        let played = review.steps()[step].played.at;
        let goal = win.map_or(Goal::Better(played), |moves| Goal::Five(moves as u8));
        let before =
            step.checked_sub(1).map(|it| (review.position(it), review.steps()[it].played.at));
        let puzzle =
            match before.filter(|(earlier, last)| earlier.after(*last) == *review.position(step)) {
                Some((earlier, last)) => Self::set(earlier, &[last], goal),
                None => Self::set(review.position(step), &[], goal),
            };
        match review.explanation(step).and_then(|it| Topic::against(it.fault?)) {
            Some(topic) => puzzle.with_topic(topic),
            None => puzzle,
        }
    }
}

/// Puzzles from the worst blunders and missed wins of one side of a game.
pub fn from_review(review: &Review, stone: Stone) -> Vec<Puzzle> {
    let judgements = review.judgements();
    let all = judgements.iter().enumerate().filter_map(|(step, it)| Some((step, it.as_ref()?)));
    let is_lesson = |(step, it): &(usize, &Judgement)| {
        let had_win = it.better.as_ref().is_some_and(|better| better.evaluation.is_forced_win());
        let is_grave =
            it.verdict == Verdict::Blunder || (had_win && it.verdict == Verdict::Mistake);
        is_grave && review.steps()[*step].played.stone == stone
    };
    let mut lessons: Vec<_> = all.filter(is_lesson).collect();
    lessons.sort_by(|a, b| b.1.gravity.total_cmp(&a.1.gravity));
    // The same best move may be missed turn after turn, and makes only one puzzle.
    let mut answers = Vec::new();
    lessons.retain(|(_, it)| {
        let answer = it.better.as_ref().map(|better| better.at());
        let is_new = !answers.contains(&answer);
        answers.push(answer);
        is_new
    });
    lessons.into_iter().take(MAX_FROM_A_GAME).map(|(step, _)| Puzzle::again(review, step)).collect()
}
