use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, input};
use crate::atomic;
use crate::board::Rect;
use crate::formats::Document;
use crate::game::{GameKind, GameSetup, Markup, NodeId, Record, Replay, property};
use crate::paint::{Diagram, ImageFormat};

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
    /// Number only the moves from this one on
    #[arg(long, value_name = "N", conflicts_with = "no_numbers")]
    from: Option<usize>,
    /// Show only the part between two corners, such as a1:k10, or with "auto" the numbered stones
    #[arg(long, value_name = "PART")]
    crop: Option<String>,
    /// A line of text below the board
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    caption: String,
    /// Use only black and white
    #[arg(long)]
    print: bool,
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
    let Arguments {
        file,
        output: Output { path, format },
        moves,
        numbers,
        no_numbers,
        reading,
        ..
    } = arguments;
    let (Document { first: mut record, warnings, .. }, setup) =
        input::read_playable(file, reading)?;

    let (replay, marked) = replay(&mut record, &setup, *moves).map_err(|found| {
        Failure::NoSuchMove { file: file.clone(), wanted: moves.unwrap_or(0), moves: found }
    })?;
    if let Some(wanted) = arguments.from.filter(|&it| it > replay.position.move_count()) {
        let moves = replay.position.move_count();
        return Err(Failure::NoSuchMove { file: file.clone(), wanted, moves });
    }
    let markup = marked.map(|node| Markup::of(&record, node, setup.size)).unwrap_or_default();
    let is_numbered = *numbers || (setup.rules.kind() == GameKind::Gomoku && !no_numbers);
    let mut diagram = Diagram {
        numbered_from: arguments.from.or(is_numbered.then_some(1)),
        caption: arguments.caption.clone(),
        is_for_print: arguments.print,
        ..Diagram::new(replay.position, markup)
    };
    diagram.crop = match arguments.crop.as_deref() {
        None => None,
        Some("auto") => diagram.part_of_interest(),
        Some(corners) => Some(between(corners, &setup).ok_or(Failure::Usage(
            "--crop takes auto, or two opposite corners on the board, such as a1:k10",
        ))?),
    };
    diagram
        .encode(*format)
        .and_then(|bytes| atomic::write(path, &bytes))
        .map_err(|error| Failure::Write(path.clone(), error))?;

    input::warn(file, warnings.iter().chain(&replay.warnings), remarks);
    Ok(())
}

fn between(corners: &str, setup: &GameSetup) -> Option<Rect> {
    let (first, second) = corners.split_once(':')?;
    let point = |name: &str| setup.rules.kind().parse_point(name.trim(), setup.size);
    Rect::bounding(&[point(first)?, point(second)?], 0, setup.size)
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
