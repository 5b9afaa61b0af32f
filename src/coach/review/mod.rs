//! Where a game was won and lost.

mod judgement;
mod notes;
mod reason;
mod run;

use std::sync::Arc;

pub use self::judgement::{Judgement, Verdict};
pub use self::reason::Reason;
pub use self::run::judge_move;
use crate::board::{ByStone, Point};
use crate::engine::analysis::{Analysis, Evaluation};
use crate::game::{GameSetup, NodeId, Played, Position, Record, Replay, property};
use crate::gomoku::opening::OpeningRule;

/// The stones of an opening rule are placed to keep the game level, and not to win it.
const OPENING_STONES: usize = 5;
/// In Go nearly every move loses something. Blunders aside, one move in this many gets a remark.
const MOVES_PER_REMARK: usize = 7;
const MIN_REMARKS: usize = 4;

/// A record's main line, with its analysis so far. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Review {
    line: Arc<ReviewedLine>,
    /// One for each position of the line.
    findings: Vec<Option<Arc<Finding>>>,
    /// From 0 to 1.
    progress: f32,
}

#[derive(Debug, PartialEq)]
struct ReviewedLine {
    steps: Vec<Step>,
    /// The position before each step, and after the last.
    positions: Vec<Position>,
    is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub node: NodeId,
    pub played: Played,
    /// False for handicap and opening-rule stones, and for a move the opponent did not answer.
    is_judged: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Finding {
    analysis: Analysis,
    work: u32,
    /// The stones whose fate is worse for the mover after the played move than after the best.
    casualties: Vec<Point>,
}

impl Review {
    pub const MAX_MOVES: usize = 1000;

    /// Reuses whatever an earlier review of the same positions left in the record.
    pub fn new(record: &Record, setup: &GameSetup) -> Self {
        let line = ReviewedLine::of(record, setup);
        let findings = notes::read(record, &line);
        let is_done = findings.iter().all(Option::is_some);
        Self { line: Arc::new(line), findings, progress: f32::from(is_done) }
    }

    /// Whether the record's main line is still the one that is reviewed.
    pub fn is_of(&self, record: &Record, setup: &GameSetup) -> bool {
        *self.line == ReviewedLine::of(record, setup)
    }

    pub fn steps(&self) -> &[Step] {
        &self.line.steps
    }

    /// Whether the review covers the whole game, which has then at most `MAX_MOVES` moves.
    pub fn is_whole(&self) -> bool {
        self.line.is_whole
    }

    pub const fn progress(&self) -> f32 {
        self.progress
    }

    pub fn is_done(&self) -> bool {
        self.progress >= 1.0
    }

    /// The position before `step`, or after the last step.
    pub fn position(&self, step: usize) -> &Position {
        &self.line.positions[step]
    }

    pub fn analysis(&self, step: usize) -> Option<&Analysis> {
        Some(&self.findings.get(step)?.as_ref()?.analysis)
    }

    /// How the game stood for Black before that step, or after the last.
    pub fn standing(&self, step: usize) -> Option<Evaluation> {
        Some(self.analysis(step)?.evaluation.for_black(self.position(step).turn()))
    }

    /// Each step's judgement, or `None` if it is not judged or not yet analysed.
    pub fn judgements(&self) -> Vec<Option<Judgement>> {
        (0..self.steps().len()).map(|step| self.judgement(step)).collect()
    }

    /// Why the move is an error, the most telling reason first.
    pub fn reasons(&self, step: usize, judgement: &Judgement) -> Vec<Reason> {
        let (Some(before), Some(after)) = (&self.findings[step], self.analysis(step + 1)) else {
            return Vec::new();
        };
        Reason::all(self.position(step), self.steps()[step].played.at, before, after, judgement)
    }

    fn judgement(&self, step: usize) -> Option<Judgement> {
        let Step { played, is_judged, .. } = self.steps()[step];
        let (before, after) = (self.analysis(step)?, self.analysis(step + 1)?);
        is_judged.then(|| Judgement::new(before, played.at, after))
    }
}

/// The steps of the errors that are worth going through one by one, in the order of play.
pub fn remarks(judgements: &[Option<Judgement>]) -> Vec<usize> {
    in_order_of_play(remarked_errors(judgements))
}

/// The steps of the errors that mattered most, in the order of play.
pub fn key_moments(judgements: &[Option<Judgement>]) -> Vec<usize> {
    let mut errors = remarked_errors(judgements);
    errors.sort_by(|a, b| b.1.importance().total_cmp(&a.1.importance()));
    errors.truncate(3);
    in_order_of_play(errors)
}

fn remarked_errors(judgements: &[Option<Judgement>]) -> Vec<(usize, &Judgement)> {
    let all = judgements.iter().enumerate().filter_map(|(step, it)| Some((step, it.as_ref()?)));
    let mut errors: Vec<_> = all.filter(|(_, it)| it.verdict.is_error()).collect();
    errors.sort_by(|a, b| b.1.gravity.total_cmp(&a.1.gravity));
    let quota = (judgements.len() / MOVES_PER_REMARK).max(MIN_REMARKS);
    let mut lesser = errors.split_off(quota.min(errors.len()));
    // The quota is for Go, where a move has a lead in points.
    lesser.retain(|(_, it)| it.played.lead.is_none() || it.verdict == Verdict::Blunder);
    errors.append(&mut lesser);
    errors
}

fn in_order_of_play(errors: Vec<(usize, &Judgement)>) -> Vec<usize> {
    let mut steps: Vec<_> = errors.into_iter().map(|(step, _)| step).collect();
    steps.sort_unstable();
    steps
}

/// Each side's accuracy, from 0 to 100. `None` if none of its moves could have changed the game.
pub fn accuracy(steps: &[Step], judgements: &[Option<Judgement>]) -> ByStone<Option<f32>> {
    ByStone::from_fn(|stone| {
        let own = steps.iter().zip(judgements).filter(|(step, _)| step.played.stone == stone);
        let counted =
            own.filter_map(|(_, it)| it.as_ref()).filter(|it| it.verdict != Verdict::Decided);
        let marks: Vec<_> = counted.map(|it| 100.0 * (-it.gravity).exp()).collect();
        (!marks.is_empty()).then(|| marks.iter().sum::<f32>() / marks.len() as f32)
    })
}

impl ReviewedLine {
    fn of(record: &Record, setup: &GameSetup) -> Self {
        let mut replay = Replay::from(Position::new(setup.size, setup.rules));
        let (mut steps, mut positions) = (Vec::<Step>::new(), Vec::<Position>::new());
        let (mut last, mut is_whole) = (replay.position.clone(), true);
        let placed = if setup.rules.opening() == OpeningRule::Free { 0 } else { OPENING_STONES };
        for node in record.line_from(Record::ROOT) {
            replay.set_up_as(record, node);
            let Some(played) = property::played(record, node, setup.size) else { continue };
            if steps.len() == Review::MAX_MOVES {
                is_whole = false;
                break;
            }
            let mut before = replay.position.clone();
            before.set_turn(played.stone);
            if let Some(previous) = steps.last_mut() {
                previous.is_judged &= before == last;
            }
            let is_judged = steps.len() >= placed && before.handicap_left() == 0;
            last = before.after(played.at);
            replay.position = last.clone();
            steps.push(Step { node, played, is_judged });
            positions.push(before);
        }
        positions.push(last);
        Self { steps, positions, is_whole }
    }
}
