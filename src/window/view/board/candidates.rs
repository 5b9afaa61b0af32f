//! What the coach draws on the board: good moves, the line after one, and how the game stands.

use slint::ComponentHandle;

use super::frame::Frame;
use crate::app::book::BookRow;
use crate::app::coach::Suggestions;
use crate::app::{App, wording};
use crate::board::{Point, Stone};
use crate::coach::in_turn;
use crate::engine::analysis::{Candidate, Evaluation};
use crate::window::ui::{Band, BoardAdapter, Disc, MainWindow, Spot, Tone};
use crate::window::view::coach::review::tone;
use crate::window::view::rows::{Rows, connected, sync};

pub struct CandidatesView {
    discs: Rows<Disc>,
    line: Rows<Spot>,
    rings: Rows<Disc>,
    area: Rows<Band>,
}

impl CandidatesView {
    pub fn new(window: &MainWindow) -> Self {
        let board = window.global::<BoardAdapter>();
        Self {
            discs: connected(|rows| board.set_candidates(rows)),
            line: connected(|rows| board.set_line(rows)),
            rings: connected(|rows| board.set_rings(rows)),
            area: connected(|rows| board.set_area(rows)),
        }
    }

    pub fn show(&self, adapter: &BoardAdapter, app: &App, frame: Frame, hinted: Option<Point>) {
        let suggestions = app.coach().suggestions();
        let by_pointer = || suggestions.as_ref()?.at(app.pointer().aim().point()?);
        let aimed = app.coach().pointed().or_else(by_pointer);
        let turn = app.mode().shown().turn();
        sync(&self.line, aimed.map(|it| line(turn, it, frame)).unwrap_or_default());

        let discs = match suggestions {
            _ if aimed.is_some() => Vec::new(),
            Some(it) if app.book().rows().is_empty() => candidate_discs(&it, frame),
            _ => book_discs(app.book().rows(), frame),
        };
        let scope = app.coach().scope();
        sync(&self.area, Vec::from_iter(scope.outline().map(|corners| frame.span(corners))));
        let excluded = scope.restriction.excluded.iter().filter_map(|at| at.point());
        let excluded =
            excluded.map(|it| Disc { cell: frame.cell(it), text: "×".into(), tone: Tone::Plain });
        let hinted = hinted.map(|point| Disc {
            cell: frame.cell(point),
            text: "!".into(),
            tone: Tone::Best,
        });
        sync(&self.discs, discs.into_iter().chain(excluded).chain(hinted).collect());

        let ring = app.mode().study().and_then(|mode| {
            let reviewing = mode.reviewing().filter(|it| it.line().is_none())?;
            let (step, judgement) = reviewing.error(mode.study())?;
            let cell = frame.cell(reviewing.review().steps()[step].played.at.point()?);
            Some(Disc { cell, tone: tone(judgement.verdict), ..Disc::default() })
        });
        let study =
            app.mode().study().filter(|it| it.tab().is_some() && app.coach().is_analysing());
        let next = study.and_then(|it| it.study().next_move()?.at.point());
        let next = next.map(|point| Disc { cell: frame.cell(point), ..Disc::default() });
        sync(&self.rings, Vec::from_iter(ring.or(next)));

        let standing = app.coach().standing();
        adapter.set_standing(standing.map(wording::standing).unwrap_or_default().into());
        adapter.set_black_share(standing.map_or(0.5, |it| it.chances));
    }
}

fn candidate_discs(suggestions: &Suggestions, frame: Frame) -> Vec<Disc> {
    let disc = |it: &Candidate| {
        let (text, tone) = match it.evaluation.five {
            None if suggestions.is_proof && suggestions.is_final => ("=".into(), Tone::Good),
            None if suggestions.is_proof => ("?".into(), Tone::Plain),
            _ => caption(it.evaluation, suggestions.candidates[0].evaluation),
        };
        Some(Disc { cell: frame.cell(it.at().point()?), text: text.into(), tone })
    };
    suggestions.candidates.iter().filter_map(disc).collect()
}

/// Each move shows how many lines have it.
fn book_discs(rows: &[BookRow], frame: Frame) -> Vec<Disc> {
    let disc = |row: &BookRow| {
        let BookRow::Move(found) = row else { return None };
        let text = wording::count(found.lines as f64).into();
        Some(Disc { cell: frame.cell(found.at.point()?), text, tone: Tone::Plain })
    };
    rows.iter().filter_map(disc).collect()
}

/// A candidate's label: points lost against the best move, moves to a five, or else win rate.
pub fn caption(evaluation: Evaluation, best: Evaluation) -> (String, Tone) {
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
        (None, Some(moves)) => return (format!("−{moves}"), Tone::Worst),
        _ => (format!("{:.0}%", percent(evaluation)), (best.chances - evaluation.chances) / 0.1),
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

/// The chances of a move whose result is not proved, and so is never certain.
pub fn percent(evaluation: Evaluation) -> f32 {
    (100.0 * evaluation.chances).clamp(1.0, 99.0)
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
