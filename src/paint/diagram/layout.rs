//! Decides what a diagram shows, and where.

use std::collections::BTreeMap;

use super::scene::{Brush, Item, Outline, Place, Scene};
use super::{Diagram, marks};
use crate::board::{Point, Rect, Stone};
use crate::game::{Mark, Shape};
use crate::paint::text::{self, Text, Weight};
use crate::paint::{Colour, Geometry, Ink, coordinates};

/// A diagram is drawn as for a dense screen, so that it stays sharp in print.
const SCALE: f32 = 2.0;
const PITCH: u32 = 60;
const RIMS: u32 = 80;
/// The smallest side at which the coordinates keep their size.
const MIN_SIDE: u32 = 480;
const DEAD_OPACITY: f32 = 0.45;
const CAPTION_SIZE: f32 = 30.0;
const NOTE_SIZE: f32 = 22.0;
const NOTE_WIDTH: u32 = 130;
/// More than any real game needs.
const MAX_NOTES: usize = 400;

pub fn scene(diagram: &Diagram) -> Scene {
    let (whole, (surface, stones)) = (diagram.position.size(), diagram.look());
    let part = diagram.crop.unwrap_or(Rect::whole(whole)).seen(diagram.orientation, whole);
    let side = (u32::from(part.size.width().max(part.size.height())) * PITCH + RIMS).max(MIN_SIDE);
    let geometry = Geometry::fit(part.size, side, SCALE, diagram.coordinates);
    let in_print = Ink { line: Colour::BLACK, mark: Colour::BLACK, ..surface.ink() };
    let mut layout = Layout {
        diagram,
        geometry,
        part,
        pitch: geometry.pitch as f32,
        ink: if diagram.is_for_print { in_print } else { surface.ink() },
        signs: signs(diagram),
        items: Vec::new(),
    };
    layout.add_grid();
    layout.add_stars();
    if diagram.coordinates {
        layout.add_coordinates();
    }
    layout.add_bands();
    layout.add_stones();
    layout.add_last_move();
    layout.add_strokes();
    layout.add_signs();
    if diagram.is_for_print {
        layout.add_missing_moves();
    }
    layout.add_text_below(&diagram.caption, CAPTION_SIZE);
    Scene { geometry: layout.geometry, surface, stones, items: layout.items }
}

/// What is written on a point, which has room for only one.
#[derive(PartialEq)]
enum Sign {
    Number(usize),
    Territory(Stone),
    Shape(Shape),
    Label(String),
}

fn signs(diagram: &Diagram) -> BTreeMap<Point, Sign> {
    let Diagram { position, markup, .. } = diagram;
    let mut signs = BTreeMap::new();
    signs
        .extend(diagram.numbers().into_iter().map(|(point, number)| (point, Sign::Number(number))));
    // Some programs count by area, and list the living stones too.
    let owned = markup.territory.iter().filter(|&(&point, &owner)| {
        position.size().contains(point) && position.grid()[point] != Some(owner)
    });
    signs.extend(owned.map(|(&point, &owner)| (point, Sign::Territory(owner))));
    signs.extend(markup.marks.iter().filter_map(|(&point, mark)| {
        let sign = match mark {
            Mark::Shape(shape) => Sign::Shape(*shape),
            Mark::Label(label) => {
                Sign::Label(Some(text::printable(label)).filter(|it| !it.is_empty())?)
            }
        };
        position.size().contains(point).then_some((point, sign))
    }));
    signs.retain(|&point, _| diagram.crop.is_none_or(|part| part.contains(point)));
    signs
}

/// Builds a scene. Points are the position's, or those of the part on display where they are named
/// `seen`.
struct Layout<'a> {
    diagram: &'a Diagram,
    geometry: Geometry,
    /// Where the part on display lies on the turned board.
    part: Rect,
    pitch: f32,
    ink: Ink,
    signs: BTreeMap<Point, Sign>,
    items: Vec<Item>,
}

