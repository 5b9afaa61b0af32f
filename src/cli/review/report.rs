//! A review as text or JSON.

use std::io::{self, Write};

use crate::board::{ByStone, Stone};
use crate::coach::Theme;
use crate::coach::review::{Judgement, Review, Student, Verdict, accuracy, remarks};
use crate::game::Move;

#[derive(serde::Serialize)]
pub struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    moves: Vec<Row>,
    accuracy: ByStone<Option<f64>>,
    /// The numbers of the moves that mattered most.
    moments: Vec<usize>,
    /// The numbers of the errors that are worth going through.
    remarks: Vec<usize>,
}

#[derive(serde::Serialize)]
struct Row {
    number: usize,
    played: String,
    best: String,
    verdict: &'static str,
    colour: &'static str,
    /// Black's, after the move.
    chances: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lead: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points_lost: Option<f64>,
    #[serde(flatten)]
    error: Option<ErrorFields>,
}

#[derive(serde::Serialize)]
struct ErrorFields {
    reason: String,
    theme: Option<&'static str>,
    /// Whether the theme is a chance that the mover missed.
    missed: bool,
    /// The stones at stake, or else the area that changes hands.
    marked: Vec<String>,
    /// From the best move on.
    line: Vec<String>,
    /// From the opponent's reply on.
    refutation: Vec<String>,
}

impl Report {
    pub fn of(review: &Review) -> Self {
        let judgements = review.judgements();
        let accuracy = accuracy(review.steps(), &judgements);
        let mut moments: Vec<_> =
            review.lessons(Student::EXPERT).iter().map(|it| it.step + 1).collect();
        moments.sort_unstable();
        Self {
            file: None,
            moves: judgements
                .iter()
                .enumerate()
                .map(|(step, it)| Row::of(review, step, it.as_ref()))
                .collect(),
            accuracy: ByStone::from_fn(|stone| accuracy[stone].map(|it| rounded(it, 1))),
            moments,
            remarks: remarks(&judgements).into_iter().map(|step| step + 1).collect(),
        }
    }

    pub fn write(&self, as_json: bool, output: &mut impl Write) -> io::Result<()> {
        match as_json {
            true => writeln!(output, "{}", serde_json::to_string(self)?),
            false => self.print(output),
        }
    }

    fn print(&self, output: &mut impl Write) -> io::Result<()> {
        if let Some(file) = &self.file {
            writeln!(output, "{file}:")?;
        }
        for Row { number, colour, played, verdict, error, .. } in &self.moves {
            if let Some(ErrorFields { reason, .. }) = error {
                let mark = if self.moments.contains(number) { '*' } else { ' ' };
                writeln!(
                    output,
                    "{mark}{number:>4}  {colour} {played:<4} {verdict:<10}  {reason}"
                )?;
            }
        }
        match self.moments.len() {
            0 => writeln!(output, "No mistakes were found. Moves: {}.", self.moves.len())?,
            _ => writeln!(output, "* mattered most")?,
        }
        let [black, white] = Stone::BOTH
            .map(|stone| self.accuracy[stone].map_or("-".into(), |it| format!("{it:.0}%")));
        writeln!(output, "Accuracy: Black {black}, White {white}")
    }
}

impl Row {
    fn of(review: &Review, step: usize, judgement: Option<&Judgement>) -> Self {
        let (position, played) = (review.position(step), review.steps()[step].played);
        let name = |at: &Move| position.rules().kind().move_name(*at, position.size());
        let error = judgement.filter(|it| it.verdict.is_error());
        let first = review
            .analysis(step)
            .and_then(|it| it.best())
            .filter(|_| judgement.is_some_and(|it| it.verdict != Verdict::Best));
        let explanation = error.and(review.explanation(step));
        let best = explanation.map(|it| it.better[0]).or(first.map(|it| it.at()));
        let standing = review.standing(step + 1);
        Self {
            number: step + 1,
            played: name(&played.at),
            best: name(&best.unwrap_or(played.at)),
            verdict: match error.map(|it| it.verdict) {
                Some(Verdict::Blunder) => "blunder",
                Some(Verdict::Mistake) => "mistake",
                Some(_) => "inaccuracy",
                None => "good",
            },
            colour: if played.stone == Stone::Black { "black" } else { "white" },
            chances: standing.map(|it| rounded(it.chances, 3)),
            lead: standing.and_then(|it| it.lead).map(|it| rounded(it, 1)),
            points_lost: judgement.and_then(Judgement::points_lost).map(|it| rounded(it, 1)),
            error: explanation.map(|it| ErrorFields {
                reason: review.comment(step).unwrap_or_default(),
                theme: it.theme().map(Theme::key),
                missed: it.is_missed(),
                marked: it.marked().iter().map(|&point| position.name(point)).collect(),
                line: it.better.iter().map(name).collect(),
                refutation: it.refutation.iter().map(name).collect(),
            }),
        }
    }
}

fn rounded(number: f32, places: i32) -> f64 {
    (f64::from(number) * 10_f64.powi(places)).round() / 10_f64.powi(places)
}
