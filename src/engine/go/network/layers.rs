//! The parts that a KataGo network is put together from.

use super::kernels::{Kernel, Vectors};
use super::{LANES, Linear, Matrix, Winograd};
use crate::board::Size;
use crate::engine::Processor;

/// What every layer needs to know of a batch.
#[derive(Clone, Copy)]
pub struct Pass {
    pub processor: Processor,
    pub size: Size,
}

#[derive(Clone, Debug)]
pub enum Convolution {
    Point(Linear),
    Square(Winograd),
}

impl Convolution {
    pub fn outputs(&self) -> usize {
        match self {
            Self::Point(linear) => linear.outputs(),
            Self::Square(winograd) => winograd.outputs(),
        }
    }

    pub fn apply(&self, pass: Pass, input: &Matrix) -> Matrix {
        match self {
            Self::Point(linear) => linear.apply(pass.processor, input),
            Self::Square(winograd) => winograd.apply(pass.processor, pass.size, input),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
    Silu,
}

/// A scale and a shift for each channel, and then an activation.
#[derive(Clone, Debug)]
pub struct Norm {
    scales: Matrix,
    shifts: Matrix,
    activation: Activation,
}

impl Norm {
    pub fn new(scales: &[f32], shifts: &[f32], activation: Activation) -> Self {
        let row = |values: &[f32]| Matrix::from_fn(1, values.len(), |_, channel| values[channel]);
        Self { scales: row(scales), shifts: row(shifts), activation }
    }

    pub fn shifting(shifts: &[f32]) -> Self {
        Self::new(&vec![1.0; shifts.len()], shifts, Activation::Identity)
    }

    #[must_use]
    pub fn then(self, activation: Activation) -> Self {
        Self { activation, ..self }
    }

    pub fn apply(&self, pass: Pass, input: &Matrix) -> Matrix {
        Normalisation(self, input).run_on(pass.processor)
    }
}

struct Normalisation<'a>(&'a Norm, &'a Matrix);

impl Kernel for Normalisation<'_> {
    type Output = Matrix;

    #[inline(always)]
    fn run<V: Vectors>(self, _: V) -> Matrix {
        match self.0.activation {
            Activation::Identity => self.map(|value| value),
            Activation::Relu => self.map(|value| if value > 0.0 { value } else { 0.0 }),
            Activation::Mish => self.map(mish),
            Activation::Silu => self.map(|value| value / (1.0 + (-value).exp())),
        }
    }
}

impl Normalisation<'_> {
    #[inline(always)]
    fn map(self, activate: impl Fn(f32) -> f32) -> Matrix {
        let Self(Norm { scales, shifts, .. }, input) = self;
        let (scales, shifts) = (scales.blocks(), shifts.blocks());
        let mut output = Matrix::scratch(input.rows(), input.columns());
        let rows = input.blocks().chunks_exact(scales.len());
        for (outputs, inputs) in output.blocks_mut().chunks_exact_mut(scales.len()).zip(rows) {
            for block in 0..scales.len() {
                let (mut values, scale, shift) = (inputs[block], scales[block].0, shifts[block].0);
                for lane in 0..LANES {
                    values.0[lane] = activate(values.0[lane] * scale[lane] + shift[lane]);
                }
                outputs[block] = values;
            }
        }
        output
    }
}

/// `x * tanh(ln(1 + exp(x)))`, with one exponential.
fn mish(x: f32) -> f32 {
    let power = x.min(20.0).exp();
    let grown = power * (power + 2.0);
    x * grown / (grown + 2.0)
}

/// Global pooling. Each channel gives its mean, that mean times a measure of the board's size, and
/// a third value that depends on the variant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pooling {
    /// The maximum.
    Peak,
    /// The mean times the square of the measure, so that a score can grow with the area.
    Area,
}

impl Pooling {
    fn measure(size: Size) -> f32 {
        ((size.area() as f32).sqrt() - 14.0) / 10.0
    }

    pub fn apply(self, size: Size, input: &Matrix) -> Matrix {
        let (channels, measure) = (input.columns(), Self::measure(size));
        let mut pooled = Matrix::zeros(input.rows() / size.area(), 3 * channels);
        let mut points = input.iter();
        for board in pooled.iter_mut() {
            let (means, rest) = board.split_at_mut(channels);
            let (scaled, thirds) = rest.split_at_mut(channels);
            thirds.fill(f32::MIN);
            for point in points.by_ref().take(size.area()) {
                for ((sum, peak), &value) in means.iter_mut().zip(&mut *thirds).zip(point) {
                    *sum += value;
                    *peak = if value > *peak { value } else { *peak };
                }
            }
            for ((mean, scaled), third) in means.iter_mut().zip(scaled).zip(thirds) {
                *mean /= size.area() as f32;
                *scaled = *mean * measure;
                if self == Self::Area {
                    *third = *mean * (measure * measure - 0.1);
                }
            }
        }
        pooled
    }
}

/// KataGo's global pooling bias, which gives every point information about the whole board.
#[derive(Clone, Debug)]
pub struct Survey {
    pub convolution: Convolution,
    pub norm: Norm,
    pub spread: Linear,
}

impl Survey {
    /// Adds the bias computed from `input` to `sums`, and returns the pooled features.
    pub fn apply(&self, pass: Pass, input: &Matrix, sums: &mut Matrix) -> Matrix {
        let features = self.norm.apply(pass, &self.convolution.apply(pass, input));
        let pooled = Pooling::Peak.apply(pass.size, &features);
        sums.add(pass.processor, &self.spread.apply(pass.processor, &pooled));
        pooled
    }
}

/// A residual block: two convolutions whose result is added to the trunk. Between them there may be
/// global pooling, or nested bottleneck blocks.
#[derive(Clone, Debug)]
pub struct Residual {
    pub first: (Norm, Convolution),
    pub survey: Option<Survey>,
    pub nested: Vec<Residual>,
    pub second: (Norm, Convolution),
}

impl Residual {
    pub fn apply(&self, pass: Pass, trunk: &mut Matrix) {
        let input = self.first.0.apply(pass, trunk);
        let mut middle = self.first.1.apply(pass, &input);
        if let Some(survey) = &self.survey {
            survey.apply(pass, &input, &mut middle);
        }
        self.nested.iter().for_each(|block| block.apply(pass, &mut middle));
        trunk.add(pass.processor, &self.second.1.apply(pass, &self.second.0.apply(pass, &middle)));
    }

    pub fn quantise(&mut self) {
        for (norm, convolution) in [&mut self.first, &mut self.second] {
            if let (Activation::Relu, Convolution::Square(winograd)) =
                (norm.activation, convolution)
            {
                winograd.quantise();
            }
        }
    }
}

/// A fully connected layer, with its bias and activation.
#[derive(Clone, Debug)]
pub struct Dense(pub Linear, pub Norm);

impl Dense {
    pub fn apply(&self, pass: Pass, input: &Matrix) -> Matrix {
        self.1.apply(pass, &self.0.apply(pass.processor, input))
    }
}
