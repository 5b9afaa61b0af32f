//! Where a game was won and lost.

mod judgement;
mod lessons;
mod notes;
mod praise;
mod remarks;
mod reviewer;
mod run;

use std::sync::Arc;

use tr::tr;

pub use self::judgement::{Judgement, Verdict};
pub use self::lessons::{Lesson, Student};
pub use self::praise::Praise;
pub use self::remarks::remarks;
pub use self::reviewer::{ReviewDepth, Reviewer};
pub use self::run::judge_move;
use super::explain::{Error, Explanation};
use super::move_name;
use crate::board::ByStone;
use crate::engine::StopSignal;
use crate::engine::analysis::{Analysis, Evaluation};
use crate::game::{
    GameSetup, Move, NodeId, Outcome, Played, Position, Reason, Record, Replay, property,
};
use crate::gomoku::opening::OpeningRule;
use crate::language::paragraph;

/// The stones of an opening rule are placed to keep the game level, and not to win it.
const OPENING_STONES: usize = 5;

/// A record's main line, with its analysis so far. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Review {
    line: Arc<ReviewedLine>,
    reviewer: Reviewer,
    /// One for each position of the line.
    findings: Vec<Option<Arc<Finding>>>,
    /// One for each step. They are not stored in the record, but found again from the findings.
    explanations: Vec<Option<Arc<Explanation>>>,
    /// Whether the record had all the findings.
    was_stored: bool,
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
    /// False for handicap and opening-rule stones, for a move that the opponent did not answer,
    /// and for the passes before a resignation.
    is_judged: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Finding {
    analysis: Analysis,
    work: u32,
}

impl Review {
    pub const MAX_MOVES: usize = 1000;

    pub fn new(record: &Record, setup: &GameSetup) -> Self {
        Self::by(Reviewer::default(), record, setup)
    }

    /// Reuses the same reviewer's earlier review from the record, if that covers every position.
    pub fn by(reviewer: Reviewer, record: &Record, setup: &GameSetup) -> Self {
        let line = ReviewedLine::of(record, setup);
        let stored = notes::read(record, &line, &reviewer);
        let was_stored = stored.is_some();
        let findings = match stored {
            Some(findings) => findings.into_iter().map(Some).collect(),
            None => vec![None; line.positions.len()],
        };
        let explanations = vec![None; line.steps.len()];
        Self { line: Arc::new(line), reviewer, findings, explanations, was_stored, progress: 0.0 }
    }

    /// Whether the record's main line is still the one that is reviewed.
    pub fn is_of(&self, record: &Record, setup: &GameSetup) -> bool {
        *self.line == ReviewedLine::of(record, setup)
    }

    pub const fn reviewer(&self) -> &Reviewer {
        &self.reviewer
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

    pub const fn was_stored(&self) -> bool {
        self.was_stored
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

    /// Why the move is an error. Every error and oversight has one once the review is done.
    pub fn explanation(&self, step: usize) -> Option<&Explanation> {
        self.explanations[step].as_deref()
    }

    /// The explanation with the better move, for where there is no board to show that on.
    pub fn comment(&self, step: usize) -> Option<String> {
        let repeat = self
            .first_like(step)
            .map(|first| tr!("The point to play is the same as at move {}.", first + 1));
        Some(paragraph([self.explanation(step)?.text(), repeat.or(self.better_text(step))?]))
    }

    pub fn better_text(&self, step: usize) -> Option<String> {
        Some(match self.explanation(step)?.better[0] {
            Move::Pass => tr!("Passing was better."),
            at => tr!("{} was better.", move_name(self.position(step), at)),
        })
    }

    /// Finds the explanation afresh, as a review that was only skimmed has to.
    pub fn explain(&self, step: usize, signal: &StopSignal) -> Option<Explanation> {
        let judgement = self.judgement(step)?;
        let (before, after) = (self.analysis(step)?, self.analysis(step + 1)?);
        let (position, at) = (self.position(step), self.steps()[step].played.at);
        Some(Error { position, at, better: judgement.correction()?, before, after }.explain(signal))
    }

    /// The earliest of the same side's errors in a row that passed over the same better move.
    fn first_like(&self, step: usize) -> Option<usize> {
        let better = |step| Some(self.explanation(step)?.better[0]);
        let earlier = (0..step).rev().skip(1).step_by(2);
        earlier.take_while(|&it| better(it) == better(step)).last()
    }

    fn judgement(&self, step: usize) -> Option<Judgement> {
        let Step { played, is_judged, .. } = self.steps()[step];
        let (before, after) = (self.analysis(step)?, self.analysis(step + 1)?);
        is_judged.then(|| Judgement::new(before, played.at, after))
    }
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
        let outcome = record.get(Record::ROOT, property::RESULT).and_then(|it| Outcome::parse(&it));
        if outcome.is_some_and(|it| it.reason == Reason::Resignation) {
            for step in steps.iter_mut().rev().take_while(|it| it.played.at == Move::Pass) {
                step.is_judged = false;
            }
        }
        Self { steps, positions, is_whole }
    }
}