impl Layout<'_> {
    fn add_grid(&mut self) {
        let size = self.geometry.size;
        for y in 0..size.height() {
            let row: Vec<_> = (0..size.width()).map(|x| Point::new(x, y)).collect();
            self.add_grid_line(&row, 0);
        }
        for x in 0..size.width() {
            let column: Vec<_> = (0..size.height()).map(|y| Point::new(x, y)).collect();
            self.add_grid_line(&column, 1);
        }
    }

    /// A line through seen points, broken around labels. `axis` is 0 across and 1 down.
    fn add_grid_line(&mut self, line: &[Point], axis: usize) {
        let half = self.geometry.line_width as f32 / 2.0;
        let gap = (0.45 * self.pitch).round();
        let mut from = self.geometry.middle(line[0]).map(|at| at - half);
        let mut to = self.geometry.middle(line[line.len() - 1]).map(|at| at + half);
        // Where the board goes on, so does the line, for half a cell.
        let whole = self.diagram.orientation.size(self.diagram.position.size());
        let [first, last] = [self.part.origin, self.part.last()].map(|it| [it.x, it.y][axis]);
        let stub = |goes_on: bool| if goes_on { self.pitch / 2.0 } else { 0.0 };
        from[axis] -= stub(first > 0);
        to[axis] += stub(last + 1 < [whole.width(), whole.height()][axis]);
        let end = to[axis];
        let labels = line.iter().filter(|&&seen| self.hides_lines(seen));
        let labels: Vec<_> = labels.map(|&seen| self.geometry.middle(seen)[axis]).collect();
        for label in labels.into_iter().chain([end + gap]) {
            to[axis] = label - gap;
            // Between two labels there would be only a speck.
            if to[axis] - from[axis] > gap {
                let piece = Outline::Rectangle { from, to };
                self.items.push(Item::Figure(piece, Brush::fill(self.ink.line)));
            }
            from[axis] = label + gap;
        }
    }

    fn add_stars(&mut self) {
        let radius = self.geometry.star_radius();
        for star in self.diagram.position.size().star_points() {
            if self.shows(star) && !self.hides_lines(self.seen(star)) {
                let dot = Outline::Circle { centre: self.centre(star), radius };
                self.items.push(Item::Figure(dot, Brush::fill(self.ink.line)));
            }
        }
    }

    fn add_coordinates(&mut self) {
        let Diagram { position, orientation, .. } = self.diagram;
        let names = position.rules().kind().edge_labels(position.size(), *orientation);
        let names = coordinates::names_in(names, self.part);
        let labels = coordinates::labels(&self.geometry, &names);
        self.items.extend(labels.map(|text| Item::Text(text, self.ink.line)));
    }

    fn add_bands(&mut self) {
        for mut line in self.diagram.position.deciding_lines() {
            line.retain(|&point| self.shows(point));
            if let [first, .., last] = line[..] {
                let band = marks::band(self.centre(first), self.centre(last), self.pitch, self.ink);
                self.items.push(band);
            }
        }
    }

    fn add_stones(&mut self) {
        for (point, stone) in self.diagram.position.grid().stones() {
            if !self.shows(point) {
                continue;
            }
            let (centre, opacity) = (self.centre(point), self.opacity(point, stone));
            match self.diagram.is_for_print {
                true => self.items.extend(marks::printed_stone(stone, centre, self.pitch, opacity)),
                false => self.items.push(Item::Stone { stone, centre, opacity }),
            }
        }
    }

    fn add_last_move(&mut self) {
        let position = &self.diagram.position;
        let last = position.numbered_stones().pop().filter(|it| self.shows(it.0));
        if let Some((point, _)) = last.filter(|&(_, number)| number == position.move_count()) {
            // The narrow ring would pass for one of the record's circles.
            let is_wide = self.signs.contains_key(&point)
                || self.signs.values().any(|sign| *sign == Sign::Shape(Shape::Circle));
            let ring =
                marks::last_move(self.centre(point), self.pitch, self.ink_on(point), is_wide);
            self.items.push(ring);
        }
    }

    fn add_strokes(&mut self) {
        for stroke in &self.diagram.markup.strokes {
            let points = [stroke.from, stroke.to];
            if stroke.from != stroke.to && points.iter().all(|&point| self.shows(point)) {
                let gap = |point| if self.signs.contains_key(&point) { 0.33 } else { 0.0 };
                let ends = points.map(|point| (self.centre(point), gap(point) * self.pitch));
                self.items.extend(marks::stroke(ends, stroke.is_arrow, self.pitch, self.ink));
            }
        }
    }

    fn add_signs(&mut self) {
        let pitch = self.pitch;
        for (&point, sign) in &self.signs {
            let (centre, colour) = (self.centre(point), self.ink_on(point));
            let written = |text: &str, size: f32, room: f32| {
                let text = Text::fitted(text, Weight::Bold, centre, size * pitch, room * pitch);
                Item::Text(text, colour)
            };
            match sign {
                Sign::Number(number) => self.items.push(written(&number.to_string(), 0.42, 0.66)),
                Sign::Territory(owner) => {
                    self.items.extend(marks::territory(*owner, centre, pitch, self.ink));
                }
                Sign::Shape(shape) => {
                    self.items.extend(marks::shape(*shape, centre, pitch, colour))
                }
                Sign::Label(label) => {
                    let is_on_stone = self.diagram.position.grid()[point].is_some();
                    self.items.push(written(label, 0.52, if is_on_stone { 0.74 } else { 0.86 }));
                }
            }
        }
    }

    /// The numbered moves that were captured, marked or cropped away, so that it can be replayed.
    fn add_missing_moves(&mut self) {
        let Diagram { position, numbered_from, .. } = self.diagram;
        let latest_first = position.moves().iter().rev().zip((1..=position.move_count()).rev());
        let numbered =
            latest_first.take_while(|it| numbered_from.is_some_and(|first| it.1 >= first));
        let missing = numbered.filter_map(|(played, number)| {
            let point =
                played.at.point().filter(|it| self.signs.get(it) != Some(&Sign::Number(number)))?;
            Some(format!("{number}: {}", position.name(point)))
        });
        let mut notes: Vec<_> = missing.take(MAX_NOTES).collect();
        notes.reverse();
        for row in notes.chunks((self.geometry.width / NOTE_WIDTH) as usize) {
            self.add_text_below(&row.join(" · "), NOTE_SIZE);
        }
    }

    fn add_text_below(&mut self, text: &str, size: f32) {
        if text::printable(text).is_empty() {
            return;
        }
        let [width, height] = [self.geometry.width, self.geometry.height].map(|it| it as f32);
        let centre = [width / 2.0, height + 0.6 * size];
        let text = Text::fitted(text, Weight::Regular, centre, size, width - size);
        self.items.push(Item::Text(text, self.ink.line));
        self.geometry.height += (1.8 * size) as u32;
    }

    fn shows(&self, point: Point) -> bool {
        self.diagram.crop.unwrap_or(Rect::whole(self.diagram.position.size())).contains(point)
    }

    fn hides_lines(&self, seen: Point) -> bool {
        let position = &self.diagram.position;
        let point = self.diagram.orientation.source(self.part.to_board(seen), position.size());
        position.grid()[point].is_none() && matches!(self.signs.get(&point), Some(Sign::Label(_)))
    }

    fn opacity(&self, point: Point, stone: Stone) -> f32 {
        let is_dead = self.diagram.markup.territory.get(&point) == Some(&stone.other());
        if is_dead { DEAD_OPACITY } else { 1.0 }
    }

    fn ink_on(&self, point: Point) -> Colour {
        let ground = self.ink.ground;
        let covered = |stone| ground.mix(marks::colour_of(stone), self.opacity(point, stone));
        marks::legible_on(self.diagram.position.grid()[point].map_or(ground, covered))
    }

    fn seen(&self, point: Point) -> Point {
        self.part.to_local(self.diagram.orientation.point(point, self.diagram.position.size()))
    }

    fn centre(&self, point: Point) -> Place {
        self.geometry.middle(self.seen(point))
    }
}
