//! `lz-analyze` and `kata-analyze`: their arguments, and the lines that they stream.

use std::time::Duration;

use super::words::{colour, expected, move_text, number, parse_colour, parse_move};
use crate::board::{Size, Stone};
use crate::engine::go::{MoveReport, Ownership};
use crate::game::Move;

/// For a controller that names none. Leela Zero would print nothing at all.
const DEFAULT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    LeelaZero,
    KataGo,
}

pub struct AnalysisRequest {
    flavour: Flavour,
    pub stone: Stone,
    pub interval: Duration,
    max_moves: usize,
    pub wants_ownership: bool,
    /// These two hold for the first move only, whatever depth the controller names.
    avoided: Vec<Move>,
    allowed: Option<Vec<Move>>,
}

impl AnalysisRequest {
    /// `[colour] [centiseconds]`, and then keys with their values.
    pub fn parse(
        flavour: Flavour,
        mut words: &[&str],
        turn: Stone,
        size: Size,
    ) -> Result<Self, String> {
        let mut request = Self {
            flavour,
            stone: turn,
            interval: DEFAULT_INTERVAL,
            max_moves: usize::MAX,
            wants_ownership: false,
            avoided: Vec::new(),
            allowed: None,
        };
        if let Some(stone) = words.first().and_then(|word| parse_colour(word)) {
            request.stone = stone;
            words = &words[1..];
        }
        let moves = |list: &str| -> Result<Vec<Move>, String> {
            let names = list.split(',').filter(|it| !it.is_empty());
            names.map(|it| parse_move(it, size).ok_or_else(|| expected("a vertex", it))).collect()
        };
        loop {
            words = match words {
                [] => return Ok(request),
                ["interval", time, rest @ ..] => request.set_interval(time).map(|()| rest)?,
                [time, rest @ ..] if time.starts_with(|it: char| it.is_ascii_digit()) => {
                    request.set_interval(time).map(|()| rest)?
                }
                [key @ ("avoid" | "allow"), player, list, depth, rest @ ..] => {
                    let (moves, _) = (moves(list)?, number::<u32>(depth)?);
                    match *key {
                        _ if colour(player)? != request.stone => {}
                        "avoid" => request.avoided.extend(moves),
                        _ => request.allowed.get_or_insert_default().extend(moves),
                    }
                    rest
                }
                ["maxmoves", count, rest @ ..] => {
                    request.max_moves = number(count)?;
                    rest
                }
                ["ownership", value, rest @ ..] => {
                    request.wants_ownership = flavour == Flavour::KataGo && *value == "true";
                    rest
                }
                // Boards ask for many of KataGo's extras, and do without those that do not come.
                [_, _, rest @ ..] => rest,
                [key] => return Err(expected("a key with its value", key)),
            };
        }
    }

    pub const fn is_restricted(&self) -> bool {
        !self.avoided.is_empty() || self.allowed.is_some()
    }

    pub fn allows(&self, at: Move) -> bool {
        !self.avoided.contains(&at) && self.allowed.as_ref().is_none_or(|it| it.contains(&at))
    }

    /// One line, from the view of the side to move.
    pub fn report(
        &self,
        moves: &[MoveReport],
        ownership: Option<&Ownership>,
        size: Size,
    ) -> String {
        let info = |(order, it): (usize, &MoveReport)| {
            let MoveReport { visits, prior, chances, least_chances, lead, .. } = *it;
            let line: Vec<_> = it.line.iter().map(|&at| move_text(at, size)).collect();
            let figures = match self.flavour {
                Flavour::LeelaZero => {
                    let [winrate, prior, lcb] =
                        [chances, prior, least_chances].map(|it| (10_000.0 * it).round());
                    format!("winrate {winrate} prior {prior} lcb {lcb}")
                }
                Flavour::KataGo => format!(
                    "winrate {chances:.6} scoreMean {lead:.3} scoreLead {lead:.3} prior {prior:.6} lcb {least_chances:.6}"
                ),
            };
            format!(
                "info move {} visits {visits} {figures} order {order} pv {}",
                line[0],
                line.join(" ")
            )
        };
        let mut parts: Vec<_> = moves.iter().take(self.max_moves).enumerate().map(info).collect();
        if let Some(ownership) = ownership {
            parts.push("ownership".into());
            parts.extend(
                size.points().map(|point| format!("{:.3}", ownership.claim(self.stone, point))),
            );
        }
        parts.join(" ")
    }

    fn set_interval(&mut self, centiseconds: &str) -> Result<(), String> {
        let time = Duration::from_millis(10 * u64::from(number::<u32>(centiseconds)?));
        self.interval = if time.is_zero() { DEFAULT_INTERVAL } else { time };
        Ok(())
    }
}
