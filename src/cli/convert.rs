use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::destination::Destination;
use super::{Failure, input};
use crate::formats::{Format, RewriteLoss, Target};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game record in any format
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .sgf, .psq, .lib, or .txt for a move list
    #[arg(value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Output::new))]
    output: Output,
    #[command(flatten)]
    reading: input::Options,
}

#[derive(Clone)]
struct Output {
    path: PathBuf,
    target: Target,
}

impl Output {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let target = Target::of_path(&path);
        Ok(Self { target: target.ok_or("its extension must be .sgf, .psq, .lib or .txt")?, path })
    }
}

/// Tells `remarks` what was wrong with the input, and what the output lacks.
pub fn run(arguments: &Arguments, remarks: &mut impl Write) -> Result<(), Failure> {
    let Arguments { input: file, output: Output { path, target }, reading } = arguments;
    let destination = Destination::new(path, file);
    let document = input::read(file, reading)?;
    let export = target
        .write(&document.first, &document.others)
        .map_err(|error| Failure::Convert(file.clone(), path.clone(), error))?;
    // A move list holds nothing that its record does not, so it may replace itself.
    let stays_a_list = (document.format, *target) == (Format::MoveList, Target::MoveList);
    let loss =
        document.rewrite_loss().filter(|it| !(stays_a_list && *it == RewriteLoss::OtherFormat));
    destination.check(loss)?;
    destination.check(export.losses.first())?;
    destination.write(&export.bytes)?;

    input::warn(file, &document.warnings, remarks);
    input::warn_of_text_around(&document, path, remarks);
    input::warn(path, &export.losses, remarks);
    Ok(())
}
