//! A batch's way forward through the student, and its errors' way back.

use tengen::board::Size;
use tengen::engine::Processor;
use tengen::engine::go::network::kernels::Kernel;
use tengen::engine::go::network::matrix::add;
use tengen::engine::go::network::stem::Stem;
use tengen::engine::go::network::winograd::{self, TERMS, Winograd};
use tengen::engine::go::network::{Inputs, Linear, Matrix, Pooling};

use crate::kernels::{ErrorSpectrum, FilterGradient, OuterProducts, StemGradient};
use crate::loss::Loss;
use crate::model::{Id, Layer, Model, STEM_SIDE};
use crate::sample::Sample;

/// A layer's weights, laid out for the way forward and the way back.
enum Packed {
    Nothing,
    Stem(Stem),
    Square(Winograd, Winograd),
    Linear(Linear, Linear),
}

/// The model as it stands during one step.
pub struct Snapshot<'a> {
    model: &'a Model,
    packed: Vec<Packed>,
    processor: Processor,
}

/// One thread's sums over its batches, and its scratch space.
pub struct Learner {
    /// For each parameter. Those of 3×3 filters are kept as spectra.
    sums: Vec<Matrix>,
    /// Of the input to each 3×3 filter.
    spectra: Vec<Matrix>,
    error_spectrum: Matrix,
    pub loss: Loss,
}

impl<'a> Snapshot<'a> {
    pub fn new(model: &'a Model, processor: Processor) -> Self {
        let values = |weights: usize| &model.parameters[weights].values;
        let pack = |layer: &Layer| match *layer {
            Layer::Stem { weights } => {
                Packed::Stem(Stem { side: STEM_SIDE, weights: values(weights).clone() })
            }
            Layer::Square { weights, .. } => Packed::Square(
                Winograd::new(processor, values(weights)),
                Winograd::new(processor, &reversed(values(weights), 9)),
            ),
            Layer::Linear { weights, .. } => Packed::Linear(
                Linear::new(values(weights)),
                Linear::new(&reversed(values(weights), 1)),
            ),
            _ => Packed::Nothing,
        };
        Self { model, packed: model.layers.iter().map(pack).collect(), processor }
    }

    fn row(&self, parameter: usize) -> &[f32] {
        self.model.parameters[parameter].values.row(0)
    }
}

/// The filter that leads from a filter's outputs back to its inputs.
fn reversed(weights: &Matrix, taps: usize) -> Matrix {
    let (inputs, outputs) = (weights.rows() / taps, weights.columns());
    Matrix::from_fn(taps * outputs, inputs, |row, input| {
        weights.row((taps - 1 - row / outputs) * inputs + input)[row % outputs]
    })
}

impl Learner {
    pub fn new(model: &Model) -> Self {
        let shape = |values: &Matrix| Matrix::zeros(values.rows(), values.columns());
        let mut sums: Vec<_> = model.parameters.iter().map(|it| shape(&it.values)).collect();
        for layer in &model.layers {
            if let &Layer::Square { weights, .. } = layer {
                sums[weights] =
                    Matrix::zeros(sums[weights].rows() / 9 * TERMS, sums[weights].columns());
            }
        }
        let spectra = vec![Matrix::default(); model.layers.len()];
        Self { sums, spectra, error_spectrum: Matrix::default(), loss: Loss::default() }
    }

    /// The gradient of each parameter since the last call.
    pub fn take_gradients(&mut self, model: &Model, processor: Processor) -> Vec<Matrix> {
        let take = |(sums, rows): (&mut Matrix, usize)| {
            let gradient = if sums.rows() == rows {
                sums.clone()
            } else {
                FilterGradient(sums).run_on(processor)
            };
            sums.values_mut().fill(0.0);
            gradient
        };
        self.sums
            .iter_mut()
            .zip(model.parameters.iter().map(|it| it.values.rows()))
            .map(take)
            .collect()
    }

    /// Only adds to the loss. The samples must have one size.
    pub fn measure(&mut self, snapshot: &Snapshot, samples: &[Sample]) {
        let batch: Vec<_> = samples.iter().map(Sample::inputs).collect();
        let outputs = self.forward(snapshot, &batch);
        self.loss.judge(&snapshot.model.heads, &outputs, samples);
    }

