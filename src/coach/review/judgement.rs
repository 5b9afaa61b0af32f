//! How a move compares with the best one.

use tr::tr;

use crate::engine::analysis::{Analysis, Candidate, Evaluation};
use crate::game::Move;

/// The losses at which an inaccuracy, a mistake and a blunder begin.
const CHANCES_LOST: [f32; 3] = [0.12, 0.25, 0.45];
const POINTS_LOST: [f32; 3] = [1.2, 4.0, 10.0];
/// A Gomoku game is decided while one side's win rate is below this.
const NO_HOPE: f32 = 0.04;
/// A Go game is decided when the lead exceeds this plus `SHARE_IN_REACH` of the open points.
const SAFE_LEAD: f32 = 12.0;
const SHARE_IN_REACH: f32 = 0.5;
/// Above this win rate, a move that misses a proved win may still win: at worst an inaccuracy.
const MAY_STILL_WIN: f32 = 0.6;
/// A double three wins in this many moves.
const SHORT_WIN: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Best,
    Good,
    /// The game was already decided, so the move made no difference.
    Decided,
    Inaccuracy,
    Mistake,
    Blunder,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// How the move left the game, for the mover.
    pub played: Evaluation,
    /// The best other move, unless the played one is as good.
    pub better: Option<Candidate>,
    /// The loss, scaled so that 1 is the threshold of a mistake.
    pub gravity: f32,
}

impl Verdict {
    pub fn is_error(self) -> bool {
        self >= Self::Inaccuracy
    }

    pub fn label(self) -> String {
        match self {
            Self::Best => tr!("Best"),
            Self::Good => tr!("Good"),
            Self::Decided => tr!("Decided"),
            Self::Inaccuracy => tr!("Inaccuracy"),
            Self::Mistake => tr!("Mistake"),
            Self::Blunder => tr!("Blunder"),
        }
    }
}

impl Judgement {
    /// Judges the move `at`. `after` is from the opponent's point of view.
    pub fn new(before: &Analysis, at: Move, after: &Analysis) -> Self {
        let (played, is_first) =
            (after.evaluation.reversed(), before.best().is_some_and(|it| it.at() == at));
        let fine = |verdict| Self { verdict, played, better: None, gravity: 0.0 };
        let well = if is_first { Verdict::Best } else { Verdict::Good };
        let Some(other) = before.candidates.iter().find(|it| it.at() != at) else {
            return fine(well);
        };
        if !is_first && is_decided(other.evaluation, played, before.open_points) {
            let finishes = played.five.is_some_and(|left| other.evaluation.five > Some(left))
                && played.is_forced_win();
            let better = loses_at_once(other.evaluation, played).then(|| other.clone());
            return Self {
                better,
                ..fine(if finishes { Verdict::Best } else { Verdict::Decided })
            };
        }
        let (loss, bars) = loss(other.evaluation, played);
        // Two searches differ by a little even on the same move.
        if loss <= 0.0 || (is_first && (loss < bars[1] || before.is_proved)) {
            return fine(well);
        }
        let errors =
            [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder].into_iter().zip(bars);
        let verdict = errors.rev().find(|&(_, bar)| loss >= bar).map_or(Verdict::Good, |it| it.0);
        let verdict = match verdict {
            _ if played.is_forced_loss() => verdict.max(Verdict::Mistake),
            _ if other.evaluation.is_forced_win() && played.chances > MAY_STILL_WIN => {
                verdict.min(Verdict::Inaccuracy)
            }
            _ => verdict,
        };
        Self { verdict, played, better: Some(other.clone()), gravity: loss / bars[1] }
    }

    /// The drop in evaluation across a move, scaled like `gravity`, even if it was the best move.
    pub(super) fn fall(before: &Analysis, after: &Analysis) -> f32 {
        let (from, to) = (before.evaluation, after.evaluation.reversed());
        let (loss, bars) = loss(from, to);
        if is_decided(from, to, before.open_points) { 0.0 } else { loss / bars[1] }
    }

    /// Whether the move overlooks a short win in a game that an engine would have won anyway. It is
    /// no error, but against a weaker opponent it is what loses.
    pub fn is_oversight(&self) -> bool {
        self.verdict == Verdict::Decided && self.better.is_some()
    }

    pub fn label(&self) -> String {
        if self.is_oversight() { tr!("Oversight") } else { self.verdict.label() }
    }

    /// The better move, if this one is worth explaining.
    pub fn correction(&self) -> Option<&Candidate> {
        self.better.as_ref().filter(|_| self.verdict.is_error() || self.is_oversight())
    }

    /// Whether the move passes as a puzzle's answer. In Go, few moves lose nothing at all.
    pub fn is_sound(&self) -> bool {
        self.correction().is_none()
            || self.points_lost().is_some_and(|points| points < POINTS_LOST[1] / 2.0)
    }

    pub fn points_lost(&self) -> Option<f32> {
        Some(self.better.as_ref()?.evaluation.lead? - self.played.lead?)
    }

    pub fn chances_lost(&self) -> f32 {
        self.better
            .as_ref()
            .map_or(0.0, |better| (better.evaluation.chances - self.played.chances).max(0.0))
    }

    /// Ranks errors: one that turns the game matters more than one that only widens a gap.
    pub fn importance(&self) -> f32 {
        self.chances_lost() + 0.05 * self.gravity
    }
}

/// The loss, in points for Go and win rate for Gomoku, and the thresholds in that unit.
fn loss(from: Evaluation, to: Evaluation) -> (f32, [f32; 3]) {
    match from.lead.zip(to.lead) {
        Some((from, to)) => (from - to, POINTS_LOST),
        None => (from.chances - to.chances, CHANCES_LOST),
    }
}

/// Whether the played move allows a short win, and the other would have held out much longer.
fn loses_at_once(other: Evaluation, played: Evaluation) -> bool {
    let is_short =
        |moves: u8| moves <= SHORT_WIN && other.five.is_none_or(|it| it >= moves + SHORT_WIN);
    played.is_forced_loss() && played.five.is_some_and(is_short)
}

/// Whether the same side is sure to win after either move.
fn is_decided(one: Evaluation, other: Evaluation, open_points: f32) -> bool {
    let is_won = |evaluation: Evaluation| match evaluation.lead {
        Some(lead) => lead > SAFE_LEAD + SHARE_IN_REACH * open_points,
        None => evaluation.chances > 1.0 - NO_HOPE,
    };
    (is_won(one) && is_won(other)) || (is_won(one.reversed()) && is_won(other.reversed()))
}
