//! The figure of each kind of mark. Lengths are fractions of the pitch.

use super::scene::{Brush, Item, Outline, Place};
use crate::board::Stone;
use crate::game::Shape;
use crate::paint::{Colour, Ink};

const DARK: Colour = Colour([29, 29, 29]);

/// The colour that stands for a side's stones.
pub const fn colour_of(stone: Stone) -> Colour {
    match stone {
        Stone::Black => DARK,
        Stone::White => Colour::WHITE,
    }
}

pub fn legible_on(ground: Colour) -> Colour {
    if ground.contrast(DARK) > ground.contrast(Colour::WHITE) { DARK } else { Colour::WHITE }
}

pub fn shape(shape: Shape, centre: Place, pitch: f32, colour: Colour) -> Vec<Item> {
    let at = |x: f32, y: f32| [centre[0] + x * pitch, centre[1] + y * pitch];
    let outlines = match shape {
        Shape::Triangle => {
            vec![Outline::Triangle([at(0.0, -0.3), at(0.26, 0.15), at(-0.26, 0.15)])]
        }
        Shape::Square => vec![Outline::square(centre, (0.21 * pitch).round())],
        Shape::Circle => vec![Outline::Circle { centre, radius: 0.25 * pitch }],
        Shape::Cross => {
            [-0.2, 0.2].map(|x| Outline::Line { from: at(x, -0.2), to: at(-x, 0.2) }).into()
        }
    };
    let brush = Brush::line(colour, (pitch / 15.0).round());
    outlines.into_iter().map(|outline| Item::Figure(outline, brush)).collect()
}

pub fn printed_stone(stone: Stone, centre: Place, pitch: f32, opacity: f32) -> [Item; 2] {
    let disc = Outline::Circle { centre, radius: 0.47 * pitch };
    let colour = if stone == Stone::Black { Colour::BLACK } else { Colour::WHITE };
    [Brush::fill(colour), Brush::line(Colour::BLACK, pitch / 30.0)]
        .map(|brush| Item::Figure(disc.clone(), Brush { opacity, ..brush }))
}

/// The ring on the last move. A wide one leaves room for a number or a mark.
pub fn last_move(centre: Place, pitch: f32, colour: Colour, is_wide: bool) -> Item {
    let radius = pitch * if is_wide { 0.41 } else { 0.22 };
    Item::Figure(Outline::Circle { centre, radius }, Brush::line(colour, pitch / 22.0))
}

pub fn territory(owner: Stone, centre: Place, pitch: f32, ink: Ink) -> [Item; 2] {
    let reach = (0.18 * pitch).round();
    [(reach + 1.0, ink.line), (reach, colour_of(owner))]
        .map(|(reach, colour)| Item::Figure(Outline::square(centre, reach), Brush::fill(colour)))
}

/// The highlight under a row of stones that decided the game.
pub fn band(from: Place, to: Place, pitch: f32, ink: Ink) -> Item {
    let brush = Brush { opacity: 0.45, ..Brush::line(ink.mark, 1.16 * pitch) };
    Item::Figure(Outline::Line { from, to }, brush)
}

/// A line or an arrow. Each end is a place, and the distance at which to stop short of it.
pub fn stroke(ends: [(Place, f32); 2], is_arrow: bool, pitch: f32, ink: Ink) -> Vec<Item> {
    let [([x, y], first_gap), ([last_x, last_y], last_gap)] = ends;
    let length = (last_x - x).hypot(last_y - y);
    let (dx, dy) = ((last_x - x) / length, (last_y - y) / length);
    let at = |along: f32, aside: f32| [x + dx * along - dy * aside, y + dy * along + dx * aside];
    let tip = length - last_gap;
    let head = if is_arrow { (0.36 * pitch).min(0.8 * (tip - first_gap)) } else { 0.0 };
    let shaft = Outline::Line { from: at(first_gap, 0.0), to: at(tip - head, 0.0) };
    let barb = |side: f32| at(tip - head, side * 0.45 * head);
    let head = is_arrow.then(|| Outline::Triangle([at(tip, 0.0), barb(1.0), barb(-1.0)]));

    // No one colour shows on both sides' stones, so the line has an edge of another.
    let (width, edge, edge_colour) = (pitch / 12.0, pitch / 20.0, legible_on(ink.mark));
    [
        (Some(shaft.clone()), Brush::line(edge_colour, width + edge)),
        (head.clone(), Brush::line(edge_colour, edge)),
        (Some(shaft), Brush::line(ink.mark, width)),
        (head, Brush::fill(ink.mark)),
    ]
    .into_iter()
    .filter_map(|(outline, brush)| Some(Item::Figure(outline?, brush)))
    .collect()
}
