mod report;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use self::report::Report;
use super::destination::Destination;
use super::{Failure, input};
use crate::coach::review::{Review, ReviewDepth, Reviewer};
use crate::engine::analysis::Analysts;
use crate::engine::{StopSignal, cores};
use crate::formats::{self, Document, Target, sgf};
use crate::game::{GameSetup, Property, Record, Replay};

#[derive(clap::Args)]
pub struct Arguments {
    /// Game records in any format, or folders of them. The main line of each first game is reviewed
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each file, on a line of its own
    #[arg(long)]
    json: bool,
    /// Also write the record with the review's comments and variations. For several files it is a
    /// folder, and those that have their review there are not searched again
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// How long to think: deep takes 4 times as long, and deepest 16 times
    #[arg(long, default_value = "normal")]
    depth: ReviewDepth,
    #[command(flatten)]
    reading: input::Options,
    /// How many threads to use; the result is the same [default: one on each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    threads: Option<usize>,
}

impl Arguments {
    const fn reviewer(&self) -> Reviewer {
        Reviewer { name: None, depth: self.depth }
    }
}

/// Tells `remarks` what was wrong with the input.
pub fn run(
    arguments: &Arguments,
    output: &mut impl Write,
    remarks: &mut impl Write,
) -> Result<(), Failure> {
    let [file] = &arguments.files[..] else { return run_batch(arguments, output, remarks) };
    if file.is_dir() {
        return run_batch(arguments, output, remarks);
    }
    let copy = arguments.output.as_deref();
    if copy.is_some_and(|path| Target::of_path(path) != Some(Target::Sgf)) {
        return Err(Failure::Usage("for one file, the extension of --output must be .sgf"));
    }
    Ok(review(file, copy, arguments, remarks)?.write(arguments.json, output)?)
}

/// A file that fails is told to `remarks`, and the others are reviewed all the same.
fn run_batch(
    arguments: &Arguments,
    output: &mut impl Write,
    remarks: &mut impl Write,
) -> Result<(), Failure> {
    let folder = arguments.output.as_deref();
    let mut failures = 0;
    for (file, copy) in copies(&arguments.files, folder)? {
        let result = match copy.as_deref() {
            Some(copy) if copy.exists() => resume(&file, copy, arguments),
            copy => review(&file, copy, arguments, remarks),
        };
        match result {
            Ok(mut report) => {
                report.file = Some(file.display().to_string());
                report.write(arguments.json, output)?;
            }
            Err(failure) => {
                failures += 1;
                _ = writeln!(remarks, "tengen: {failure}");
            }
        }
    }
    if failures > 0 { Err(Failure::NotAllReviewed(failures)) } else { Ok(()) }
}

/// Each record, and the place of its reviewed copy, which mirrors its place below the named folder.
fn copies(
    paths: &[PathBuf],
    folder: Option<&Path>,
) -> Result<Vec<(PathBuf, Option<PathBuf>)>, Failure> {
    let real_folder = folder.and_then(|it| it.canonicalize().ok());
    let mut copies = Vec::new();
    for path in paths {
        let top = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        if real_folder.is_some() && top.join(".").canonicalize().ok() == real_folder {
            return Err(Failure::Usage(
                "for several files, --output must be another folder than theirs",
            ));
        }
        for file in input::records_in(path)? {
            let is_copy = real_folder
                .as_ref()
                .is_some_and(|it| file.canonicalize().is_ok_and(|file| file.starts_with(it)));
            let name = file.strip_prefix(top).unwrap_or(&file);
            let name = if Target::of_path(name) == Some(Target::Sgf) {
                name.into()
            } else {
                name.with_added_extension("sgf")
            };
            let copy = folder.map(|it| it.join(name));
            copies.extend((!is_copy).then_some((file, copy)));
        }
    }
    Ok(copies)
}

/// The report from an earlier run's copy, which holds the searches.
fn resume(file: &Path, copy: &Path, arguments: &Arguments) -> Result<Report, Failure> {
    let (source, _) = input::read_playable(file, &arguments.reading)?;
    let kept = formats::read_file(copy).map_err(|error| Failure::Read(copy.into(), error))?.first;
    let setup = GameSetup::of(&kept, &mut Vec::new())
        .map_err(|error| Failure::Read(copy.into(), error.into()))?;
    let stones = |record: &Record| -> Vec<Property> {
        let properties = record.line_from(Record::ROOT).flat_map(|node| record.properties(node));
        properties.filter(|it| it.changes_position()).cloned().collect()
    };
    if stones(&kept) != stones(&source.first) {
        return Err(Failure::WouldLose(
            copy.into(),
            format!("It holds another game than {}", file.display()),
        ));
    }
    let mut review = Review::by(arguments.reviewer(), &kept, &setup);
    run_with_progress(&mut review, arguments);
    Ok(Report::of(&review))
}

fn review(
    file: &Path,
    copy: Option<&Path>,
    arguments: &Arguments,
    remarks: &mut impl Write,
) -> Result<Report, Failure> {
    let destination = copy.map(|path| Destination::new(path, file));
    let (document, setup) = input::read_playable(file, &arguments.reading)?;
    if let Some(destination) = &destination {
        destination.check(document.rewrite_loss())?;
        input::warn_of_text_around(&document, destination.path(), remarks);
    }
    let Document { first: mut record, others, mut warnings, .. } = document;
    let mut review = Review::by(arguments.reviewer(), &record, &setup);
    if !review.is_whole() {
        return Err(Failure::TooLong(file.into()));
    }
    warnings.extend(Replay::judged(&record, &setup, record.line_from(Record::ROOT)).warnings);
    input::warn(file, &warnings, remarks);
    run_with_progress(&mut review, arguments);

    if let Some(destination) = &destination {
        review
            .annotations()
            .iter()
            .for_each(|annotation| annotation.add_to(&mut record, setup.size));
        let text = sgf::write_games([&record].into_iter().chain(&others));
        let text = text.map_err(|error| Failure::PastLimit(destination.path().into(), error))?;
        if let Some(folder) =
            destination.path().parent().filter(|_| copy != arguments.output.as_deref())
        {
            fs::create_dir_all(folder).map_err(|error| Failure::Write(folder.into(), error))?;
        }
        destination.write(&text)?;
    }
    Ok(Report::of(&review))
}

fn run_with_progress(review: &mut Review, arguments: &Arguments) {
    let bar = ProgressBar::new(100).with_style(
        ProgressStyle::with_template("Reviewing {wide_bar} {pos}%").expect("it is valid"),
    );
    let show = |review: &Review| bar.set_position((100.0 * review.progress()) as u64);
    let threads = arguments.threads.unwrap_or_else(cores);
    review
        .run(&Analysts::Builtin, threads, &StopSignal::default(), show)
        .expect("only another program can fail");
    bar.finish_and_clear();
}
