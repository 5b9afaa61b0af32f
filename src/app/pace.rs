//! How long the computer seems to think. Most levels have their move at once.

use std::time::Duration;

use crate::coach::hint::Danger;
use crate::game::{Move, Position, Request};

/// The least time for an answer, from `unit` for a forced move to 3.6 times that for an open one.
pub fn of(unit: Duration) -> impl Fn(&Request) -> Duration {
    move |request| unit.mul_f32(difficulty(&request.position))
}

fn difficulty(position: &Position) -> f32 {
    let can_win = matches!(Danger::to(position.turn().other(), position), Some(Danger::Four(_)));
    let follows_pass = position.moves().last().is_some_and(|last| last.at == Move::Pass);
    match Danger::of(position) {
        _ if can_win || follows_pass => 1.0,
        Some(Danger::Four(_)) => 1.0,
        Some(Danger::OpenThree(_) | Danger::Atari(_)) => 1.8,
        // With more stones on the board there is more to weigh.
        None => 1.6 + position.move_count().min(16) as f32 / 8.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{GameKind, Table};

    fn after(moves: &str) -> f32 {
        let start = Table::default().position().clone();
        difficulty(&moves.split(' ').fold(start, |position, name| {
            position
                .after(Move::Place(GameKind::Gomoku.parse_point(name, position.size()).unwrap()))
        }))
    }

    #[test]
    fn the_fewer_the_choices_the_quicker_the_answer() {
        let (four, three) = (after("h8 a1 i8 a3 j8 a5 k8"), after("h8 a1 i8 a3 j8"));
        let (own_four, open) = (after("h8 a1 i8 a3 j8 a5 k8 a7"), after("h8 a1 j9 a3 m3"));
        assert!(four == 1.0 && own_four == 1.0 && four < three && three < open && open <= 3.6);
    }
}
