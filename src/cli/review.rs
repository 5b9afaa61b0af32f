use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, RangedU64ValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use super::destination::Destination;
use super::{Failure, input};
use crate::board::{ByStone, Stone};
use crate::coach::Theme;
use crate::coach::review::{Judgement, Review, Student, Verdict, accuracy, remarks};
use crate::engine::{StopSignal, cores};
use crate::formats::{Document, Target, sgf};
use crate::game::{Move, Record, Replay};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game record in any format. The main line of its first game is reviewed
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the record with the review's comments and variations
    #[arg(long, short, value_name = "OUT.sgf", value_parser = PathBufValueParser::new().try_map(sgf_path))]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: input::Options,
    /// How many threads to use; the result is the same [default: one on each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    threads: Option<usize>,
}

#[derive(serde::Serialize)]
struct Report {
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

/// Tells `remarks` what was wrong with the input.
pub fn run(
    arguments: &Arguments,
    output: &mut impl Write,
    remarks: &mut impl Write,
) -> Result<(), Failure> {
    let destination = arguments.output.as_ref().map(|path| Destination::new(path, &arguments.file));
    let (document, setup) = input::read_playable(&arguments.file, &arguments.reading)?;
    if let Some(destination) = &destination {
        destination.check(document.rewrite_loss())?;
        input::warn_of_text_around(&document, destination.path(), remarks);
    }
    let Document { first: mut record, others, mut warnings, .. } = document;
    let mut review = Review::new(&record, &setup);
    if !review.is_whole() {
        return Err(Failure::TooLong(arguments.file.clone()));
    }
    warnings.extend(Replay::judged(&record, &setup, record.line_from(Record::ROOT)).warnings);
    input::warn(&arguments.file, &warnings, remarks);

    let bar = ProgressBar::new(100).with_style(
        ProgressStyle::with_template("Reviewing {wide_bar} {pos}%").expect("it is valid"),
    );
    let show = |review: &Review| bar.set_position((100.0 * review.progress()) as u64);
    review.run(arguments.threads.unwrap_or_else(cores), &StopSignal::default(), show);
    bar.finish_and_clear();

    if let Some(destination) = &destination {
        review
            .annotations()
            .iter()
            .for_each(|annotation| annotation.add_to(&mut record, setup.size));
        let text = sgf::write_games([&record].into_iter().chain(&others));
        let text = text.map_err(|error| Failure::PastLimit(destination.path().into(), error))?;
        destination.write(&text)?;
    }
    let report = Report::of(&review);
    match arguments.json {
        true => writeln!(output, "{}", serde_json::to_string(&report).map_err(io::Error::from)?)?,
        false => report.print(output)?,
    }
    Ok(())
}

fn sgf_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    (Target::of_path(&path) == Some(Target::Sgf))
        .then_some(path)
        .ok_or("its extension must be .sgf")
}

impl Report {
    fn of(review: &Review) -> Self {
        let judgements = review.judgements();
        let accuracy = accuracy(review.steps(), &judgements);
        let mut moments: Vec<_> =
            review.lessons(Student::EXPERT).iter().map(|it| it.step + 1).collect();
        moments.sort_unstable();
        Self {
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

    fn print(&self, output: &mut impl Write) -> io::Result<()> {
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
