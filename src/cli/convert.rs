use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::Failure;
use crate::formats::{self, Target};
use crate::game::Kind;
use crate::store;

#[derive(clap::Args)]
pub struct Arguments {
    /// A game record in any format
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .sgf, .psq, or .txt for a move list
    #[arg(value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Output::new))]
    output: Output,
    /// Which game it is, when the file is marked wrongly
    #[arg(long, ignore_case = true)]
    game: Option<Kind>,
}

#[derive(Clone)]
struct Output {
    path: PathBuf,
    target: Target,
}

impl Output {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let target = Target::of_path(&path);
        Ok(Self { target: target.ok_or("its extension must be .sgf, .psq or .txt")?, path })
    }
}

/// Tells `remarks` what was wrong with the input, and what the output lacks.
pub fn run(arguments: &Arguments, remarks: &mut impl Write) -> Result<(), Failure> {
    let Arguments { input, output: Output { path, target }, game } = arguments;
    let document =
        formats::read_file_as(input, *game).map_err(|error| Failure::Read(input.clone(), error))?;
    let export = target
        .write(&document.first, &document.others)
        .map_err(|error| Failure::Convert(input.clone(), path.clone(), error))?;
    store::write_atomically(path, export.text.as_bytes())
        .map_err(|error| Failure::Write(path.clone(), error))?;

    for warning in &document.warnings {
        writeln!(remarks, "tengen: {}: {warning}", input.display())?;
    }
    for loss in &export.losses {
        writeln!(remarks, "tengen: {}: {loss}", path.display())?;
    }
    Ok(())
}
