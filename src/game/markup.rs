//! What a record draws on the board at one node.

use std::collections::BTreeMap;

use super::{NodeId, Property, Record, property};
use crate::board::{Point, Size, Stone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Triangle,
    Square,
    Circle,
    Cross,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    Shape(Shape),
    Label(String),
}

/// A line between two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub from: Point,
    pub to: Point,
    pub is_arrow: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Markup {
    pub marks: BTreeMap<Point, Mark>,
    pub strokes: Vec<Stroke>,
    pub territory: BTreeMap<Point, Stone>,
}

/// The first name of a shape is the one that is written. `SL` and `M` are older.
const SHAPES: [(&str, Shape); 6] = [
    ("TR", Shape::Triangle),
    ("SQ", Shape::Square),
    ("CR", Shape::Circle),
    ("MA", Shape::Cross),
    ("SL", Shape::Square),
    ("M", Shape::Cross),
];

impl Markup {
    /// More than any diagram could show.
    const MAX_STROKES: usize = 1000;
    const MAX_LABEL_LENGTH: usize = 8;

    /// Reads a node's markup, skipping invalid values.
    pub fn of(record: &Record, node: NodeId, size: Size) -> Self {
        let points = |name| property::points(record, node, name, size);
        let pairs = |name| {
            let values = record.properties(node).iter().filter(move |it| it.name() == name);
            values.filter_map(move |value| pair(value, size))
        };
        let mut markup = Self::default();
        for (name, shape) in SHAPES {
            markup.marks.extend(points(name).map(|point| (point, Mark::Shape(shape))));
        }
        // Before FF[3], `L` listed points that took the letters in turn.
        let lettered = points("L").zip(('A'..='Z').map(String::from));
        let labels = lettered.chain(pairs("LB")).filter(|(_, text)| !text.is_empty());
        markup.marks.extend(labels.map(|(point, text)| {
            (point, Mark::Label(text.chars().take(Self::MAX_LABEL_LENGTH).collect()))
        }));
        for (name, is_arrow) in [("LN", false), ("AR", true)] {
            let strokes = pairs(name).filter_map(|(from, to)| {
                let to = property::parse_point(&to, size).filter(|&to| to != from)?;
                Some(Stroke { from, to, is_arrow })
            });
            markup.strokes.extend(strokes.take(Self::MAX_STROKES));
        }
        for stone in Stone::BOTH {
            let owned = points(property::of(stone).territory);
            markup.territory.extend(owned.map(|point| (point, stone)));
        }
        markup
    }
}

/// Gives a point this mark or none, in place of any that it had.
pub(super) fn set(record: &mut Record, node: NodeId, size: Size, at: Point, mark: Option<&Mark>) {
    for name in SHAPES.map(|(name, _)| name).into_iter().chain(["L"]) {
        property::remove_point(record, node, name, at, size);
    }
    record.retain(node, |it| it.name() != "LB" || pair(it, size).is_none_or(|it| it.0 != at));
    let place = property::point_text(at);
    match mark {
        Some(Mark::Shape(shape)) => {
            let name = SHAPES.iter().find(|(_, known)| known == shape).map_or("MA", |it| it.0);
            record.add(node, Property::new(name, &place));
        }
        Some(Mark::Label(text)) => record.add(node, Property::composed("LB", &place, text)),
        None => {}
    }
}

/// A value of the form `point:text`.
fn pair(value: &Property, size: Size) -> Option<(Point, String)> {
    let text = value.text();
    let (point, rest) = text.split_once(':')?;
    Some((property::parse_point(point, size)?, property::one_line(rest)))
}
