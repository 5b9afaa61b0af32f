use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, input};
use crate::board::Size;
use crate::formats;
use crate::game::{
    Book, BookGame, BookLookup, BookMove, BookSource, GameKind, GameSetup, Move, MoveNote,
    Position, Record, Rules, property,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Game records in any format, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The moves that lead to the position, such as "h8 i9"
    #[arg(long, default_value = "")]
    moves: String,
    /// The board's side, if it is not that of the first record
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=25))]
    size: Option<u8>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: input::Options,
}

#[derive(Default, serde::Serialize)]
struct Report {
    moves: Vec<ReportedMove>,
    /// How many records play on from the position.
    records: usize,
    games: Vec<Game>,
}

#[derive(serde::Serialize)]
struct ReportedMove {
    #[serde(rename = "move")]
    name: String,
    lines: usize,
    black_wins: usize,
    white_wins: usize,
    draws: usize,
    label: Option<String>,
    comment: Option<String>,
}

#[derive(serde::Serialize)]
struct Game {
    file: String,
    /// Its place in the file, from 1.
    number: usize,
    black: String,
    white: String,
    result: Option<String>,
}

struct Search<'a> {
    arguments: &'a Arguments,
    /// It is set up by the first record whose board the moves fit.
    lookup: Option<BookLookup<PathBuf>>,
    /// Why the moves did not fit the first board that they were tried on.
    misfit: Option<Failure>,
    other_boards: usize,
}

/// A file in a folder that cannot be read is told to `remarks`, and passed over.
pub fn run(
    arguments: &Arguments,
    output: &mut impl Write,
    remarks: &mut impl Write,
) -> Result<(), Failure> {
    let mut search = Search { arguments, lookup: None, misfit: None, other_boards: 0 };
    let hints = arguments.reading.hints();
    for path in &arguments.files {
        for file in input::records_in(path)? {
            let mut numbers = 0..;
            let add = |record| search.add(&record, &file, numbers.next().unwrap_or_default());
            match formats::read_each_game(&file, hints, add) {
                Ok(warnings) => input::warn(&file, warnings, remarks),
                Err(error) if file == *path => return Err(Failure::Read(file, error)),
                Err(error) => input::warn(&file, [format!("passed over: {error}")], remarks),
            }
        }
    }
    let Search { lookup, misfit, other_boards, .. } = search;
    let mut report = Report::default();
    match (lookup, misfit) {
        (Some(lookup), _) => {
            let (kind, size) = (lookup.position().rules().kind(), lookup.position().size());
            report.moves = lookup.moves().into_iter().map(|it| reported(it, kind, size)).collect();
            report.records = lookup.records;
            report.games = lookup.games.into_iter().map(Game::from).collect();
            if other_boards > 0 {
                _ = writeln!(
                    remarks,
                    "tengen: only {kind:?} on {size} was searched; records passed over: {other_boards}"
                );
            }
        }
        (None, Some(misfit)) => return Err(misfit),
        (None, None) => {}
    }
    if arguments.json {
        return Ok(writeln!(output, "{}", serde_json::json!(report))?);
    }
    print(&report, output)
}

impl Search<'_> {
    fn add(&mut self, record: &Record, file: &Path, index: usize) {
        let setup = GameSetup::of(record, &mut Vec::new()).ok();
        let is_wanted = |it: &GameSetup| {
            self.arguments.size.is_none_or(|side| Size::square(side) == Some(it.size))
        };
        let setup = setup.filter(is_wanted);
        if let (None, Some(setup)) = (&self.lookup, &setup) {
            match position(setup, &self.arguments.moves) {
                Ok(position) => self.lookup = Some(BookLookup::new(position)),
                Err(misfit) => _ = self.misfit.get_or_insert(misfit),
            }
        }
        let board = |setup: GameSetup| (setup.rules.kind(), setup.size);
        let fits = |it: &&mut BookLookup<_>| {
            setup.map(board) == Some((it.position().rules().kind(), it.position().size()))
        };
        let Some(lookup) = self.lookup.as_mut().filter(fits) else {
            self.other_boards += 1;
            return;
        };
        // Each record is a book of its own, so that any number of them take little memory.
        let mut source = BookSource::new(file.to_owned());
        source.add(record, index, usize::MAX);
        Book::from(source).look_up(lookup, |_| true);
    }
}

impl From<(PathBuf, BookGame)> for Game {
    fn from((file, game): (PathBuf, BookGame)) -> Self {
        Self {
            file: file.display().to_string(),
            number: game.index + 1,
            black: game.players.black.into(),
            white: game.players.white.into(),
            result: game.result.map(Into::into),
        }
    }
}

/// The moves alternate from Black, on an empty board. Only a taken point is refused, since the
/// records may have been played under other rules than the first.
fn position(setup: &GameSetup, moves: &str) -> Result<Position, Failure> {
    let (kind, size) = (setup.rules.kind(), setup.size);
    let rules = match setup.rules {
        Rules::Go(rules) => Rules::Go(rules.rule_set.into()),
        rules => rules,
    };
    let mut names = moves.split([' ', ',', '\t', '\n']).filter(|it| !it.is_empty());
    names.try_fold(Position::new(size, rules), |position, name| {
        let point = kind.parse_point(name, size).filter(|&it| position.grid()[it].is_none());
        let at = point.map(Move::Place).or(name.eq_ignore_ascii_case("pass").then_some(Move::Pass));
        Ok(position.after(at.ok_or_else(|| Failure::NotAMove(name.into(), size))?))
    })
}

fn reported(found: &BookMove, kind: GameKind, size: Size) -> ReportedMove {
    let BookMove { at, lines, wins, draws, note: MoveNote { label, comment, .. } } = found.clone();
    let name = kind.move_name(at, size);
    ReportedMove {
        name,
        lines,
        black_wins: wins.black,
        white_wins: wins.white,
        draws,
        label,
        comment,
    }
}

fn print(report: &Report, output: &mut impl Write) -> Result<(), Failure> {
    if report.moves.is_empty() {
        return Ok(writeln!(output, "No record plays on from this position.")?);
    }
    writeln!(output, "move   lines   Black   drawn   White")?;
    for ReportedMove { name, lines, black_wins, white_wins, draws, label, comment } in &report.moves
    {
        let notes = [label, comment].into_iter().flatten().map(|it| property::one_line(it));
        let notes = notes.collect::<Vec<_>>().join(": ");
        let row =
            format!("{name:<4} {lines:>7} {black_wins:>7} {draws:>7} {white_wins:>7}   {notes}");
        writeln!(output, "{}", row.trim_end())?;
    }
    writeln!(output, "\nRecords: {}", report.records)?;
    for Game { file, number, black, white, result } in &report.games {
        let players =
            (!black.is_empty() || !white.is_empty()).then(|| format!("{black} – {white}"));
        let parts = [Some(format!("{file}, game {number}")), players, result.clone()];
        writeln!(output, "{}", parts.into_iter().flatten().collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}
