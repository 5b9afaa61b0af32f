//! Why a move is an error. Nothing is said that a search or the rules have not shown.

use tr::tr;

use super::{Finding, Judgement};
use crate::board::{Point, Stone};
use crate::coach::hint::Danger;
use crate::coach::move_name;
use crate::engine::analysis::{Analysis, Candidate};
use crate::game::{self, Move, Position};
use crate::language::paragraph;

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Foul,
    LeftFour(Vec<Vec<Point>>),
    LeftThree(Vec<Vec<Point>>),
    /// The forced win that the mover had.
    MissedWin(Candidate),
    /// The forced win that the opponent has after the move.
    AllowedWin(Candidate),
    StonesDie(Vec<Point>),
    StonesEscape(Vec<Point>),
    LosesPoints(f32),
    /// The win rate after the better move, and after the played one.
    LosesChances(f32, f32),
}

impl Reason {
    pub(super) fn all(
        position: &Position,
        at: Move,
        before: &Finding,
        after: &Analysis,
        judgement: &Judgement,
    ) -> Vec<Self> {
        let Some(better) = &judgement.better else { return Vec::new() };
        let (turn, next) = (position.turn(), position.after(at));
        let casualties = |stone: Stone| {
            let own =
                before.casualties.iter().copied().filter(|&it| next.grid()[it] == Some(stone));
            Some(own.collect::<Vec<_>>()).filter(|stones| !stones.is_empty())
        };
        let is_foul = next.outcome().is_some_and(|it| it.reason == game::Reason::Foul);
        // Making a four postpones the opponent's three, which is not ignoring it.
        let is_pressing = matches!(Danger::of(&next), Some(Danger::Four(_)));
        let ignored = match (Danger::of(position), Danger::to(turn, &next)) {
            _ if !after.is_proved => None,
            (Some(Danger::Four(_)), Some(Danger::Four(rows))) => Some(Self::LeftFour(rows)),
            (Some(Danger::OpenThree(_)), Some(Danger::OpenThree(rows))) if !is_pressing => {
                Some(Self::LeftThree(rows))
            }
            _ => None,
        };
        let missed =
            before.analysis.proved_win().filter(|win| win.at() != at).cloned().map(Self::MissedWin);
        let allowed = after.proved_win().cloned().map(Self::AllowedWin);
        let reasons = [
            is_foul.then_some(Self::Foul),
            missed,
            ignored.or(allowed),
            // Only one of the two, so that it is clear which marked stones are meant.
            casualties(turn)
                .map(Self::StonesDie)
                .or_else(|| casualties(turn.other()).map(Self::StonesEscape)),
            judgement.points_lost().filter(|&points| points >= 0.5).map(Self::LosesPoints),
        ];
        let mut reasons: Vec<_> = reasons.into_iter().flatten().collect();
        if reasons.is_empty() && judgement.verdict.is_error() {
            reasons.push(Self::LosesChances(better.evaluation.chances, judgement.played.chances));
        }
        reasons
    }

    /// The reasons as sentences, and then what was better. `position` is the one before the move.
    pub fn explanation(reasons: &[Self], judgement: &Judgement, position: &Position) -> String {
        let names_it = reasons.iter().any(|reason| matches!(reason, Self::MissedWin(_)));
        let better = judgement.better.as_ref().filter(|_| !reasons.is_empty() && !names_it);
        let better = better.map(|better| match better.at() {
            Move::Pass => tr!("Passing was better."),
            at => tr!("{} was better.", move_name(position, at)),
        });
        let sentences = reasons.iter().map(|reason| reason.sentence(position));
        paragraph(sentences.chain(better))
    }

    pub fn sentence(&self, position: &Position) -> String {
        let percent = |chances: f32| (100.0 * chances).round();
        let length = |win: &Candidate| win.line.len().div_ceil(2);
        let names = |win: &Candidate| {
            win.line.iter().map(|&at| move_name(position, at)).collect::<Vec<_>>().join(" ")
        };
        match self {
            Self::Foul => tr!("Played a forbidden point."),
            Self::LeftFour(_) => tr!("Left a four unanswered."),
            Self::LeftThree(_) => tr!("Left an open three unanswered."),
            Self::MissedWin(win) if length(win) == 1 => tr!("Missed five at {}.", names(win)),
            Self::MissedWin(win) => tr!("Missed a forced win in {}: {}.", length(win), names(win)),
            Self::AllowedWin(win) => tr!("Allows a forced win in {}: {}.", length(win), names(win)),
            Self::StonesDie(stones) if stones.len() == 1 => tr!("This stone dies."),
            Self::StonesDie(stones) => tr!("These {} stones die.", stones.len()),
            Self::StonesEscape(stones) if stones.len() == 1 => {
                tr!("This stone could have been taken.")
            }
            Self::StonesEscape(stones) => {
                tr!("These {} stones could have been taken.", stones.len())
            }
            Self::LosesPoints(..1.5) => tr!("Loses about a point."),
            Self::LosesPoints(points) => tr!("Loses about {} points.", points.round()),
            Self::LosesChances(from, to) => {
                tr!("The chances fall from {}% to {}%.", percent(*from), percent(*to))
            }
        }
    }

    /// Whether the sentence names the better move, or needs marks to be understood.
    pub const fn gives_away(&self) -> bool {
        matches!(self, Self::MissedWin(_) | Self::StonesDie(_) | Self::StonesEscape(_))
    }

    /// The stones that the sentence refers to.
    pub fn stones(&self) -> &[Point] {
        if let Self::StonesDie(stones) | Self::StonesEscape(stones) = self { stones } else { &[] }
    }

    pub fn rows(&self) -> &[Vec<Point>] {
        if let Self::LeftFour(rows) | Self::LeftThree(rows) = self { rows } else { &[] }
    }
}
