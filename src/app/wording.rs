//! The game in words, for the panel, the title and screen readers.

use tr::tr;

use super::session::Session;
use super::view::options::Listed;
use crate::board::{Point, Stone};
use crate::game::{
    Clock, Event, Illegal, Move, Outcome, Phase, Played, Position, Reason, Table, Terms,
};

pub fn colour(stone: Stone) -> String {
    match stone {
        Stone::Black => tr!("Black"),
        Stone::White => tr!("White"),
    }
}

pub fn player(terms: &Terms, stone: Stone) -> String {
    match &terms.players[stone].name {
        name if !name.is_empty() => name.clone(),
        _ if terms.computer() == Some(stone.other()) => tr!("You"),
        _ => colour(stone),
    }
}

pub fn point(position: &Position, point: Point) -> String {
    let name = position.name(point);
    match position.grid()[point] {
        Some(Stone::Black) => tr!("{}, black", name),
        Some(Stone::White) => tr!("{}, white", name),
        None if position.is_barred(point) => tr!("{}, forbidden", name),
        None => tr!("{}, empty", name),
    }
}

pub fn move_name(position: &Position, at: Move) -> String {
    at.point().map_or_else(|| tr!("Pass"), |point| position.name(point))
}

pub fn terms(terms: &Terms) -> String {
    format!("{} · {}", terms.rules.rule.label(), terms.size)
}

pub fn clock(clock: Clock) -> String {
    let (minutes, seconds) = (clock.face() / 60, clock.face() % 60);
    if minutes < 60 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60)
    }
}

/// Whose turn it is, or why it is nobody's.
pub fn status(session: &Session) -> String {
    let table = session.table();
    match (table.phase(), table.position().turn()) {
        (Phase::Over(outcome), _) => result(outcome, table.terms()),
        (Phase::Paused, _) => tr!("Paused"),
        _ if session.is_thinking() => tr!("Thinking…"),
        _ if table.terms().computer().is_some() => tr!("Your move"),
        (_, Stone::Black) => tr!("Black to move"),
        (_, Stone::White) => tr!("White to move"),
    }
}

pub fn result(outcome: Outcome, terms: &Terms) -> String {
    match outcome.winner {
        None => tr!("Draw"),
        Some(winner) if terms.computer() == Some(winner.other()) => tr!("You win"),
        Some(winner) => tr!("{} wins", player(terms, winner)),
    }
}

pub fn reason(outcome: Outcome) -> String {
    let loser = outcome.winner.map(|winner| colour(winner.other())).unwrap_or_default();
    match outcome.reason {
        Reason::Five => tr!("Five in a row"),
        Reason::Foul => tr!("Black played a forbidden point"),
        Reason::FullBoard => tr!("The board is full"),
        Reason::Passes => tr!("Both players passed"),
        Reason::Resignation => tr!("{} resigned", loser),
        Reason::Time => tr!("{} ran out of time", loser),
        Reason::Agreement => tr!("By agreement"),
        Reason::Unstated => String::new(),
    }
}

pub fn event(event: Event, table: &Table) -> String {
    match event {
        Event::Moved(played) => played_move(table.position(), played),
        Event::Ended(outcome) => format!("{}. {}", result(outcome, table.terms()), reason(outcome)),
        Event::Undone => format!("{} {}", tr!("Undone."), shown_move(table.position())),
        Event::Redone => format!("{} {}", tr!("Redone."), shown_move(table.position())),
        Event::DrawOffered => tr!("A draw is offered."),
        Event::DrawDeclined => tr!("The draw is declined."),
        Event::Paused => tr!("Paused"),
        Event::Resumed => tr!("The game goes on."),
        Event::LowOnTime => tr!("{} is low on time.", colour(table.position().turn())),
    }
}

pub fn shown_move(position: &Position) -> String {
    match position.moves() {
        [] => tr!("No move has been played."),
        moves @ [.., last] => tr!("Move {}: {}", moves.len(), played_move(position, *last)),
    }
}

pub fn illegal_reply(illegal: &Illegal) -> String {
    tr!("The computer’s move was refused, and the game is paused: {}", illegal)
}

fn played_move(position: &Position, played: Played) -> String {
    match played.at {
        Move::Place(point) => tr!("{} plays {}.", colour(played.stone), position.name(point)),
        Move::Pass => tr!("{} passes.", colour(played.stone)),
    }
}
