use super::kernels::{Kernel, Vectors};
use super::panel::Product;
use super::{Block, LANES, Matrix};
use crate::engine::Processor;

/// A matrix of weights, laid out in the order in which a product reads it.
#[derive(Clone, Debug)]
pub struct Linear {
    inputs: usize,
    outputs: usize,
    /// For each block of outputs, a block for each input.
    panels: Vec<Block>,
}

impl Linear {
    /// `weights` has a row for each input.
    pub fn new(weights: &Matrix) -> Self {
        let panel = |first| weights.blocks().iter().skip(first).step_by(weights.width()).copied();
        let panels = (0..weights.width()).flat_map(panel).collect();
        Self { inputs: weights.rows(), outputs: weights.columns(), panels }
    }

    pub const fn inputs(&self) -> usize {
        self.inputs
    }

    pub const fn outputs(&self) -> usize {
        self.outputs
    }

    pub fn apply(&self, processor: Processor, input: &Matrix) -> Matrix {
        Application { linear: self, input }.run_on(processor)
    }
}

struct Application<'a> {
    linear: &'a Linear,
    input: &'a Matrix,
}

impl Kernel for Application<'_> {
    type Output = Matrix;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Matrix {
        let Self { linear, input } = self;
        let (rows, inputs) = (input.rows(), input.values());
        let mut output = Matrix::scratch(rows, linear.outputs);
        let strides = (input.width() * LANES, output.width());
        let mut panels = linear.panels.chunks_exact(linear.inputs).enumerate().peekable();
        while let Some((first, panel)) = panels.next() {
            let upcoming = panels.peek().map_or(&[][..], |&(_, next)| next);
            Product { rows, inputs, outputs: &mut output.blocks_mut()[first..], strides }
                .compute(vectors, panel, upcoming);
        }
        output
    }
}