    pub fn learn(&mut self, snapshot: &Snapshot, samples: &[Sample]) {
        let batch: Vec<_> = samples.iter().map(Sample::inputs).collect();
        let outputs = self.forward(snapshot, &batch);
        let mut errors = vec![None; outputs.len()];
        for (head, error) in self.loss.judge(&snapshot.model.heads, &outputs, samples) {
            errors[head] = Some(error);
        }
        for id in (0..outputs.len()).rev() {
            let Some(error) = errors[id].take() else { continue };
            for (input, error) in self.backward(snapshot, &batch, &outputs, id, error) {
                match &mut errors[input] {
                    Some(sum) => Matrix::add(sum, &error),
                    none => *none = Some(error),
                }
            }
        }
    }

    fn forward(&mut self, snapshot: &Snapshot, batch: &[Inputs]) -> Vec<Matrix> {
        let (size, processor) = (batch[0].size, snapshot.processor);
        let mut outputs: Vec<Matrix> = Vec::new();
        for (id, (layer, packed)) in snapshot.model.layers.iter().zip(&snapshot.packed).enumerate()
        {
            outputs.push(match (*layer, packed) {
                (_, Packed::Stem(stem)) => stem.apply(processor, batch),
                (Layer::Globals, _) => Inputs::globals(batch),
                (Layer::Square { input, .. }, Packed::Square(filter, _)) => {
                    winograd::analyse(processor, size, &outputs[input], &mut self.spectra[id]);
                    filter.apply_to_spectrum(processor, size, &self.spectra[id])
                }
                (Layer::Linear { input, .. }, Packed::Linear(weights, _)) => {
                    weights.apply(processor, &outputs[input])
                }
                (Layer::Norm { input, scales, shifts }, _) => {
                    let (mut output, scales) = (outputs[input].clone(), snapshot.row(scales));
                    for row in output.iter_mut() {
                        for ((value, scale), shift) in
                            row.iter_mut().zip(scales).zip(snapshot.row(shifts))
                        {
                            *value = (*value * scale + shift).max(0.0);
                        }
                    }
                    output
                }
                (Layer::Bias { input, shifts, has_relu }, _) => {
                    let (input, floor) = (&outputs[input], if has_relu { 0.0 } else { f32::MIN });
                    Matrix::from_fn(input.rows(), input.columns(), |row, column| {
                        (input.row(row)[column] + snapshot.row(shifts)[column]).max(floor)
                    })
                }
                (Layer::Pool { input, pooling }, _) => pooling.apply(size, &outputs[input]),
                (Layer::Sum { input, other }, _) => {
                    let mut sum = outputs[input].clone();
                    sum.add_spread(&outputs[other]);
                    sum
                }
                _ => unreachable!("layers with weights are packed"),
            });
        }
        outputs
    }

    /// Adds to the sums for the `error` of one layer, and gives the errors of its inputs.
    fn backward(
        &mut self,
        snapshot: &Snapshot,
        batch: &[Inputs],
        outputs: &[Matrix],
        id: Id,
        mut error: Matrix,
    ) -> Vec<(Id, Matrix)> {
        let (size, processor) = (batch[0].size, snapshot.processor);
        match (snapshot.model.layers[id], &snapshot.packed[id]) {
            (Layer::Stem { weights }, _) => {
                let sums = &mut self.sums[weights];
                StemGradient { batch, side: STEM_SIDE, errors: &error, sums }.run_on(processor);
                Vec::new()
            }
            (Layer::Globals, _) => Vec::new(),
            (Layer::Square { input, weights }, Packed::Square(_, back)) => {
                let spectrum = &mut self.error_spectrum;
                ErrorSpectrum { size, errors: &error, spectrum }.run_on(processor);
                let (left, sums) = (&self.spectra[id], &mut self.sums[weights]);
                OuterProducts { left, right: spectrum, step: TERMS, sums }.run_on(processor);
                winograd::analyse(processor, size, &error, spectrum);
                vec![(input, back.apply_to_spectrum(processor, size, spectrum))]
            }
            (Layer::Linear { input, weights }, Packed::Linear(_, back)) => {
                let (left, sums) = (&outputs[input], &mut self.sums[weights]);
                OuterProducts { left, right: &error, step: 1, sums }.run_on(processor);
                vec![(input, back.apply(processor, &error))]
            }
            (Layer::Norm { input, scales, shifts }, _) => {
                silence(&mut error, &outputs[id]);
                for (errors, inputs) in error.iter_mut().zip(outputs[input].iter()) {
                    add(self.sums[shifts].row_mut(0), errors);
                    let channels =
                        self.sums[scales].row_mut(0).iter_mut().zip(snapshot.row(scales));
                    for ((error, input), (sum, scale)) in
                        errors.iter_mut().zip(inputs).zip(channels)
                    {
                        *sum += *error * input;
                        *error *= scale;
                    }
                }
                vec![(input, error)]
            }
            (Layer::Bias { input, shifts, has_relu }, _) => {
                if has_relu {
                    silence(&mut error, &outputs[id]);
                }
                self.sums[shifts].add(&gathered(&error, 1));
                vec![(input, error)]
            }
            (Layer::Pool { input, pooling }, _) => {
                vec![(input, unpooled(pooling, size, &outputs[input], &outputs[id], &error))]
            }
            (Layer::Sum { input, other }, _) => {
                vec![(other, gathered(&error, outputs[other].rows())), (input, error)]
            }
            _ => unreachable!("layers with weights are packed"),
        }
    }
}

