//! What an opening rule asks of the player.

use tr::tr;

use super::{Banner, offer};
use crate::app::command::Command;
use crate::app::wording;
use crate::board::Stone;
use crate::game::Table;
use crate::gomoku::opening::{Opening, Task};

pub fn banner(table: &Table, opening: &Opening) -> Option<Banner> {
    let (holder, task) = opening.task()?;
    let (position, wanted) = (table.position(), opening.offers_wanted());
    let (title, detail) = match task {
        Task::Place { within } => {
            let title = match position.turn() {
                Stone::Black => tr!("Place a black stone"),
                Stone::White => tr!("Place a white stone"),
            };
            (title, format!("{} {}", zone(within), sequel(opening, holder)))
        }
        Task::Choose { .. } => (
            tr!("Choose your colour"),
            match opening.later_tasks().next() {
                Some((_, Task::Offer)) => tr!("Fifth moves that Black must offer: {}.", wanted),
                _ if position.turn() == Stone::Black => tr!("Black moves next."),
                _ => tr!("White moves next."),
            },
        ),
        Task::Declare => {
            (tr!("How many fifth moves?"), tr!("Black must offer that many, and may swap first."))
        }
        Task::Offer => (
            tr!("Offer fifth move {} of {}", opening.offers().len() + 1, wanted),
            tr!("White keeps one. Mirror images count as the same."),
        ),
        Task::Pick => (
            tr!("Keep one fifth move"),
            tr!("Choose one of the numbered stones. The others are removed."),
        ),
    };
    let detail = match table.setup().are_friends() {
        true => tr!("{}: {}", wording::player(table.setup(), holder), detail),
        false => detail,
    };
    let may_name = position.moves().is_empty() && position.rules().is_renju();
    Some(Banner {
        title,
        detail,
        secondary: if may_name { offer(tr!("Openings"), Command::Openings) } else { None },
        ..Banner::default()
    })
}

fn zone(within: Option<u8>) -> String {
    match within {
        None => tr!("Anywhere."),
        Some(1) => tr!("On the centre."),
        Some(side) => tr!("Within the central {}×{}.", side, side),
    }
}

/// What happens once `holder` has placed their stones.
fn sequel(opening: &Opening, holder: Stone) -> String {
    let is_own_stone =
        |&(by, task): &(Stone, Task)| by == holder && matches!(task, Task::Place { .. });
    let more = opening.later_tasks().take_while(is_own_stone).count();
    match opening.later_tasks().nth(more) {
        Some((_, Task::Declare)) => tr!("Then you say how many fifth moves Black must offer."),
        Some((_, Task::Offer)) => tr!("Then Black offers two fifth moves."),
        _ if more > 0 => tr!("You place {} more, and your opponent chooses a colour.", more),
        _ => tr!("Then your opponent chooses a colour, so keep it level."),
    }
}
