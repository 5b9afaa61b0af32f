//! KataGo's kind of convolutional network. The built-in ones and a player's own run alike.

mod blocks;
mod file;
mod kernels;
mod layers;
mod linear;
mod matrix;
mod memory;
mod panel;
mod stem;
mod tokens;
mod winograd;

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use blocks::{Block, LANES};
use layers::{Convolution, Dense, Norm, Pass, Pooling, Residual, Survey};
use linear::Linear;
use matrix::Matrix;
use stem::Stem;
pub use tokens::NetworkError;
use winograd::Winograd;

use crate::board::{Orientation, Size};
use crate::engine::Processor;
use crate::game::Level;

pub const PLANES: usize = 22;
pub const GLOBALS: usize = 19;

/// A position as the side to move sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    pub size: Size,
    /// For each point, a bit for each plane.
    pub planes: Vec<u32>,
    pub globals: [f32; GLOBALS],
}

impl Inputs {
    /// The batch's global features, with a row for each board.
    fn globals(batch: &[Self]) -> Matrix {
        Matrix::from_fn(batch.len(), GLOBALS, |board, global| batch[board].globals[global])
    }

    #[must_use]
    pub fn seen(&self, view: Orientation) -> Self {
        let size = view.size(self.size);
        Self { size, planes: view.arrange(&self.planes, self.size), globals: self.globals }
    }
}

/// What a network makes of a position, for the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Outputs {
    /// A logit for each point.
    pub policy: Vec<f32>,
    pub pass: f32,
    /// The logits of a win, a loss and no result.
    pub result: [f32; 3],
    /// The margin if both sides played on as the network does.
    pub score: f32,
    /// By how many points the komi is off.
    pub lead: f32,
    /// For each point, a number whose hyperbolic tangent is its ownership.
    pub ownership: Vec<f32>,
}

impl Outputs {
    /// Undoes [`Inputs::seen`], for a board of this size.
    #[must_use]
    pub fn upright(self, view: Orientation, size: Size) -> Self {
        let back = |values: &[f32]| view.inverse().arrange(values, view.size(size));
        Self { policy: back(&self.policy), ownership: back(&self.ownership), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Network {
    name: String,
    processor: Processor,
    stem: Stem,
    globals: Linear,
    blocks: Vec<Residual>,
    tip: Norm,
    policy: PolicyHead,
    value: ValueHead,
}

#[derive(Clone, Debug)]
struct PolicyHead {
    features: Convolution,
    survey: Survey,
    norm: Norm,
    moves: Convolution,
    pass: Vec<Dense>,
}

#[derive(Clone, Debug)]
struct ValueHead {
    features: (Convolution, Norm),
    hidden: Dense,
    result: Dense,
    scores: Dense,
    ownership: Convolution,
    score_unit: f32,
    lead_unit: f32,
}

impl Network {
    /// The strongest of the embedded networks, unpacked on first use.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Network::embedded(include_bytes!("../../../../assets/networks/go.bin.gz"))
        });
        Arc::clone(&NETWORK)
    }

    /// Players' ratings rest on the levels below the top, so those have a network that is never
    /// trained again.
    pub fn for_level(level: Level) -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Network::embedded(include_bytes!("../../../../assets/networks/go-levels.bin.gz"))
        });
        if level == Level::STRONGEST { Self::built_in() } else { Arc::clone(&NETWORK) }
    }

    fn embedded(bytes: &[u8]) -> Arc<Self> {
        Arc::new(Self::read_within(bytes, Processor::best(), |_| true).expect("a test reads it"))
    }

    /// Refuses a network that would not fit in the memory that is free.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        Self::read_within(File::open(path)?, Processor::best(), memory::has_room_for)
    }

    /// With each residual block's own two filters in 16 bits, if they are 3×3 and follow a ReLU.
    #[must_use]
    pub fn quantised(mut self) -> Self {
        self.blocks.iter_mut().for_each(Residual::quantise);
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub const fn processor(&self) -> Processor {
        self.processor
    }

    /// How many boards to evaluate together: enough to share the cost of fetching the weights, and
    /// few enough to stay in the cache.
    pub fn batch_for(size: Size) -> usize {
        (32 / winograd::tiles(size)).clamp(1, 8)
    }

    /// The boards must all have one size.
    pub fn evaluate(&self, batch: &[Inputs]) -> Vec<Outputs> {
        let Some(size) = batch.first().map(|inputs| inputs.size) else { return Vec::new() };
        let pass = Pass { processor: self.processor, size };
        let mut trunk = self.stem.apply(self.processor, size, batch);
        trunk.add(self.processor, &self.globals.apply(self.processor, &Inputs::globals(batch)));
        self.blocks.iter().for_each(|block| block.apply(pass, &mut trunk));
        let trunk = self.tip.apply(pass, &trunk);

        let head = &self.policy;
        let mut features = head.features.apply(pass, &trunk);
        let pooled = head.survey.apply(pass, &trunk, &mut features);
        let moves = head.moves.apply(pass, &head.norm.apply(pass, &features));
        let passes = head.pass.iter().fold(pooled, |input, layer| layer.apply(pass, &input));

        let head = &self.value;
        let features = head.features.1.apply(pass, &head.features.0.apply(pass, &trunk));
        let hidden = head.hidden.apply(pass, &Pooling::Area.apply(size, &features));
        let (results, scores) =
            (head.result.apply(pass, &hidden), head.scores.apply(pass, &hidden));
        let ownership = head.ownership.apply(pass, &features);

        let first_channel = |matrix: &Matrix, board: usize| {
            matrix.iter().skip(board * size.area()).take(size.area()).map(|row| row[0]).collect()
        };
        let outputs = |board| Outputs {
            policy: first_channel(&moves, board),
            pass: passes.row(board)[0],
            result: std::array::from_fn(|outcome| results.row(board)[outcome]),
            score: scores.row(board)[0] * head.score_unit,
            lead: scores.row(board)[2] * head.lead_unit,
            ownership: first_channel(&ownership, board),
        };
        (0..batch.len()).map(outputs).collect()
    }
}
