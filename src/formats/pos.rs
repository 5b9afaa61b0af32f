//! POS: a byte that counts the moves, then a byte for each, row by row on a 15×15 board.

use super::transcript::Transcript;
use super::{Document, Fault, Format, Place, ReadError};
use crate::game::{GameKind, Move};
use crate::gomoku::DEFAULT_SIZE;

const PASS: u8 = 0xF0;

/// There is no signature, but text would hardly have the right count and no byte twice.
pub fn recognises(bytes: &[u8]) -> bool {
    let [count @ 1..=u8::MAX, ref moves @ ..] = *bytes else { return false };
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_new = |(index, &byte)| byte == PASS || !moves[..index].contains(&byte);
    moves.len() == usize::from(count)
        && !bytes.iter().all(is_text)
        && moves.iter().all(|&byte| parse_move(byte).is_some())
        && moves.iter().enumerate().all(is_new)
}

pub fn read(bytes: &[u8]) -> Result<Document, ReadError> {
    let (&count, rest) = bytes.split_first().ok_or(ReadError::Empty)?;
    let (moves, surplus) = rest.split_at(rest.len().min(count.into()));
    if !surplus.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) {
        return Err(Fault::Surplus(count.into()).at(Place::Byte(moves.len() + 2)));
    }
    let mut transcript = Transcript::new(GameKind::Gomoku, DEFAULT_SIZE);
    for (&byte, index) in moves.iter().zip(2..) {
        let off_board = || Fault::OffBoard(format!("{byte:#04X}"), DEFAULT_SIZE);
        let at = parse_move(byte).ok_or_else(|| off_board().at(Place::Byte(index)))?;
        transcript.play_in_turn(at)?;
    }
    transcript.expect_moves(count.into());
    Ok(transcript.finish(Format::Pos))
}

fn parse_move(byte: u8) -> Option<Move> {
    let (x, y) = (byte % DEFAULT_SIZE.width(), byte / DEFAULT_SIZE.width());
    DEFAULT_SIZE.point(x.into(), y.into()).map(Move::Place).or((byte == PASS).then_some(Move::Pass))
}
