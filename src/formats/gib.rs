//! Tygem's GIB: `\[KEY=value\]` lines, then the moves between `\GS` and `\GE`.

use super::lines::{self, TextLine};
use super::transcript::Transcript;
use super::{Document, Format, ReadError};
use crate::board::{ByStone, Stone};
use crate::game::{GameKind, Move, Played, Warning};
use crate::go;

pub fn recognises(text: &str) -> bool {
    lines::filled(text).next().is_some_and(|line| line.is(r"\HS"))
}

pub fn read(text: &str) -> Result<Document, ReadError> {
    if !lines::filled(text).any(|line| line.is(r"\HS") || line.is(r"\GS")) {
        return Err(ReadError::NoHeader(r"\HS"));
    }
    let mut transcript = Transcript::new(GameKind::Go, go::DEFAULT_SIZE);
    Header(text).describe(&mut transcript);

    let mut body = lines::filled(text).skip_while(|line| !line.is(r"\GS"));
    // Only `\GE` may end the file, so any other last line could have lost a digit.
    let moves = body.clone().take_while(|line| !line.is(r"\GE") && !line.is_open);
    transcript.read_lines(moves, read_line)?;
    if !body.any(|line| line.is(r"\GE")) {
        transcript.warn(Warning::Truncated);
    }
    Ok(transcript.finish(Format::Gib))
}

fn read_line(transcript: &mut Transcript, line: TextLine) -> Result<(), ReadError> {
    let mut words = line.text.split_whitespace();
    let command = words.next().unwrap_or_default().to_ascii_uppercase();
    let fields: [Option<i32>; 5] = std::array::from_fn(|_| words.next()?.parse().ok());
    match (command.as_str(), fields) {
        ("INI", [_, _, Some(stones @ 0..), ..]) => {
            transcript.fixed_handicap(stones.unsigned_abs()).map_err(|fault| line.error(fault))
        }
        ("STO", [_, _, Some(colour @ (1 | 2)), Some(x), Some(y)]) => {
            let stone = if colour == 1 { Stone::Black } else { Stone::White };
            transcript.play(Played { stone, at: Move::Place(line.point(transcript.size, x, y)?) })
        }
        ("STO", _) => Err(line.not_a_move()),
        ("SKI", _) => transcript.play_in_turn(Move::Pass),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct Header<'a>(&'a str);

impl<'a> Header<'a> {
    fn describe(self, transcript: &mut Transcript) {
        for stone in Stone::BOTH {
            if let Some((name, rank)) = self.player(stone) {
                transcript.name_player(stone, name, rank);
            }
        }
        transcript.describe("GN", self.value("GAMENAME"));
        transcript.describe("PC", self.value("GAMEPLACE"));
        transcript.describe("KM", self.tenths("GONGJE", "G").map(|komi| komi.to_string()));
        transcript.describe("RE", self.result());
        let date = self.field("GAMEINFOSUB", "GDATE").or_else(|| self.value("GAMEDATE"));
        let date = date.or_else(|| self.tag("C"));
        transcript.date(lines::numbers(date.unwrap_or_default()));
    }

    /// The name and the rank. Newer files have only the account's fields, which older ones garble.
    fn player(self, stone: Stone) -> Option<(&'a str, Option<&'a str>)> {
        let [key, account, nickname, id, tag] = ByStone {
            black: ["GAMEBLACKNAME", "BUSERINFO", "BNICK", "BID", "M:"],
            white: ["GAMEWHITENAME", "WUSERINFO", "WNICK", "WID", "I:"],
        }[stone];
        let Some(text) = self.value(key) else {
            let name = self.field(account, nickname).or_else(|| self.field(account, id));
            return Some((name.or_else(|| self.tag(tag))?, None));
        };
        let ranked = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
        Some(ranked.map_or((text, None), |(name, rank)| (name, Some(rank))))
    }

    fn result(self) -> Option<String> {
        Some(match self.main_field("GRLT", "W")? {
            "0" => format!("B+{}", self.tenths("ZIPSU", "Z")?),
            "1" => format!("W+{}", self.tenths("ZIPSU", "Z")?),
            "3" => "B+R".into(),
            "4" => "W+R".into(),
            "7" => "B+T".into(),
            "8" => "W+T".into(),
            _ => return None,
        })
    }

    fn tenths(self, name: &str, tag: &str) -> Option<f64> {
        Some(f64::from(self.main_field(name, tag)?.parse::<i32>().ok()?) / 10.0)
    }

    /// A field of `GAMEINFOMAIN`, which some files have only in `GAMETAG`.
    fn main_field(self, name: &str, tag: &str) -> Option<&'a str> {
        self.field("GAMEINFOMAIN", name).or_else(|| self.tag(tag))
    }

    /// What follows `prefix` in a list such as `G65,W1,Z245,I:name`.
    fn tag(self, prefix: &str) -> Option<&'a str> {
        self.value("GAMETAG")?.split(',').find_map(|field| lines::after(field.trim(), prefix))
    }

    /// One of the `NAME:value` pairs that the value of `key` lists.
    fn field(self, key: &str, name: &str) -> Option<&'a str> {
        self.value(key)?.split(',').find_map(|pair| value_of(pair, name, ':'))
    }

    fn value(self, key: &str) -> Option<&'a str> {
        let mut header = lines::filled(self.0).take_while(|line| !line.is(r"\GS"));
        header.find_map(|line| {
            let pair = line.text.strip_prefix(r"\[")?.strip_suffix(']')?;
            // A name that was cut within a character swallows the backslash.
            value_of(pair.trim_end_matches('\\'), key, '=')
        })
    }
}

fn value_of<'a>(pair: &'a str, key: &str, separator: char) -> Option<&'a str> {
    let value = lines::after(pair.trim(), key)?.strip_prefix(separator)?.trim();
    (!value.is_empty()).then_some(value)
}
