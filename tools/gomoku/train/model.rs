//! The weights as they are trained. Those of a rule are sums of parts, most of which all rules
//! share, so that a rare motif or a rule with few games borrows from the others.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rand::Rng;
use tengen::board::Stone;
use tengen::engine::gomoku::Variant;
use tengen::engine::gomoku::training::{CHANNELS, HIDDEN, motifs};
use tengen::gomoku::Rule;

use crate::layer::{Dense, add_scaled};

/// The first half is for the side to move, or in a row for the owner of the motif.
pub type Channels = [f32; CHANNELS];

/// A sum over the board is scaled by this before the first layer.
pub const POOLING: f32 = 0.125;

/// The sides that have weights of their own: any colour in most rules, and each one in Renju.
pub const SIDES: usize = 3;

pub const fn side(variant: Variant, stone: Stone) -> usize {
    if variant.is_even() { 0 } else { 1 + stone as usize }
}

#[derive(Clone)]
pub struct Head {
    pub first: Dense<CHANNELS, HIDDEN>,
    pub second: Dense<HIDDEN, HIDDEN>,
    pub value: Dense<HIDDEN, 1>,
    pub policy: Dense<HIDDEN, CHANNELS>,
}

impl Head {
    pub const ZERO: Self =
        Self { first: Dense::ZERO, second: Dense::ZERO, value: Dense::ZERO, policy: Dense::ZERO };

    fn numbers(&self) -> impl Iterator<Item = &[f32]> {
        let Self { first, second, value, policy } = self;
        [first.numbers(), second.numbers(), value.numbers(), policy.numbers()].into_iter().flatten()
    }

    fn numbers_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let Self { first, second, value, policy } = self;
        let layers =
            [first.numbers_mut(), second.numbers_mut(), value.numbers_mut(), policy.numbers_mut()];
        layers.into_iter().flatten()
    }

    pub fn add(&mut self, other: &Self) {
        for (sums, parts) in self.numbers_mut().zip(other.numbers()) {
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
        }
    }
}

/// Which parts each row is the sum of.
pub struct Layout {
    parts: usize,
    /// By rule and colour, and then by row.
    rows: Vec<[Vec<[usize; 3]>; 2]>,
}

pub static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let mut known = BTreeMap::new();
    let mut part = |name| {
        let next = known.len();
        *known.entry(name).or_insert(next)
    };
    let mut rows = |variant: Variant, stone: Stone| {
        let own = 1 + variant.index() + Variant::ALL.len() * side(variant, stone);
        let parts = motifs(variant, stone).iter().map(|motif| {
            let shape = Some(motif.shape);
            [(0, None, shape), (own, None, shape), (0, Some(motif.layout), None)].map(&mut part)
        });
        parts.collect()
    };
    let rows = Variant::ALL.map(|variant| Stone::BOTH.map(|stone| rows(variant, stone))).into();
    Layout { parts: known.len(), rows }
});

impl Layout {
    pub fn rows(&self, variant: Variant, stone: Stone) -> &[[usize; 3]] {
        &self.rows[variant.index()][stone as usize]
    }
}

#[derive(Clone)]
pub struct Model {
    /// The same in both halves of the channels.
    pub bias: [f32; CHANNELS / 2],
    pub parts: Vec<Channels>,
    pub head: Head,
    pub side_heads: Vec<Head>,
}

impl Model {
    pub fn zero() -> Self {
        let parts = vec![[0.0; CHANNELS]; LAYOUT.parts];
        Self { bias: [0.0; _], parts, head: Head::ZERO, side_heads: vec![Head::ZERO; SIDES] }
    }

    pub fn random(rng: &mut impl Rng) -> Self {
        let mut model = Self::zero();
        let mut scatter = |numbers: &mut [f32], reach: f32| {
            numbers.fill_with(|| rng.random_range(-reach..reach));
        };
        for &[shape, ..] in LAYOUT.rows(Rule::Renju.into(), Stone::Black) {
            scatter(&mut model.parts[shape], 0.2);
        }
        scatter(model.head.first.weights.as_flattened_mut(), 0.15);
        scatter(model.head.second.weights.as_flattened_mut(), 0.3);
        scatter(model.head.value.weights.as_flattened_mut(), 0.2);
        scatter(&mut model.head.policy.bias, 0.3);
        model
    }

    /// A colour's rows, with the owner's half first.
    pub fn rows(&self, variant: Variant, stone: Stone) -> Vec<Channels> {
        let sum = |parts: &[usize; 3]| {
            let mut row = [0.0; CHANNELS];
            parts.iter().for_each(|&part| add_scaled(&mut row, &self.parts[part], 1.0));
            row
        };
        let rows = LAYOUT.rows(variant, stone)[1..].iter().map(sum);
        [[0.0; CHANNELS]].into_iter().chain(rows).collect()
    }

    pub fn head(&self, side: usize) -> Head {
        let mut head = self.head.clone();
        head.add(&self.side_heads[side]);
        head
    }

    pub fn save(&self) -> Vec<u8> {
        self.numbers().flatten().flat_map(|number| number.to_le_bytes()).collect()
    }

    pub fn load(&mut self, bytes: &[u8]) -> Option<()> {
        let mut saved = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        for number in self.numbers_mut().flatten() {
            *number = saved.next()?;
        }
        saved.next().is_none().then_some(())
    }

    fn numbers(&self) -> impl Iterator<Item = &[f32]> {
        let heads = [&self.head].into_iter().chain(&self.side_heads).flat_map(Head::numbers);
        [&self.bias[..], self.parts.as_flattened()].into_iter().chain(heads)
    }

    fn numbers_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let heads =
            [&mut self.head].into_iter().chain(&mut self.side_heads).flat_map(Head::numbers_mut);
        [&mut self.bias[..], self.parts.as_flattened_mut()].into_iter().chain(heads)
    }
}

/// Adam, with decoupled weight decay.
pub struct Optimiser {
    means: Model,
    squares: Model,
    steps: i32,
}

impl Optimiser {
    const MEMORY: [f32; 2] = [0.9, 0.998];
    const DECAY: f32 = 0.03;
    /// Large enough that what is seen once in a while takes no full step. Gradients are sums.
    const FLOOR: f32 = 0.05;

    pub fn new() -> Self {
        Self { means: Model::zero(), squares: Model::zero(), steps: 0 }
    }

    pub fn step(&mut self, model: &mut Model, gradient: &Model, rate: f32) {
        self.steps += 1;
        let [first, second] = Self::MEMORY;
        let [mean_scale, square_scale] = Self::MEMORY.map(|it| 1.0 / (1.0 - it.powi(self.steps)));
        let moments = self.means.numbers_mut().zip(self.squares.numbers_mut());
        for ((weights, slopes), (means, squares)) in
            model.numbers_mut().zip(gradient.numbers()).zip(moments)
        {
            for ((weight, slope), (mean, square)) in
                weights.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares))
            {
                // The tiny term keeps both from decaying to subnormal numbers, which are slow.
                *mean = first * *mean + (1.0 - first) * slope + 1e-20;
                *square = second * *square + (1.0 - second) * slope * slope + 1e-20;
                let step = *mean * mean_scale / ((*square * square_scale).sqrt() + Self::FLOOR);
                *weight -= rate * (step + Self::DECAY * *weight);
            }
        }
        // A point far from all stones must add nothing, or the size of the board would matter.
        model.bias = model.bias.map(|bias| bias.min(0.0));
    }
}
