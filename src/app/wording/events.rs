//! What has just happened, and the move that is on the board.

use tr::tr;

use super::results::{reason, result};
use super::standing::{counting, lead, open_borders, overtime};
use super::text::{joined, shortened};
use crate::app::labels::Listed;
use crate::board::Stone;
use crate::coach::{Demonstration, move_name};
use crate::game::{Event, Illegal, Move, NodeId, Objection, Played, Position, Study, Table};
use crate::gomoku::opening::Choice;

pub fn event(event: Event, table: &Table) -> String {
    match event {
        Event::Moved(played) => played_move(table.position(), played),
        Event::Offered(point) => {
            tr!("{} is offered as the fifth move.", table.position().name(point))
        }
        Event::Chose(_, choice) => chosen(table, choice),
        Event::Ended(outcome) => {
            tr!("{}. {}", result(outcome, table.setup()), reason(outcome, table.setup().rules))
        }
        Event::Undone => format!("{} {}", tr!("Undone."), shown_move(table.position())),
        Event::Redone => format!("{} {}", tr!("Redone."), shown_move(table.position())),
        Event::Captured(stones) => tr!("Stones captured: {}.", stones),
        Event::CountStarted => tr!("{}. {}", counting(table), lead(table)),
        Event::Proposed => {
            let stones = table.scoring().map_or(0, |scoring| scoring.dead.len());
            let marked = format!("{} {}", tr!("Stones marked dead: {}.", stones), lead(table));
            joined([marked].into_iter().chain(open_borders(table).map(|(title, _)| title)))
        }
        Event::Marked { stones, is_dead: true } => {
            format!("{} {}", tr!("Stones marked dead: {}.", stones), lead(table))
        }
        Event::Marked { stones, is_dead: false } => {
            format!("{} {}", tr!("Stones marked alive: {}.", stones), lead(table))
        }
        Event::CountAccepted => tr!("The count is accepted."),
        Event::CountDisputed(objection) => disputed(table, objection),
        Event::Overtime => {
            let stone = table.position().turn();
            tr!(
                "{} is in overtime: {}",
                stone.label(),
                overtime(table.setup().time, table.clock(stone))
            )
        }
        Event::Countdown(seconds) => seconds.to_string(),
        Event::DrawOffered => tr!("A draw is offered."),
        Event::DrawDeclined => tr!("The draw is declined."),
        Event::Paused => tr!("Paused"),
        Event::Resumed => tr!("The game goes on."),
        Event::LowOnTime => tr!("{} is low on time.", table.position().turn().label()),
    }
}

/// What a screen reader says of a step of a line.
pub fn step(demonstration: &Demonstration) -> String {
    format!("{} {}", shown_move(demonstration.position()), demonstration.advice().text)
}

pub fn shown_move(position: &Position) -> String {
    match position.moves() {
        [] => tr!("No move has been played."),
        [.., last] => tr!("Move {}: {}", position.move_count(), played_move(position, *last)),
    }
}

/// `number` is that of the node's move, if it has one.
pub fn node_name(study: &Study, node: NodeId, number: usize) -> String {
    match study.played(node) {
        Some(Played { stone, at }) => {
            format!("{number} · {} {}", stone.label(), move_name(study.position(), at))
        }
        None if number == 0 => tr!("Start of the game"),
        None => tr!("After move {}", number),
    }
}

/// All that a screen reader should say on reaching a node.
pub fn node(study: &Study) -> String {
    let fault = study.fault(study.node()).map(ToString::to_string).unwrap_or_default();
    [shown_move(study.position()), fault, shortened(&study.comment())].join(" ").trim_end().into()
}

pub fn illegal_reply(illegal: &Illegal) -> String {
    tr!("The computer’s move was refused, and the game is paused: {}", illegal)
}

fn chosen(table: &Table, choice: Choice) -> String {
    let person = table.setup().opponent().map(Stone::other);
    match (choice, person) {
        (Choice::Take(_), Some(Stone::Black)) => tr!("You play Black."),
        (Choice::Take(_), Some(Stone::White)) => tr!("You play White."),
        (Choice::Take(Stone::Black), None) => tr!("The chooser plays Black."),
        (Choice::Take(Stone::White), None) => tr!("The chooser plays White."),
        (Choice::AddTwo, _) => tr!("Two more stones will be added."),
        (Choice::OfferTen, _) => tr!("Fifth moves that Black must offer: {}.", 10),
        (Choice::Declare(count), _) => tr!("Fifth moves that Black must offer: {}.", count),
    }
}

fn disputed(table: &Table, objection: Objection) -> String {
    let name = |point| table.position().name(point);
    match objection {
        Objection::TooEarly => tr!("It is too early to count. Play on, or resign."),
        Objection::OpenBorder(gap) => {
            tr!("The border is still open at {}. Close it before you count.", name(gap))
        }
        Objection::Marks(stone) => {
            tr!("The computer disagrees about the group at {}. Play on to settle it.", name(stone))
        }
    }
}

fn played_move(position: &Position, played: Played) -> String {
    match played.at {
        Move::Place(point) => tr!("{} plays {}.", played.stone.label(), position.name(point)),
        Move::Pass => tr!("{} passes.", played.stone.label()),
    }
}
