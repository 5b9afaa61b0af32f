//! A point of the board, for screen readers.

use tr::tr;

use super::text::joined;
use crate::board::{Point, Stone};
use crate::game::{Ban, Mark, Move, Position, Scoring, Shape};

/// All that can be said of a point, besides its name.
#[derive(Clone, PartialEq)]
pub struct Sight {
    pub stone: Option<Stone>,
    pub ban: Option<Ban>,
    pub mark: Option<Mark>,
    pub is_dead: bool,
    /// Whether the point is offered as a fifth move.
    pub is_offered: bool,
    pub owner: Option<Stone>,
}

impl Sight {
    pub fn of(position: &Position, scoring: Option<&Scoring>, point: Point) -> Self {
        let follows_pass = position.moves().last().is_some_and(|last| last.at == Move::Pass);
        Self {
            stone: position.grid()[point],
            // After a pass only superko can still bar the point, which a click then explains.
            ban: position.ban(point).filter(|&ban| ban != Ban::Ko || !follows_pass),
            mark: None,
            is_offered: false,
            is_dead: scoring.is_some_and(|scoring| scoring.dead.contains(&point)),
            owner: scoring.and_then(|scoring| scoring.count.territory[point]),
        }
    }
}

pub fn point(name: &str, sight: &Sight) -> String {
    let point = match (sight.stone, sight.owner, sight.ban) {
        (Some(Stone::Black), ..) if sight.is_dead => tr!("{}, black, dead", name),
        (Some(Stone::White), ..) if sight.is_dead => tr!("{}, white, dead", name),
        (Some(Stone::Black), ..) => tr!("{}, black", name),
        (Some(Stone::White), ..) => tr!("{}, white", name),
        (None, ..) if sight.is_offered => tr!("{}, on offer", name),
        (None, Some(Stone::Black), _) => tr!("{}, Black’s territory", name),
        (None, Some(Stone::White), _) => tr!("{}, White’s territory", name),
        (None, None, Some(Ban::Forbidden)) => tr!("{}, forbidden", name),
        (None, None, Some(Ban::Ko)) => tr!("{}, ko", name),
        (None, None, None) => tr!("{}, empty", name),
    };
    joined([point].into_iter().chain(sight.mark.as_ref().map(mark)))
}

fn mark(mark: &Mark) -> String {
    match mark {
        Mark::Shape(Shape::Triangle) => tr!("Triangle"),
        Mark::Shape(Shape::Square) => tr!("Square"),
        Mark::Shape(Shape::Circle) => tr!("Circle"),
        Mark::Shape(Shape::Cross) => tr!("Cross"),
        Mark::Label(text) => text.clone(),
    }
}
