//! The input features of KataGo's networks, numbered as in KataGo.

use super::Position;
use super::network::{GLOBALS, Inputs, Network, Outputs};
use crate::board::{Orientation, Point, Stone};
use crate::game::Move;
use crate::go::{Refusal, Superko};

mod plane {
    pub const BOARD: usize = 0;
    /// Two planes: the mover's stones, then the opponent's.
    pub const STONES: usize = 1;
    pub const LIBERTIES: usize = 3;
    pub const KO: usize = 6;
    pub const RECENT: usize = 9;
    pub const CAUGHT: usize = 14;
    pub const LADDER_STARTS: usize = 17;
    /// Two planes: the mover's area, then the opponent's.
    pub const AREA: usize = 18;
}

pub mod global {
    pub const RECENT_PASSES: usize = 0;
    pub const KOMI: usize = 5;
    /// Two features: whether superko applies, and which kind.
    pub const SUPERKO: usize = 6;
    pub const SUICIDE: usize = 8;
    pub const TERRITORY: usize = 9;
    pub const SEKI_TAX: usize = 10;
    pub const PASS_ENDS: usize = 14;
    pub const PARITY: usize = 18;
}

impl Network {
    /// Evaluates positions of one size. Each gets a symmetry chosen by its key, which averages out
    /// the network's bias and keeps a search reproducible.
    pub fn consider(&self, positions: &[Position]) -> Vec<Outputs> {
        let view = |position: &Position| {
            let views =
                Orientation::all().filter(|view| view.size(position.size()) == position.size());
            views.cycle().nth((position.key() >> 32) as usize % 8).unwrap_or_default()
        };
        let batch: Vec<_> = positions.iter().map(|it| it.inputs().seen(view(it))).collect();
        let outputs = self.evaluate(&batch).into_iter().zip(positions);
        outputs
            .map(|(outputs, position)| outputs.upright(view(position), position.size()))
            .collect()
    }

    pub fn consider_one(&self, position: &Position) -> Outputs {
        self.consider(std::slice::from_ref(position)).remove(0)
    }
}

impl Position {
    pub fn inputs(&self) -> Inputs {
        Inputs { size: self.size(), planes: self.planes(), globals: self.globals() }
    }

    /// The networks learned that two passes leave dead stones standing. Where the rules take them
    /// off, a pass is hidden, or they would hurry to capture them all.
    fn shown_moves(&self) -> &[Move] {
        let is_friendly = self.rules().counts_area() && self.rules().removes_dead_stones();
        match self.passes() {
            1 if is_friendly => &[],
            2.. => &[],
            _ => self.recent(),
        }
    }

    fn planes(&self) -> Vec<u32> {
        let (size, game, turn) = (self.size(), self.game(), self.turn());
        let mut planes = vec![1 << plane::BOARD; size.area()];
        let mut set = |plane: usize, point: Point| planes[size.index(point)] |= 1 << plane;
        let side = |stone: Stone| usize::from(stone != turn);

        self.grid().stones().for_each(|(point, stone)| set(plane::STONES + side(stone), point));
        for point in self.grid().empty_points() {
            if let Err(Refusal::Ko { .. } | Refusal::Superko { .. }) = game.check(turn, point) {
                set(plane::KO, point);
            }
        }
        for (age, at) in self.shown_moves().iter().enumerate() {
            if let Some(point) = at.point() {
                set(plane::RECENT + age, point);
            }
        }
        let tactics = game.tactics(self.shown_moves().len());
        for (first, lists) in
            [(plane::LIBERTIES, &tactics.short_of_liberties), (plane::CAUGHT, &tactics.caught)]
        {
            for (plane, points) in (first..).zip(lists) {
                points.iter().for_each(|&point| set(plane, point));
            }
        }
        for &(_, point) in tactics.ladder_starts.iter().filter(|(stone, _)| *stone == turn) {
            set(plane::LADDER_STARTS, point);
        }
        if self.rules().counts_area() {
            game.area().stones().for_each(|(point, stone)| set(plane::AREA + side(stone), point));
        }
        planes
    }

    fn globals(&self) -> [f32; GLOBALS] {
        let (rules, area) = (self.rules(), self.size().area() as f32);
        let komi = self.for_white(self.area_komi()).clamp(-area - 20.0, area + 20.0);
        let mut globals = [0.0; GLOBALS];
        for (age, &at) in self.shown_moves().iter().enumerate() {
            globals[global::RECENT_PASSES + age] = (at == Move::Pass).into();
        }
        globals[global::KOMI] = komi / 20.0;
        [globals[global::SUPERKO], globals[global::SUPERKO + 1]] = match rules.superko() {
            None => [0.0, 0.0],
            Some(Superko::Positional) => [1.0, 0.5],
            Some(Superko::Situational) => [1.0, -0.5],
        };
        globals[global::SUICIDE] = rules.allows_suicide().into();
        globals[global::TERRITORY] = (!rules.counts_area()).into();
        globals[global::SEKI_TAX] = (!rules.counts_area()).into();
        globals[global::PASS_ENDS] = globals[global::RECENT_PASSES];
        if rules.counts_area() {
            // By area, margins come in steps of two. This wave shows where the komi lies between.
            globals[global::PARITY] = match (komi - area).rem_euclid(2.0) {
                phase @ ..0.5 => phase,
                phase @ ..1.5 => 1.0 - phase,
                phase => phase - 2.0,
            };
        }
        globals
    }
}
