//! Gomotur's REC: two names, then moves as in PSQ but counted from zero, and perhaps a status.

use super::psq::{self, Entry};
use super::transcript::{self, Transcript};
use super::{Document, Format, MAX_NODES, ReadError, lines};
use crate::board::Stone;
use crate::game::GameKind;
use crate::gomoku;

/// REC stores no size. The board has this side, or a larger one if the moves need it.
const MIN_SIDE: u16 = 20;

pub fn recognises(text: &str) -> bool {
    let is_move = lines::filled(text).take(3).map(|line| Entry::parse(line.text).is_some());
    is_move.eq([false, false, true])
}

pub fn read(text: &str) -> Result<Document, ReadError> {
    let lines = lines::filled(text);
    let names = lines.clone().take(2).take_while(|line| Entry::parse(line.text).is_none());
    let is_status =
        |line: &lines::TextLine| line.text.parse::<i32>().is_ok() && !psq::is_move(line);
    let status = lines.clone().last().filter(is_status).map(|line| line.number);
    let moves = lines.skip(names.clone().count()).filter(|line| Some(line.number) != status);
    let entries = moves.clone().take(MAX_NODES).filter_map(|line| Entry::parse(line.text));
    let last_line = entries.map(|entry| entry.x.max(entry.y)).max().unwrap_or(0);
    let side = last_line.saturating_add(1).clamp(MIN_SIDE, (*gomoku::SIDES.end()).into()).into();

    let size = transcript::board(GameKind::Gomoku, side, side)?;
    let mut transcript = Transcript::new(GameKind::Gomoku, size);
    for (stone, line) in Stone::BOTH.into_iter().zip(names) {
        transcript.name_player(stone, line.text, None);
    }
    psq::read_moves(&mut transcript, moves, 0)?;
    transcript.expect_moves(1);
    Ok(transcript.finish(Format::Rec))
}
