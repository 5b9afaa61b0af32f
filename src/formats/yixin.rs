//! Yixin's saved games: the height, the width and the number of moves, then `row column` lines.

use super::lines::{self, TextLine};
use super::transcript::{self, Transcript};
use super::{Document, Fault, Format, ReadError};
use crate::game::{GameKind, Move};

pub fn recognises(text: &str) -> bool {
    lines::filled(text).take(3).filter(|line| line.text.parse::<u32>().is_ok()).count() == 3
}

pub fn read(text: &str) -> Result<Document, ReadError> {
    let mut lines = lines::filled(text);
    let mut number = || lines.next().ok_or(ReadError::ShortHeader)?.as_number();
    let (height, width, count) = (number()?, number()?, number()?);
    let size = transcript::board(GameKind::Gomoku, width, height)?;
    let mut transcript = Transcript::new(GameKind::Gomoku, size);
    transcript.read_lines(lines.by_ref().take(count as usize), read_move)?;
    if let Some(line) = lines.next() {
        return Err(line.error(Fault::Surplus(count as usize)));
    }
    transcript.expect_moves(count);
    Ok(transcript.finish(Format::Yixin))
}

fn read_move(transcript: &mut Transcript, line: TextLine) -> Result<(), ReadError> {
    let mut words = line.text.split_whitespace().map(str::parse);
    let [Some(Ok(y)), Some(Ok(x)), None] = std::array::from_fn(|_| words.next()) else {
        return Err(line.not_a_move());
    };
    transcript.play_in_turn(Move::Place(line.point(transcript.size, x, y)?))
}
