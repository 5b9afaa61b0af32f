//! Pandanet's UGF: sections as in an INI file, of which `[Header]` and `[Data]` hold the game.

use encoding_rs::Encoding;

use super::lines::{self, TextLine};
use super::transcript::{self, Transcript};
use super::{Document, Format, ReadError, encoding_for_label};
use crate::board::{ByStone, Stone};
use crate::game::{GameKind, Move, Played, Record, Warning, excerpt, property};
use crate::go::{self, RuleSet, Score};

pub fn recognises(text: &str) -> bool {
    lines::filled(text).next().is_some_and(|line| line.is("[Header]"))
}

/// What `Lang` names, found before the bytes are decoded.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    const HEADER_BYTES: usize = 1024;
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(HEADER_BYTES)]);
    encoding_for_label(Header(&start).line("Lang")?.text.as_bytes())
}

pub fn read(text: &str) -> Result<Document, ReadError> {
    if !lines::filled(text).any(|line| line.is("[Header]")) {
        return Err(ReadError::NoHeader("[Header]"));
    }
    let header = Header(text);
    let side =
        header.line("Size").map_or(Ok(go::DEFAULT_SIZE.width().into()), |it| it.as_number())?;
    let mut transcript =
        Transcript::new(GameKind::Go, transcript::board(GameKind::Go, side, side)?);
    header.describe(&mut transcript);

    let rows_rise = header.line("CoordinateType").is_some_and(|line| line.is("IGS"));
    transcript.read_lines(section(text, "[Data]"), |it, line| read_move(it, line, rows_rise))?;
    if !lines::filled(text).any(|line| line.is("[Data]")) {
        transcript.warn(Warning::Truncated);
    }
    Ok(transcript.finish(Format::Ugf))
}

fn section<'a>(text: &'a str, title: &str) -> impl Iterator<Item = TextLine<'a>> {
    let body = lines::filled(text).skip_while(move |line| !line.is(title)).skip(1);
    body.take_while(|line| !line.text.starts_with('['))
}

/// Reads `QP,B1,1,0`: the point, the colour and the move's number, which is 0 for a handicap stone.
fn read_move(
    transcript: &mut Transcript,
    line: TextLine,
    rows_rise: bool,
) -> Result<(), ReadError> {
    let mut fields = line.text.split(',').map(str::trim);
    let letters = fields.next().unwrap_or_default().to_ascii_uppercase();
    let stone = fields.next().and_then(|colour| property::parse_stone(colour.get(..1)?));
    let number = fields.next().and_then(|number| number.parse::<u32>().ok());
    let (&[x, y], Some(stone), Some(number)) = (letters.as_bytes(), stone, number) else {
        return Err(line.not_a_move());
    };
    let [x, row] = [x, y].map(|letter| i32::from(letter) - i32::from(b'A'));
    let y = if rows_rise { i32::from(transcript.size.height()) - 1 - row } else { row };
    match line.point(transcript.size, x, y) {
        Ok(point) if number == 0 => {
            transcript.mark(Record::ROOT, ByStone { black: "AB", white: "AW" }[stone], point);
            Ok(())
        }
        Ok(point) => transcript.play(Played { stone, at: Move::Place(point) }),
        Err(_) if letters.starts_with('Y') => transcript.play(Played { stone, at: Move::Pass }),
        Err(off_board) => Err(off_board),
    }
}

#[derive(Clone, Copy)]
struct Header<'a>(&'a str);

impl<'a> Header<'a> {
    fn describe(self, transcript: &mut Transcript) {
        for (stone, key) in [(Stone::Black, "PlayerB"), (Stone::White, "PlayerW")] {
            transcript.name_player(
                stone,
                self.field(key, 0).unwrap_or_default(),
                self.field(key, 1),
            );
        }
        for (name, key) in
            [("GN", "Title"), ("PC", "Place"), ("CP", "Copyright"), ("GC", "Comment")]
        {
            transcript.describe(name, self.line(key).map(|line| line.text));
        }
        transcript.handicap(self.field("Hdcp", 0).and_then(property::parse_whole).unwrap_or(0));
        transcript.describe("KM", self.field("Hdcp", 1).map(points));
        transcript.describe("RU", self.field("Rule", 0).map(rules));
        transcript.describe("RE", self.result());
        transcript.date(lines::numbers(self.field("Date", 0).unwrap_or_default()));
    }

    fn result(self) -> Option<String> {
        let winner = match self.field("Winner", 0)? {
            "D" | "d" => return Some("0".into()),
            letter => property::of(property::parse_stone(letter)?).play,
        };
        let reason = match self.field("Winner", 1).unwrap_or_default() {
            "C" | "c" => "R".into(),
            margin => points(margin),
        };
        Some(format!("{winner}+{reason}"))
    }

    fn field(self, key: &str, index: usize) -> Option<&'a str> {
        self.line(key)?.text.split(',').nth(index).map(str::trim)
    }

    /// The line that sets `key`, with only the value as its text.
    fn line(self, key: &str) -> Option<TextLine<'a>> {
        section(self.0, "[Header]").find_map(|line| {
            let value = lines::after(line.text, key)?.trim_start().strip_prefix('=')?;
            Some(TextLine { text: value.trim(), ..line })
        })
    }
}

/// `6.50` as SGF spells it.
fn points(text: &str) -> String {
    Score::parse(text).map_or_else(|| excerpt(text), |score| score.to_string())
}

fn rules(text: &str) -> &str {
    match text.to_ascii_uppercase().as_str() {
        "JPN" => RuleSet::Japanese.name(),
        "CHN" => RuleSet::Chinese.name(),
        _ => text,
    }
}
