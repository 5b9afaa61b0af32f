//! The student: its layers in the order of KataGo's files, and its weights.

use std::io::{self, Read, Write};

use rand::Rng;
use rand::rngs::StdRng;
use tengen::engine::go::network::{GLOBALS, Matrix, PLANES, Pooling};

pub const STEM_SIDE: usize = 5;
/// The points that a score output of 1 stands for.
pub const SCORE_UNIT: f32 = 20.0;
const BLOCKS: usize = 6;
const SURVEYING_BLOCKS: [usize; 2] = [2, 4];
const CHANNELS: usize = 48;
const SURVEY_CHANNELS: usize = 16;
const HEAD_CHANNELS: usize = 32;
const HIDDEN: usize = 64;

/// The place of a layer, and so of its output.
pub type Id = usize;

/// The layers with weights name them by their place among the parameters.
#[derive(Clone, Copy)]
pub enum Layer {
    Stem {
        weights: usize,
    },
    Globals,
    Square {
        input: Id,
        weights: usize,
    },
    Linear {
        input: Id,
        weights: usize,
    },
    /// A scale and a shift for each channel, and then a ReLU.
    Norm {
        input: Id,
        scales: usize,
        shifts: usize,
    },
    Bias {
        input: Id,
        shifts: usize,
        has_relu: bool,
    },
    Pool {
        input: Id,
        pooling: Pooling,
    },
    /// `other` has a row for each point, or one for each board.
    Sum {
        input: Id,
        other: Id,
    },
}

pub struct Parameter {
    /// What stands before it in the file.
    heading: Vec<u8>,
    pub values: Matrix,
    /// Whether it is a matrix between two hidden layers.
    pub is_hidden: bool,
}

#[derive(Default)]
pub struct Heads {
    pub moves: Id,
    pub pass: Id,
    pub result: Id,
    pub scores: Id,
    pub ownership: Id,
}

#[derive(Default)]
pub struct Model {
    pub layers: Vec<Layer>,
    pub parameters: Vec<Parameter>,
    pub heads: Heads,
}

impl Model {
    pub fn random(rng: &mut StdRng) -> Self {
        Builder { model: Self::default(), channels: Vec::new(), text: Vec::new(), rng }.build()
    }

    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        for parameter in &self.parameters {
            output.write_all(&parameter.heading)?;
            output.write_all(&array(parameter.values.iter().flatten().copied()))?;
        }
        Ok(())
    }

    /// Takes the weights of a file that [`Model::write`] made.
    pub fn read(&mut self, input: &mut impl Read) -> io::Result<()> {
        for Parameter { heading, values, .. } in &mut self.parameters {
            let mut bytes = vec![0; heading.len() + array(values.iter().flatten().copied()).len()];
            input.read_exact(&mut bytes)?;
            let floats = bytes.strip_prefix(&heading[..]).and_then(|it| it.strip_prefix(b"@BIN@"));
            let floats = floats.ok_or_else(|| io::Error::other("it has other layers"))?;
            for (value, bytes) in values.iter_mut().flatten().zip(floats.as_chunks().0) {
                *value = f32::from_le_bytes(*bytes);
            }
        }
        Ok(())
    }
}

fn array(values: impl Iterator<Item = f32>) -> Vec<u8> {
    b"@BIN@".iter().copied().chain(values.flat_map(f32::to_le_bytes)).chain(*b"\n").collect()
}

struct Builder<'a> {
    model: Model,
    /// Of each layer.
    channels: Vec<usize>,
    /// For the heading of the next parameter.
    text: Vec<u8>,
    rng: &'a mut StdRng,
}

