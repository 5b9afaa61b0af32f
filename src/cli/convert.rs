use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, input};
use crate::formats::Target;
use crate::game::Kind;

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
    let Arguments { input: file, output: Output { path, target }, game } = arguments;
    let document = input::read(file, *game)?;
    let export = target
        .write(&document.first, &document.others)
        .map_err(|error| Failure::Convert(file.clone(), path.clone(), error))?;
    input::write_result(file, &document.warnings, path, &export.text)?;

    input::warn(file, &document.warnings, remarks)?;
    for loss in &export.losses {
        writeln!(remarks, "tengen: {}: {loss}", path.display())?;
    }
    Ok(())
}
