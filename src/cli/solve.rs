use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Failure, input, seconds};
use crate::engine::gomoku::{self, Defences, SearchInput};
use crate::formats::Document;
use crate::game::{Position, Record, Replay, Rules};
use crate::gomoku::winning_line;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// List the moves that are not proved to lose, instead
    #[arg(long)]
    defences: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How long to look, at most
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    reading: input::Options,
}

#[derive(serde::Serialize)]
struct Solution {
    win: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
}

/// Tells `remarks` what was wrong with the input.
pub fn run(
    arguments: &Arguments,
    output: &mut impl Write,
    remarks: &mut impl Write,
) -> Result<(), Failure> {
    let (Document { first: record, warnings, .. }, setup) =
        input::read_playable(&arguments.file, &arguments.reading)?;
    let Rules::Gomoku(rules) = setup.rules else {
        return Err(Failure::NotGomoku(arguments.file.clone()));
    };
    let replay = Replay::judged(&record, &setup, record.line_from(Record::ROOT));
    input::warn(&arguments.file, warnings.iter().chain(&replay.warnings), remarks);
    let position = replay.position;

    let input = SearchInput::new(position.grid(), rules.rule, position.turn());
    // A record may go on past a five.
    let is_five =
        |(point, stone)| winning_line(position.grid(), point, stone, rules.rule).is_some();
    let is_over = position.outcome().is_some() || position.grid().stones().any(is_five);
    if arguments.defences {
        let found = (!is_over)
            .then(|| gomoku::defences(&input, arguments.seconds, &AtomicBool::new(false)));
        return print_defences(&position, found, arguments.json, output);
    }
    let line = (!is_over)
        .then(|| gomoku::solve(&input, arguments.seconds, &AtomicBool::new(false)))
        .flatten();
    let line: Option<Vec<_>> =
        line.map(|line| line.into_iter().map(|point| position.name(point)).collect());
    let side = format!("{:?}", position.turn());
    match line {
        line if arguments.json => {
            let solution = Solution { win: line.is_some(), line };
            writeln!(output, "{}", serde_json::to_string(&solution).map_err(io::Error::from)?)?;
        }
        Some(line) => {
            writeln!(output, "{side} wins in {}: {}", line.len().div_ceil(2), line.join(" "))?
        }
        None if is_over => writeln!(output, "The game is already over.")?,
        None => writeln!(output, "No win by fours and threes was found for {side}.")?,
    }
    Ok(())
}

/// `found` is `None` if the game is over.
fn print_defences(
    position: &Position,
    found: Option<Defences>,
    as_json: bool,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let moves = found.iter().flat_map(|it| &it.moves);
    let defences: Vec<_> = moves.map(|&point| position.name(point)).collect();
    let complete = found.as_ref().is_none_or(|it| it.is_complete);
    let side = format!("{:?}", position.turn());
    if as_json {
        writeln!(output, "{}", serde_json::json!({ "defences": defences, "complete": complete }))?;
    } else if found.is_none() {
        writeln!(output, "The game is already over.")?;
    } else if defences.is_empty() {
        writeln!(output, "Every move of {side}'s loses.")?;
    } else {
        writeln!(output, "Not proved to lose for {side}: {}", defences.join(" "))?;
        if !complete {
            writeln!(output, "The time ran out, so a longer search may drop some of them.")?;
        }
    }
    Ok(())
}
