use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, input};
use crate::atomic;
use crate::board::Orientation;
use crate::formats::Document;
use crate::game::{GameKind, GameSetup, Markup, NodeId, Record, Replay, property};
use crate::paint::{Diagram, ImageFormat, StoneStyle, Surface};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game record in any format
    file: PathBuf,
    /// The picture to write: .png or .svg
    #[arg(value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Output::new))]
    output: Output,
    /// Draw the position after N moves of the main line, instead of its end
    #[arg(long = "move", value_name = "N", allow_negative_numbers = true)]
    moves: Option<usize>,
    /// Number the moves, which is the default for Gomoku
    #[arg(long, overrides_with = "no_numbers")]
    numbers: bool,
    /// Do not number the moves, which is the default for Go
    #[arg(long)]
    no_numbers: bool,
    #[command(flatten)]
    reading: input::Options,
}

#[derive(Clone)]
struct Output {
    path: PathBuf,
    format: ImageFormat,
}

impl Output {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let format = ImageFormat::of_path(&path);
        Ok(Self { format: format.ok_or("its extension must be .png or .svg")?, path })
    }
}

/// Tells `remarks` what was wrong with the input.
pub fn run(arguments: &Arguments, remarks: &mut impl Write) -> Result<(), Failure> {
    let Arguments { file, output: Output { path, format }, moves, numbers, no_numbers, reading } =
        arguments;
    let (Document { first: mut record, warnings, .. }, setup) =
        input::read_playable(file, reading)?;

    let (replay, marked) = replay(&mut record, &setup, *moves).map_err(|found| {
        Failure::NoSuchMove { file: file.clone(), wanted: moves.unwrap_or(0), moves: found }
    })?;
    let diagram = Diagram {
        position: replay.position,
        markup: marked.map(|node| Markup::of(&record, node, setup.size)).unwrap_or_default(),
        orientation: Orientation::default(),
        surface: Surface::Wood,
        stones: StoneStyle::Shaded,
        coordinates: true,
        numbered: *numbers || (setup.rules.kind() == GameKind::Gomoku && !no_numbers),
    };
    diagram
        .encode(*format)
        .and_then(|bytes| atomic::write(path, &bytes))
        .map_err(|error| Failure::Write(path.clone(), error))?;

    input::warn(file, warnings.iter().chain(&replay.warnings), remarks);
    Ok(())
}

/// The main line up to a move, and the node whose marks go with it; or how many moves there are.
fn replay(
    record: &mut Record,
    setup: &GameSetup,
    moves: Option<usize>,
) -> Result<(Replay, Option<NodeId>), usize> {
    let line: Vec<_> = record.line_from(Record::ROOT).collect();
    let has_move = |&depth: &usize| property::played(record, line[depth], setup.size).is_some();
    let depths: Vec<_> = (0..line.len()).filter(has_move).collect();
    let (depth, marked) = match (moves, depths.first()) {
        (None, _) | (Some(0), None) => (line.len() - 1, line.last().copied()),
        (Some(0), Some(&first)) => {
            // Some files set their stones up in the node of the first move.
            record.retain(line[first], |it| property::mover(it.name()).is_none());
            (first, record.parent(line[first]))
        }
        (Some(number), _) => {
            let &depth = depths.get(number - 1).ok_or(depths.len())?;
            (depth, Some(line[depth]))
        }
    };
    Ok((Replay::judged(record, setup, line[..=depth].iter().copied()), marked))
}
