//! What an error costs on each point of the board, in the network's opinion.

use std::collections::BTreeSet;

use crate::board::{Point, Stone};
use crate::coach::explain::Error;
use crate::engine::analysis::Candidate;
use crate::engine::go::network::Network;
use crate::engine::go::{self, Estimate, Ownership};
use crate::game::{Move, Position};
use crate::go::regions;

/// The network judges a fight better once this many moves of the search's line have been played.
const MOVES_AHEAD: usize = 4;
/// A point changes hands if its ownership, from -1 to 1, falls by this much.
const LEAST_SWING: f32 = 0.3;
/// The area is shown only if it holds this share of all that the mover loses.
const LEAST_SHARE: f32 = 0.25;

pub struct Stakes<'a> {
    pub before: &'a Position,
    pub after: Position,
    pub played: Option<Point>,
    pub better: Option<Point>,
    /// The opponent's best answer to the played move.
    pub reply: Option<Point>,
    /// The connected points on which the mover loses most.
    pub area: Vec<Point>,
    /// The ownership after the better move, and after the played one.
    hoped: Ownership,
    got: Ownership,
}

impl<'a> Stakes<'a> {
    pub fn of(error: Error<'a>) -> Option<Self> {
        let Error { position: before, at, better, .. } = error;
        let (after, reply) = (before.after(at), error.after.best());
        let mut stakes = Self {
            hoped: outlook(before, &better.line, MOVES_AHEAD + 1)?,
            got: outlook(&after, reply.map_or(&[], |it| &it.line), MOVES_AHEAD)?,
            played: at.point(),
            better: better.at().point(),
            reply: reply.map(Candidate::at).and_then(Move::point),
            area: Vec::new(),
            before,
            after,
        };
        stakes.area = stakes.worst_area().unwrap_or_default();
        Some(stakes)
    }

    pub const fn mover(&self) -> Stone {
        self.before.turn()
    }

    /// The mover's mean claim to these points after the better move, from -1 to 1.
    pub fn hoped(&self, points: &[Point]) -> f32 {
        self.mean(&self.hoped, points)
    }

    /// The same after the played move.
    pub fn got(&self, points: &[Point]) -> f32 {
        self.mean(&self.got, points)
    }

    pub fn swing(&self, points: &[Point]) -> f32 {
        self.hoped(points) - self.got(points)
    }

    /// The stones that are lost after either move.
    pub fn dead(&self) -> BTreeSet<Point> {
        &self.hoped.lost_stones(self.before.grid()) & &self.got.lost_stones(self.before.grid())
    }

    pub fn is_in_area(&self, points: &[Point]) -> bool {
        points.iter().any(|it| self.area.contains(it))
    }

    fn mean(&self, ownership: &Ownership, points: &[Point]) -> f32 {
        let claims = points.iter().map(|&it| ownership.claim(self.mover(), it));
        claims.sum::<f32>() / points.len() as f32
    }

    fn worst_area(&self) -> Option<Vec<Point>> {
        let size = self.before.size();
        let loss = |points: &[Point]| self.swing(points) * points.len() as f32;
        let areas = regions(size, |point| self.swing(&[point]) > LEAST_SWING);
        let worst = areas.into_iter().max_by(|a, b| loss(a).total_cmp(&loss(b)))?;
        let total: f32 = size.points().map(|it| self.swing(&[it]).max(0.0)).sum();
        (loss(&worst) >= LEAST_SHARE * total).then_some(worst)
    }
}

fn outlook(position: &Position, line: &[Move], moves: usize) -> Option<Ownership> {
    let mut position = go::Position::of(position)?;
    line.iter().take(moves).for_each(|&at| position.play(at));
    Some(Estimate::new(&Network::built_in(), &position).ownership)
}
