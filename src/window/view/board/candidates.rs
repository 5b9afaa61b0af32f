//! What the coach draws on the board: good moves, the line after one, and how the game stands.

use slint::ComponentHandle;

use super::frame::Frame;
use crate::app::{App, wording};
use crate::board::{Point, Stone};
use crate::coach::in_turn;
use crate::engine::analysis::{Candidate, Evaluation};
use crate::window::ui::{BoardAdapter, Disc, MainWindow, Spot, Tone};
use crate::window::view::coach::review::tone;
use crate::window::view::rows::{Rows, connected, sync};

pub struct CandidatesView {
    discs: Rows<Disc>,
    line: Rows<Spot>,
    rings: Rows<Disc>,
}

impl CandidatesView {
    pub fn new(window: &MainWindow) -> Self {
        let board = window.global::<BoardAdapter>();
        Self {
            discs: connected(|rows| board.set_candidates(rows)),
            line: connected(|rows| board.set_line(rows)),
            rings: connected(|rows| board.set_rings(rows)),
        }
    }

    pub fn show(&self, adapter: &BoardAdapter, app: &App, frame: Frame, hinted: Option<Point>) {
        let suggestions = app.coach().suggestions(app.mode());
        let aimed = suggestions
            .as_ref()
            .zip(app.pointer().aim().point())
            .and_then(|(it, point)| Some((it.turn, it.at(point)?)));
        sync(
            &self.line,
            aimed.map(|(turn, candidate)| line(turn, candidate, frame)).unwrap_or_default(),
        );

        let candidates =
            suggestions.filter(|_| aimed.is_none()).map(|it| it.candidates).unwrap_or_default();
        let disc = |it: &Candidate| {
            let (text, tone) = caption(it.evaluation, candidates[0].evaluation);
            Some(Disc { cell: frame.cell(it.at().point()?), text: text.into(), tone })
        };
        let hinted = hinted.map(|point| Disc {
            cell: frame.cell(point),
            text: "!".into(),
            tone: Tone::Best,
        });
        sync(&self.discs, candidates.iter().filter_map(disc).chain(hinted).collect());

        let ring = app.mode().study().and_then(|mode| {
            let reviewing = mode.reviewing().filter(|it| it.line().is_none())?;
            let (step, judgement) = reviewing.error(mode.study())?;
            let cell = frame.cell(reviewing.review().steps()[step].played.at.point()?);
            Some(Disc { cell, tone: tone(judgement.verdict), ..Disc::default() })
        });
        sync(&self.rings, Vec::from_iter(ring));

        let standing = app.coach().standing();
        adapter.set_standing(standing.map(wording::standing).unwrap_or_default().into());
        adapter.set_black_share(standing.map_or(0.5, |it| it.chances));
    }
}

/// A candidate's label: points lost against the best move, moves to a forced win, or else win rate.
fn caption(evaluation: Evaluation, best: Evaluation) -> (String, Tone) {
    let (text, behind) = match (evaluation.lead.zip(best.lead), evaluation.five) {
        (Some((lead, best_lead)), _) if evaluation != best => {
            let lost = (best_lead - lead).max(0.1);
            let text = match lost {
                ..9.95 => format!("−{lost:.1}"),
                _ => format!("−{lost:.0}"),
            };
            (text, lost / 1.5)
        }
        (None, Some(moves)) if evaluation.is_forced_win() => (format!("+{moves}"), 0.0),
        _ => (
            format!("{:.0}%", 100.0 * evaluation.chances),
            (best.chances - evaluation.chances) / 0.1,
        ),
    };
    (
        text,
        if evaluation == best {
            Tone::Best
        } else if behind < 1.0 {
            Tone::Good
        } else {
            Tone::Doubtful
        },
    )
}

/// A candidate's line as numbered stones. A point that is played twice shows its first stone.
fn line(turn: Stone, candidate: &Candidate, frame: Frame) -> Vec<Spot> {
    let mut spots = Vec::<Spot>::new();
    for ((stone, at), number) in in_turn(turn, &candidate.line).zip(1..) {
        let free = at.point().filter(|&point| spots.iter().all(|it| it.cell != frame.cell(point)));
        spots.extend(free.map(|point| Spot {
            black: stone == Stone::Black,
            number,
            ..frame.spot(point)
        }));
    }
    spots
}
