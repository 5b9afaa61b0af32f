//! Piskvork's PSQ: a title line, a line `x,y,ms` for each move, and then the engines' names.

use std::time::Duration;

use super::lines::{self, TextLine};
use super::main_line::MainLine;
use super::transcript::{self, Transcript};
use super::{Document, Format, ReadError, WriteError};
use crate::board::{ByStone, Stone};
use crate::game::{GameKind, Move, Outcome, Reason, Warning};
use crate::gomoku::Rule;

const TITLE: &str = "Piskvorky";
const HIGHEST_STATUS: u8 = 2;

pub fn recognises(text: &str) -> bool {
    lines::filled(text).next().is_some_and(|line| lines::after(line.text, TITLE).is_some())
}

pub fn read(text: &str) -> Result<Document, ReadError> {
    let mut lines = lines::filled(text);
    let title = lines.next().and_then(|line| lines::after(line.text, TITLE)).unwrap_or_default();
    let mut numbers = lines::numbers(title);
    let [Some(width), Some(height), _, _, starter] = std::array::from_fn(|_| numbers.next()) else {
        return Err(ReadError::NoHeader("Piskvorky 15x15"));
    };
    let size = transcript::board(GameKind::Gomoku, width, height)?;
    let mut transcript = Transcript::new(GameKind::Gomoku, size);

    read_moves(&mut transcript, lines.clone().take_while(is_move), 1)?;
    let first = if starter == Some(1) { Stone::White } else { Stone::Black };
    read_trailer(&mut transcript, lines.skip_while(is_move), first);
    Ok(transcript.finish(Format::Psq))
}

/// A last number that is no status is the start of a move, cut short.
pub(super) fn is_move(line: &TextLine) -> bool {
    let column = line.text.trim_end_matches(',').parse::<u8>();
    Entry::parse(line.text).is_some() || line.is_open && column.is_ok_and(|x| x > HIGHEST_STATUS)
}

/// The names of the two players, of whom `first` is named first, a status, and the
/// line that Gomocup's judge adds.
fn read_trailer<'a>(
    transcript: &mut Transcript,
    trailer: impl Iterator<Item = TextLine<'a>> + Clone,
    first: Stone,
) {
    let judged = trailer.clone().last().filter(|line| parse_judgement(line.text).is_some());
    let is_judged = |line: &TextLine| judged.is_some_and(|it| it.number == line.number);
    let mut moves = trailer.clone().filter(|line| Entry::parse(line.text).is_some());
    if let Some(line) = moves.find(|line| !is_judged(line)) {
        return transcript.warn(Warning::StrayText { line: line.number });
    }
    let is_status =
        |line: &TextLine| line.text.split(',').next().is_some_and(|it| it.parse::<i32>().is_ok());
    let mut names = trailer.clone().take_while(|line| !is_status(line));
    // One name alone does not say whose it is.
    if let (Some(one), Some(other)) = (names.next(), names.next()) {
        transcript.name_player(first, one.text, None);
        transcript.name_player(first.other(), other.text, None);
    }
    if let Some((outcome, division)) = judged.and_then(|line| parse_judgement(line.text)) {
        transcript.describe("RU", division_rule(division).map(Rule::name));
        transcript.describe("RE", outcome.map(|outcome| outcome.to_string()));
    }
}

/// Reads `1,Standard2`: the result, which is 1 for Black, 2 for White and 0 for a draw, and the
/// tournament's division.
fn parse_judgement(text: &str) -> Option<(Option<Outcome>, &str)> {
    let (result, division) = text.split_once(',').filter(|(_, rest)| !rest.contains(','))?;
    let outcome = match result.trim().parse::<i32>().ok()? {
        0 => Some(Outcome::draw(Reason::Unstated)),
        1 => Some(Outcome::win(Stone::Black, Reason::Unstated)),
        2 => Some(Outcome::win(Stone::White, Reason::Unstated)),
        _ => None,
    };
    // A small number in place of the division makes the line a move.
    division.trim().parse::<u8>().is_err().then_some((outcome, division))
}

fn division_rule(division: &str) -> Option<Rule> {
    let division = division.to_ascii_lowercase();
    let named = Rule::ALL.into_iter().find(|it| division.contains(&it.name().to_ascii_lowercase()));
    named.or(division.contains("fastgame").then_some(Rule::Freestyle))
}

/// A line `x,y,ms`, where the time may be absent.
pub(super) struct Entry {
    pub x: u16,
    pub y: u16,
    time: Option<Duration>,
}

impl Entry {
    pub fn parse(text: &str) -> Option<Self> {
        let mut fields = text.split(',').map(str::trim);
        let (x, y) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        let milliseconds = fields.next().map(|field| field.parse::<u32>().unwrap_or(0));
        Some(Self { x, y, time: milliseconds.map(|it| Duration::from_millis(it.into())) })
    }
}

/// Plays lines of [`Entry`], in which the top left point is `origin,origin`.
pub(super) fn read_moves<'a>(
    transcript: &mut Transcript,
    lines: impl Iterator<Item = TextLine<'a>>,
    origin: i32,
) -> Result<(), ReadError> {
    let mut is_timed = false;
    transcript.read_lines(lines, |transcript, line| {
        // Where moves have times, a last one without may have lost a digit of its row too.
        let is_whole = |entry: &Entry| !(line.is_open && is_timed && entry.time.is_none());
        let entry = Entry::parse(line.text).filter(is_whole).ok_or_else(|| line.not_a_move())?;
        is_timed = entry.time.is_some();
        let [x, y] = [entry.x, entry.y].map(|count| i32::from(count) - origin);
        transcript.play_in_turn(Move::Place(line.point(transcript.size, x, y)?))?;
        transcript.took(entry.time.unwrap_or_default());
        Ok(())
    })
}

pub fn write(game: &MainLine) -> Result<String, WriteError> {
    if game.kind != GameKind::Gomoku {
        return Err(WriteError::GomokuOnly);
    }
    let mut text = format!("{TITLE} {}x{}, 0:0, 0\r\n", game.size.width(), game.size.height());
    let mut used = ByStone::<Duration>::default();
    for (step, number) in game.steps.iter().zip(1..) {
        let point = step.played.at.point().ok_or(WriteError::Pass { number })?;
        let used = &mut used[step.played.stone];
        let time = step.time_used.unwrap_or_default().saturating_sub(*used);
        *used += time;
        text += &format!("{},{},{}\r\n", point.x + 1, point.y + 1, time.as_millis());
    }
    Ok(text + "-1\r\n")
}
