//! Subtree value bias correction. The network misjudges a fight alike in every line where it comes
//! up, so errors are pooled by the local pattern of the last move, and correct later values.

use std::ops::{AddAssign, SubAssign};

use super::NodeValue;
use crate::board::{ByHash, zobrist_key};
use crate::engine::go::Position;

/// The share of the mean error that is taken off.
const TRUST: f32 = 0.45;
/// The radius of a [`Shape`] around the last move.
const REACH: i32 = 2;

/// The last two moves, and the stones around the last.
#[derive(Clone, Copy)]
pub struct Shape(u64);

impl Shape {
    pub fn of(position: &Position) -> Option<Self> {
        let [last, earlier, ..] = position.recent() else { return None };
        let (last, size) = (last.point()?, position.size());
        let span = || -REACH..=REACH;
        let around = span().flat_map(|down| span().map(move |right| (right, down)));
        let look = |(right, down)| {
            let point = size.point(i32::from(last.x) + right, i32::from(last.y) + down)?;
            let stone = position.grid()[point]?;
            Some(1 + stone as usize + 2 * usize::from(position.game().is_in_atari(point)))
        };
        let earlier = earlier.point().map_or(size.area(), |point| size.index(point));
        let stones = around.map(|step| look(step).unwrap_or(0));
        let parts = [size.index(last), earlier].into_iter().chain(stones);
        Some(Self(parts.fold(1, |key, part| zobrist_key(key.wrapping_add(part as u64)))))
    }
}

/// By how much searches came out better for White than the network thought, as weighted sums.
#[derive(Clone, Copy, Default)]
pub struct Error {
    result: f32,
    lead: f32,
    weight: f32,
}

impl Error {
    pub fn new(guess: NodeValue, found: NodeValue, visits: u32) -> Self {
        // The weight is sublinear in visits, so that one long line does not dominate.
        let weight = (visits as f32).powf(0.85);
        let (result, lead) = (found.result - guess.result, found.lead - guess.lead);
        Self { result: weight * result, lead: weight * lead, weight }
    }
}

impl AddAssign for Error {
    fn add_assign(&mut self, other: Self) {
        self.result += other.result;
        self.lead += other.lead;
        self.weight += other.weight;
    }
}

impl SubAssign for Error {
    fn sub_assign(&mut self, Self { result, lead, weight }: Self) {
        *self += Self { result: -result, lead: -lead, weight: -weight };
    }
}

#[derive(Default)]
pub struct Biases(ByHash<Error>);

impl Biases {
    pub fn of(&mut self, shape: Shape) -> &mut Error {
        self.0.entry(shape.0).or_default()
    }

    pub fn correct(&self, shape: Option<Shape>, guess: NodeValue) -> NodeValue {
        let error = shape.and_then(|shape| self.0.get(&shape.0)).filter(|it| it.weight > 0.5);
        error.map_or(guess, |error| {
            let share = TRUST / error.weight;
            let result = (guess.result + share * error.result).clamp(-1.0, 1.0);
            NodeValue::new(result, guess.lead + share * error.lead)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Point, Size, Stone};
    use crate::game::Move;
    use crate::go::{Game, RuleSet};

    fn shape_after(moves: &[(u8, u8)]) -> Option<Shape> {
        let game = Game::new(Size::square(13).unwrap(), RuleSet::Chinese);
        let mut position = Position::new(game, Stone::Black, 7.5);
        moves.iter().for_each(|&(x, y)| position.play(Move::Place(Point::new(x, y))));
        Shape::of(&position)
    }

    #[test]
    fn an_error_corrects_the_same_fight_in_another_line_and_no_other() {
        let (guess, mut biases) = (NodeValue::new(0.0, 0.0), Biases::default());
        let seen = shape_after(&[(9, 9), (9, 3), (2, 2), (2, 3)]).unwrap();
        *biases.of(seen) += Error::new(guess, NodeValue::new(0.5, 4.0), 20);

        let alike = biases.correct(shape_after(&[(3, 9), (9, 9), (2, 2), (2, 3)]), guess);
        assert!(
            (alike.result - 0.5 * TRUST).abs() < 1e-6 && (alike.lead - 4.0 * TRUST).abs() < 1e-6
        );
        assert_eq!(biases.correct(shape_after(&[(3, 3), (9, 9), (2, 2), (2, 3)]), guess), guess);
    }
}
