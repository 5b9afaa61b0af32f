//! Muon for the hidden matrices, and Adam for the rest.

use tengen::engine::Processor;
use tengen::engine::go::network::kernels::Kernel;
use tengen::engine::go::network::{Linear, Matrix};

use crate::kernels::OuterProducts;
use crate::model::Model;

const MOMENTUM: f32 = 0.93;
const SQUARES_MOMENTUM: f32 = 0.99;
const DECAY: f32 = 0.03;
/// Adam's learning rate as a share of Muon's.
const ADAM_SHARE: f32 = 0.35;

pub struct Optimiser {
    processor: Processor,
    means: Vec<Matrix>,
    squares: Vec<Matrix>,
    steps: i32,
}

impl Optimiser {
    pub fn new(model: &Model, processor: Processor) -> Self {
        let shape = |values: &Matrix| Matrix::zeros(values.rows(), values.columns());
        let zeros: Vec<_> = model.parameters.iter().map(|it| shape(&it.values)).collect();
        Self { processor, means: zeros.clone(), squares: zeros, steps: 0 }
    }

    pub fn step(&mut self, model: &mut Model, gradients: Vec<Matrix>, rate: f32) {
        self.steps += 1;
        let state = self.means.iter_mut().zip(&mut self.squares);
        for ((parameter, mut gradient), (mean, squares)) in
            model.parameters.iter_mut().zip(gradients).zip(state)
        {
            let values = parameter.values.values_mut();
            blend(mean, MOMENTUM, &gradient, 1.0 - MOMENTUM);
            if parameter.is_hidden {
                blend(&mut gradient, 1.0 - MOMENTUM, mean, MOMENTUM);
                let step = orthogonal(self.processor, gradient);
                blend(&mut parameter.values, 1.0 - rate * DECAY, &step, -rate);
            } else {
                gradient.values_mut().iter_mut().for_each(|value| *value *= *value);
                blend(squares, SQUARES_MOMENTUM, &gradient, 1.0 - SQUARES_MOMENTUM);
                let filled = (1.0 - SQUARES_MOMENTUM.powi(self.steps)).sqrt();
                for (value, (mean, square)) in
                    values.iter_mut().zip(mean.values().iter().zip(squares.values()))
                {
                    *value -= ADAM_SHARE * rate * mean * filled / (square.sqrt() + 1e-8);
                }
            }
        }
    }
}

fn blend(matrix: &mut Matrix, keep: f32, other: &Matrix, take: f32) {
    for (value, other) in matrix.values_mut().iter_mut().zip(other.values()) {
        *value = keep * *value + take * other;
    }
}

/// Drives every singular value near to one, by a Newton-Schulz iteration with Muon's coefficients.
fn orthogonal(processor: Processor, mut matrix: Matrix) -> Matrix {
    let norm = matrix.values().iter().map(|value| value * value).sum::<f32>().sqrt();
    matrix.values_mut().iter_mut().for_each(|value| *value /= norm + 1e-12);
    for _ in 0..5 {
        let mut gram = Matrix::zeros(matrix.columns(), matrix.columns());
        OuterProducts { left: &matrix, right: &matrix, step: 1, sums: &mut gram }.run_on(processor);
        let squared = Linear::new(&gram).apply(processor, &gram);
        blend(&mut gram, -4.775, &squared, 2.0315);
        let correction = Linear::new(&gram).apply(processor, &matrix);
        blend(&mut matrix, 3.4445, &correction, 1.0);
    }
    matrix
}