/// No error passes a ReLU that was shut.
fn silence(errors: &mut Matrix, outputs: &Matrix) {
    for (error, &output) in errors.values_mut().iter_mut().zip(outputs.values()) {
        *error = if output > 0.0 { *error } else { 0.0 };
    }
}

/// Adds up even shares of the rows.
fn gathered(errors: &Matrix, rows: usize) -> Matrix {
    let (mut sums, mut parts) = (Matrix::zeros(rows, errors.columns()), errors.iter());
    for sum in sums.iter_mut() {
        parts.by_ref().take(errors.rows() / rows).for_each(|part| add(sum, part));
    }
    sums
}

fn unpooled(
    pooling: Pooling,
    size: Size,
    input: &Matrix,
    pooled: &Matrix,
    error: &Matrix,
) -> Matrix {
    let (channels, measure) = (input.columns(), Pooling::measure(size));
    let third = if pooling == Pooling::Area { measure * measure - 0.1 } else { 0.0 };
    let mut errors = Matrix::zeros(input.rows(), channels);
    errors.add_spread(&Matrix::from_fn(error.rows(), channels, |board, channel| {
        let part = |place: usize| error.row(board)[place * channels + channel];
        (part(0) + measure * part(1) + third * part(2)) / size.area() as f32
    }));
    if pooling == Pooling::Peak {
        for (row, (errors, inputs)) in errors.iter_mut().zip(input.iter()).enumerate() {
            let [peaks, backward] =
                [pooled, error].map(|it| &it.row(row / size.area())[2 * channels..]);
            for ((error, input), (peak, backward)) in
                errors.iter_mut().zip(inputs).zip(peaks.iter().zip(backward))
            {
                *error += if input == peak { *backward } else { 0.0 };
            }
        }
    }
    errors
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use tengen::board::{Point, Stone};
    use tengen::engine::go::Position;
    use tengen::engine::go::network::Network;
    use tengen::game::Move;
    use tengen::go::{Game, RuleSet};

    use super::*;
    use crate::optimiser::Optimiser;

    #[test]
    fn a_student_learns_a_position_and_its_file_gives_what_it_learned() {
        let game = Game::new(Size::new(7, 6).unwrap(), RuleSet::Chinese);
        let mut position = Position::new(game, Stone::Black, 7.5);
        position.play(Move::Place(Point::new(2, 3)));
        let (inputs, processor) = ([position.inputs()], Processor::best());
        let taught = Network::built_in().evaluate(&inputs).remove(0);
        let samples = [Sample::new(&position, &inputs[0], &taught)];

        let mut model = Model::random(&mut StdRng::seed_from_u64(1));
        let (mut learner, mut optimiser) =
            (Learner::new(&model), Optimiser::new(&model, processor));
        for step in (0..80).rev() {
            learner.learn(&Snapshot::new(&model, processor), &samples);
            let gradients = learner.take_gradients(&model, processor);
            optimiser.step(&mut model, gradients, 0.0001 * step as f32);
        }

        let mut file = Vec::new();
        model.write(&mut file).unwrap();
        let learned = Network::read(&file[..], processor).unwrap().evaluate(&inputs).remove(0);
        let misses =
            learned.ownership.iter().zip(&taught.ownership).map(|(a, b)| a.tanh() - b.tanh());
        assert!(misses.map(f32::abs).fold(0.0, f32::max) < 0.15);
        assert!((learned.lead - taught.lead).abs() < 1.5);
    }
}
