//! WBaduk's NGF: a header whose lines are known by their order, then a `PM` line for each move.

use super::lines::{self, TextLine};
use super::transcript::{self, Transcript};
use super::{Document, Format, ReadError};
use crate::board::Stone;
use crate::game::{GameKind, Move, Played, property};

/// Enough for either header, even with a blank line after each of its own.
const MAX_HEADER_LINES: usize = 32;

/// Which line of the header holds what, counted from zero.
struct Layout {
    prefix: &'static str,
    white: usize,
    black: usize,
    size: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    result: Option<usize>,
    /// The number of moves, which is the header's last line.
    moves: usize,
}

const DEFAULT: Layout = Layout {
    prefix: "",
    size: 1,
    white: 2,
    black: 3,
    handicap: 5,
    komi: 7,
    date: 8,
    result: Some(10),
    moves: 11,
};

const PREFIXED: Layout = Layout {
    prefix: "GI",
    white: 1,
    black: 2,
    date: 5,
    size: 6,
    handicap: 7,
    komi: 9,
    result: None,
    moves: 10,
};

pub fn recognises(text: &str) -> bool {
    lines::filled(text).take(MAX_HEADER_LINES).any(|line| parse_move(line.text).is_some())
}

pub fn read(text: &str) -> Result<Document, ReadError> {
    let header = Header::find(text);
    let size = header.line(header.layout.size).ok_or(ReadError::ShortHeader)?;
    let side = size.as_number()?;
    let mut transcript =
        Transcript::new(GameKind::Go, transcript::board(GameKind::Go, side, side)?);
    header.describe(&mut transcript)?;

    let body = lines::filled(text).skip_while(|line| parse_move(line.text).is_none());
    let moves = body.filter(|line| lines::after(line.text, "PM").is_some());
    transcript.read_lines(moves, read_move)?;
    // A header that stops before the count was cut short too.
    transcript.expect_moves(header.text(header.layout.moves).parse().unwrap_or(1));
    Ok(transcript.finish(Format::Ngf))
}

fn read_move(transcript: &mut Transcript, line: TextLine) -> Result<(), ReadError> {
    let (stone, x, y) = parse_move(line.text).ok_or_else(|| line.not_a_move())?;
    let at = match (x, y) {
        (-1, -1) => Move::Pass,
        _ => Move::Place(line.point(transcript.size, x, y)?),
    };
    transcript.play(Played { stone, at })
}

/// `PM`, two letters that count the moves, the colour, and the point with `B` as the first line.
fn parse_move(text: &str) -> Option<(Stone, i32, i32)> {
    let letters =
        lines::after(text, "PM").filter(|it| it.bytes().all(|it| it.is_ascii_alphabetic()))?;
    let &[_, _, _, x, y, ..] = letters.as_bytes() else { return None };
    let line = |letter: u8| i32::from(letter.to_ascii_uppercase()) - i32::from(b'B');
    Some((property::parse_stone(&letters[2..3])?, line(x), line(y)))
}

struct Header<'a> {
    layout: &'static Layout,
    lines: Vec<TextLine<'a>>,
}

impl<'a> Header<'a> {
    fn find(text: &'a str) -> Self {
        let before_moves = lines::all(text).take_while(|line| parse_move(line.text).is_none());
        let mut lines: Vec<_> = before_moves.take(MAX_HEADER_LINES).collect();
        let filled: Vec<_> = lines.iter().copied().filter(|line| !line.text.is_empty()).collect();
        let is_prefixed =
            filled.iter().all(|line| lines::after(line.text, PREFIXED.prefix).is_some());
        let layout = if is_prefixed { &PREFIXED } else { &DEFAULT };
        // A blank line is an empty field, unless the header is complete without it.
        if filled.len() > layout.moves {
            lines = filled;
        }
        Self { layout, lines }
    }

    fn describe(&self, transcript: &mut Transcript) -> Result<(), ReadError> {
        let layout = self.layout;
        transcript.describe("GN", Some(self.text(0)));
        for (stone, index) in [(Stone::Black, layout.black), (Stone::White, layout.white)] {
            match self.text(index).rsplit_once(char::is_whitespace) {
                Some((name, rank)) => transcript.name_player(stone, name, Some(rank)),
                None => transcript.name_player(stone, self.text(index), None),
            }
        }
        let handicap = self.text(layout.handicap).parse().unwrap_or(0);
        if let Some(line) = self.line(layout.handicap) {
            transcript.fixed_handicap(handicap).map_err(|fault| line.error(fault))?;
        }
        let komi = self.text(layout.komi);
        // An even game's komi is written without its half point.
        let half = if handicap == 0 && komi.parse::<i32>().is_ok() { ".5" } else { "" };
        transcript.describe("KM", Some(format!("{komi}{half}")));
        transcript.describe("RE", layout.result.map(|index| result(self.text(index))));
        transcript.date(lines::numbers(self.text(layout.date)).flat_map(split_date));
        Ok(())
    }

    fn line(&self, index: usize) -> Option<TextLine<'a>> {
        let line = self.lines.get(index)?;
        let text = lines::after(line.text, self.layout.prefix).unwrap_or(line.text);
        Some(TextLine { text: text.trim(), ..*line })
    }

    fn text(&self, index: usize) -> &'a str {
        self.line(index).map_or("", |line| line.text)
    }
}

/// `20170316` stands for three numbers.
fn split_date(number: u32) -> Vec<u32> {
    match number {
        10_000_000.. => vec![number / 10_000, number / 100 % 100, number % 100],
        _ => vec![number],
    }
}

/// Turns `Black wins by 0.5!` into `B+0.5`. A result in another language stays as it is.
fn result(text: &str) -> String {
    let english = property::one_line(text).to_ascii_lowercase();
    let has = |words| english.contains(words);
    let winner = if has("black win") || has("white lose") {
        "B"
    } else if has("white win") || has("black lose") {
        "W"
    } else {
        return text.into();
    };
    let reason = if has("resign") {
        "R"
    } else if has("time") {
        "T"
    } else {
        english.trim_matches(|c: char| !c.is_ascii_digit())
    };
    format!("{winner}+{reason}")
}
