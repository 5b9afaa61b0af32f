//! Puzzles from files of problems, and from the player's own games.

use std::sync::Arc;

use super::{Goal, Puzzle};
use crate::coach::review::{Judgement, Reason, Review, Verdict};
use crate::game::{NodeId, Record, Terms, property};

const MOST_FROM_A_GAME: usize = 3;
/// A longer win is more than a player could be asked to find.
const LONGEST_WIN: usize = 8;
/// What a comment may call its line. The first in the comment counts.
const VERDICTS: [(&str, bool); 12] = [
    ("incorrect", false),
    ("not correct", false),
    ("wrong", false),
    ("错", false),
    ("不正", false),
    ("오답", false),
    ("correct", true),
    ("solution", true),
    ("正解", true),
    ("正确", true),
    ("没错", true),
    ("정답", true),
];
/// These count only without a verdict, since it may be the opponent who fails.
const OUTCOMES: [(&str, bool); 5] =
    [("fail", false), ("失败", false), ("失敗", false), ("실패", false), ("success", true)];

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
    let Ok(terms) = Terms::of(record, &mut Vec::new()) else { return Vec::new() };
    let played = |node| property::played(record, node, terms.size);
    let sets_up = |node| record.get(node, "AW").is_some() && played(node).is_none();
    let starts: Vec<_> = match sets_up(Record::ROOT) {
        true => vec![Record::ROOT],
        false => record.children(Record::ROOT).filter(|&child| sets_up(child)).collect(),
    };
    let problem = |start| {
        let node = record.line_from(start).take_while(|&node| played(node).is_none()).last()?;
        let is_answered = record
            .children(node)
            .any(|child| played(child).is_some() && leads_to_answer(record, child));
        is_answered.then(|| Puzzle {
            record: Arc::clone(record),
            node,
            terms: terms.clone(),
            goal: Goal::Answers,
        })
    };
    starts.into_iter().filter_map(problem).collect()
}

/// Whether a right line runs through a move. Where a problem marks none as right, those are that it
/// does not mark as wrong, and where it marks none at all, its first.
pub(super) fn leads_to_answer(record: &Record, node: NodeId) -> bool {
    let is_move = |node: &NodeId| {
        record.properties(*node).iter().any(|it| property::mover(it.name()).is_some())
    };
    let path: Vec<_> = record.ancestry(node).take_while(is_move).collect();
    let Some(start) = path.last().and_then(|&first| record.parent(first)) else { return false };
    let marks = |top: NodeId, wanted| {
        subtree(record, top).filter(|&it| it != start).any(|it| mark(record, it) == Some(wanted))
    };
    let is_refuted = |node: &NodeId| mark(record, *node) == Some(false);
    if path.iter().any(is_refuted) {
        false
    } else if marks(start, true) {
        marks(node, true)
            || (path.iter().any(|&it| mark(record, it) == Some(true))
                && !record.line_from(node).any(|it| is_refuted(&it)))
    } else if marks(start, false) {
        let ends_well = |&leaf: &NodeId| {
            !record.ancestry(leaf).take_while(|&it| it != start).any(|it| is_refuted(&it))
        };
        subtree(record, node)
            .filter(|&it| record.first_child(it).is_none())
            .any(|leaf| ends_well(&leaf))
    } else {
        record.line_from(start).any(|it| it == node)
    }
}

fn subtree(record: &Record, top: NodeId) -> impl Iterator<Item = NodeId> {
    let mut waiting = vec![top];
    std::iter::from_fn(move || waiting.pop().inspect(|&node| waiting.extend(record.children(node))))
}

/// Whether a node calls its line right or wrong.
fn mark(record: &Record, node: NodeId) -> Option<bool> {
    let text: String = ["C", "N"].into_iter().filter_map(|name| record.get(node, name)).collect();
    let lower = text.to_lowercase();
    let has = |name| record.get(node, name).is_some();
    // In small letters, "right" is as likely to be a side of the board.
    let is_hailed = text.contains("RIGHT")
        || lower.trim().trim_end_matches(['.', '!']) == "right"
        || text.trim() == "+";
    let first_of = |words: &[(&str, bool)]| {
        let found =
            words.iter().filter_map(|&(word, is_right)| Some((lower.find(word)?, is_right)));
        found.min().map(|(_, is_right)| is_right)
    };
    is_hailed
        .then_some(true)
        .or(first_of(&VERDICTS))
        .or((has("WV") || has("BM")).then_some(false))
        .or(has("TE").then_some(true))
        .or(first_of(&OUTCOMES))
}

impl Puzzle {
    /// The moment before a move of a review. A forced win that was missed is to be played out.
    pub fn again(review: &Review, step: usize, judgement: &Judgement) -> Self {
        let win = review.reasons(step, judgement).into_iter().find_map(|reason| match reason {
            Reason::MissedWin(win) => {
                Some(win.line.len().div_ceil(2)).filter(|&it| it <= LONGEST_WIN)
            }
            _ => None,
        });
        let played = review.steps()[step].played.at;
        let goal = win.map_or(Goal::Better(played), |moves| Goal::Five(moves as u8));
        let before =
            step.checked_sub(1).map(|it| (review.position(it), review.steps()[it].played.at));
        match before.filter(|(earlier, last)| earlier.after(*last) == *review.position(step)) {
            Some((earlier, last)) => Self::set(earlier, &[last], goal),
            None => Self::set(review.position(step), &[], goal),
        }
    }
}

/// The gravest blunders and missed wins of the people in a game.
pub fn from_review(review: &Review, terms: &Terms) -> Vec<Puzzle> {
    let judgements = review.judgements();
    let all = judgements.iter().enumerate().filter_map(|(step, it)| Some((step, it.as_ref()?)));
    let is_lesson = |(step, it): &(usize, &Judgement)| {
        let had_win = it.better.as_ref().is_some_and(|better| better.worth.is_forced_win());
        let is_grave =
            it.verdict == Verdict::Blunder || (had_win && it.verdict == Verdict::Mistake);
        is_grave && terms.players[review.steps()[*step].played.stone].is_here()
    };
    let mut lessons: Vec<_> = all.filter(is_lesson).collect();
    lessons.sort_by(|a, b| b.1.gravity.total_cmp(&a.1.gravity));
    // A point that stays open is missed move after move, and is one lesson.
    let mut answers = Vec::new();
    lessons.retain(|(_, it)| {
        let answer = it.better.as_ref().map(|better| better.at());
        let is_new = !answers.contains(&answer);
        answers.push(answer);
        is_new
    });
    lessons
        .into_iter()
        .take(MOST_FROM_A_GAME)
        .map(|(step, it)| Puzzle::again(review, step, it))
        .collect()
}