impl Builder<'_> {
    fn build(mut self) -> Model {
        self.say(&format!("tengen-b{BLOCKS}c{CHANNELS} 8 {PLANES} {GLOBALS} trunk {BLOCKS}"));
        self.say(&format!("{CHANNELS} {CHANNELS} {CHANNELS} {SURVEY_CHANNELS} {SURVEY_CHANNELS}"));
        let weights = self.filter(STEM_SIDE, PLANES, CHANNELS, 2.0);
        let stem = self.layer(Layer::Stem { weights }, CHANNELS);
        let globals = self.layer(Layer::Globals, GLOBALS);
        let globals = self.linear(globals, CHANNELS, 1.0);
        let mut trunk = self.sum(stem, globals);
        for block in 0..BLOCKS {
            let surveys = SURVEYING_BLOCKS.contains(&block);
            self.say(if surveys { "gpool_block block" } else { "ordinary_block block" });
            let input = self.norm(trunk);
            let mut middle = self.convolution(input, 3, CHANNELS, 1.4);
            if surveys {
                middle = self.survey(input, middle).0;
            }
            let middle = self.norm(middle);
            let change = self.convolution(middle, 3, CHANNELS, 0.4);
            trunk = self.sum(trunk, change);
        }
        let trunk = self.norm(trunk);

        self.say("policy");
        let features = self.convolution(trunk, 1, HEAD_CHANNELS, 1.0);
        let (features, pooled) = self.survey(trunk, features);
        let features = self.norm(features);
        let (moves, pass) = (self.convolution(features, 1, 1, 0.3), self.linear(pooled, 1, 0.1));

        self.say("value");
        let features = self.convolution(trunk, 1, HEAD_CHANNELS, 1.0);
        let features = self.norm(features);
        let pooled = self.pool(features, Pooling::Area);
        let hidden = self.dense(pooled, HIDDEN, true);
        let (result, scores) = (self.dense(hidden, 3, false), self.dense(hidden, 4, false));
        let ownership = self.convolution(features, 1, 1, 0.3);
        Model { heads: Heads { moves, pass, result, scores, ownership }, ..self.model }
    }

    /// Returns `sums` with the survey added, and what it pooled.
    fn survey(&mut self, input: Id, sums: Id) -> (Id, Id) {
        let features = self.convolution(input, 1, SURVEY_CHANNELS, 1.0);
        let features = self.norm(features);
        let pooled = self.pool(features, Pooling::Peak);
        let spread = self.linear(pooled, self.channels[sums], 0.2);
        (self.sum(sums, spread), pooled)
    }

    fn convolution(&mut self, input: Id, side: usize, outputs: usize, gain: f32) -> Id {
        let weights = self.filter(side, self.channels[input], outputs, gain);
        match side {
            1 => self.layer(Layer::Linear { input, weights }, outputs),
            _ => self.layer(Layer::Square { input, weights }, outputs),
        }
    }

    fn filter(&mut self, side: usize, inputs: usize, outputs: usize, gain: f32) -> usize {
        self.say(&format!("conv {side} {side} {inputs} {outputs} 1 1"));
        self.weights(side * side * inputs, outputs, gain)
    }

    fn linear(&mut self, input: Id, outputs: usize, gain: f32) -> Id {
        self.say(&format!("matmul {} {outputs}", self.channels[input]));
        let weights = self.weights(self.channels[input], outputs, gain);
        self.layer(Layer::Linear { input, weights }, outputs)
    }

    fn dense(&mut self, input: Id, outputs: usize, has_relu: bool) -> Id {
        let input = self.linear(input, outputs, if has_relu { 1.4 } else { 0.2 });
        self.say(&format!("bias {outputs}"));
        let shifts = self.parameter(Matrix::zeros(1, outputs), false);
        if has_relu {
            self.say("relu");
        }
        self.layer(Layer::Bias { input, shifts, has_relu }, outputs)
    }

    /// In the file it is a batch norm whose means are zero, and whose variances come to one.
    fn norm(&mut self, input: Id) -> Id {
        let channels = self.channels[input];
        self.say(&format!("norm {channels} 0.5 1 1"));
        self.text.extend([0.0, 0.5].into_iter().flat_map(|it| array((0..channels).map(|_| it))));
        let scales = self.parameter(Matrix::from_fn(1, channels, |_, _| 1.0), false);
        let shifts = self.parameter(Matrix::zeros(1, channels), false);
        self.say("relu");
        self.layer(Layer::Norm { input, scales, shifts }, channels)
    }

    fn pool(&mut self, input: Id, pooling: Pooling) -> Id {
        self.layer(Layer::Pool { input, pooling }, 3 * self.channels[input])
    }

    fn sum(&mut self, input: Id, other: Id) -> Id {
        self.layer(Layer::Sum { input, other }, self.channels[input])
    }

    fn layer(&mut self, layer: Layer, channels: usize) -> Id {
        self.model.layers.push(layer);
        self.channels.push(channels);
        self.channels.len() - 1
    }

    fn weights(&mut self, inputs: usize, outputs: usize, gain: f32) -> usize {
        let bound = gain * (3.0 / inputs as f32).sqrt();
        let values = Matrix::from_fn(inputs, outputs, |_, _| self.rng.random_range(-bound..bound));
        self.parameter(values, outputs >= SURVEY_CHANNELS && inputs > GLOBALS)
    }

    fn parameter(&mut self, values: Matrix, is_hidden: bool) -> usize {
        let heading = std::mem::take(&mut self.text);
        self.model.parameters.push(Parameter { heading, values, is_hidden });
        self.model.parameters.len() - 1
    }

    fn say(&mut self, words: &str) {
        self.text.extend(words.bytes().chain(*b"\n"));
    }
}
