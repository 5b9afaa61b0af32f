use std::io::{self, Write};
use std::path::PathBuf;

use super::{Failure, input};
use crate::board::{ByStone, Stone};
use crate::formats::{Document, Format};
use crate::game::{GameKind, GameSetup, Played, Record, Replay, Unplayable, property};

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: input::Options,
}

/// A file's first game.
#[derive(serde::Serialize)]
struct Info {
    format: Format,
    game: GameKind,
    games: usize,
    width: u8,
    height: u8,
    rules: String,
    /// Present for a Gomoku record that states no rules.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rules_assumed: bool,
    komi: Option<f64>,
    black: Option<String>,
    white: Option<String>,
    result: Option<String>,
    /// Parted by spaces, since a string for each of a million moves would double the memory.
    #[serde(serialize_with = "as_list")]
    moves: String,
    nodes: usize,
    stones: ByStone<usize>,
    warnings: Vec<String>,
}

fn as_list<S: serde::Serializer>(words: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(words.split_ascii_whitespace())
}

pub fn run(arguments: &Arguments, output: &mut impl Write) -> Result<(), Failure> {
    let info = Info::of(input::read(&arguments.file, &arguments.reading)?)
        .map_err(|error| Failure::Read(arguments.file.clone(), error.into()))?;
    if arguments.json {
        writeln!(output, "{}", serde_json::to_string(&info).map_err(io::Error::from)?)?;
    } else {
        info.print(output)?;
    }
    Ok(())
}

impl Info {
    fn of(document: Document) -> Result<Self, Unplayable> {
        let Document { format, first: record, others, mut warnings, .. } = document;
        let setup = GameSetup::of(&record, &mut warnings)?;
        let game = setup.rules.kind();
        let replay = Replay::judged(&record, &setup, record.line_from(Record::ROOT));
        let position = &replay.position;

        let text = |name| {
            let value = property::one_line(&record.info(name)?);
            (!value.is_empty()).then_some(value)
        };
        // Gomocup's number for the rules is given by its name.
        let rules = text(property::RULES).filter(|rules| property::parse_whole(rules).is_none());
        let names: Vec<_> = setup.size.points().map(|point| position.name(point)).collect();
        let name = |played: &Played| {
            played.at.point().map_or("pass", |point| &names[setup.size.index(point)])
        };
        Ok(Self {
            format,
            game,
            games: others.len() + 1,
            width: setup.size.width(),
            height: setup.size.height(),
            rules: rules.unwrap_or_else(|| setup.rules.name().into()),
            rules_assumed: setup.rules.are_assumed_for(&record),
            komi: position
                .go_scoring()
                .filter(|_| text(property::KOMI).is_some())
                .map(|it| it.rules().komi.points()),
            black: text(property::of(Stone::Black).player),
            white: text(property::of(Stone::White).player),
            result: text(property::RESULT),
            moves: position.moves().iter().map(name).collect::<Vec<_>>().join(" "),
            nodes: record.walk().count(),
            stones: ByStone::from_fn(|stone| position.grid().count(stone)),
            warnings: warnings.iter().chain(&replay.warnings).map(ToString::to_string).collect(),
        })
    }

    fn print(&self, output: &mut impl Write) -> io::Result<()> {
        let assumed = if self.rules_assumed { " (assumed)" } else { "" };
        let rows = [
            ("Format", Some(self.format.name().into())),
            ("Game", Some(format!("{:?}, {}x{}", self.game, self.width, self.height))),
            ("Games", (self.games > 1).then(|| format!("{} (this is the first)", self.games))),
            ("Rules", Some(format!("{}{assumed}", self.rules))),
            ("Komi", self.komi.map(|komi| komi.to_string())),
            ("Black", self.black.clone()),
            ("White", self.white.clone()),
            ("Result", self.result.clone()),
            ("Stones", Some(format!("{} black, {} white", self.stones.black, self.stones.white))),
            ("Nodes", Some(self.nodes.to_string())),
            ("Moves", Some(self.moves.split_ascii_whitespace().count().to_string())),
            ("Line", (!self.moves.is_empty()).then(|| self.moves.clone())),
        ];
        let warnings = self.warnings.iter().map(|warning| ("Warning", Some(warning.clone())));
        for (label, value) in rows.into_iter().chain(warnings) {
            if let Some(value) = value {
                writeln!(output, "{label:<8}{value}")?;
            }
        }
        Ok(())
    }
}
