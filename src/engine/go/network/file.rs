//! Builds a network from KataGo's file format, checking that each layer fits the one before.

use std::io::Read;
use std::ops::RangeInclusive;

use super::layers::{Activation, Convolution, Dense, Norm, Residual, Survey};
use super::tokens::Tokens;
use super::winograd::TERMS;
use super::{
    GLOBALS, LANES, Linear, Matrix, Network, NetworkError, PLANES, PolicyHead, Stem, ValueHead,
    Winograd,
};
use crate::engine::Processor;

const VERSIONS: RangeInclusive<u32> = 8..=17;
/// A sanity limit on the counts of channels and blocks in a file.
const LARGEST_COUNT: usize = 4096;
/// The points per unit of score output, for versions before 13, whose files do not state it.
const DEFAULT_UNIT: f32 = 20.0;
/// How the trainer begins the names of its networks. Only those are known to lose nothing by
/// being quantised.
const OWN_NAME: &str = "tengen-";

type Result<T> = std::result::Result<T, NetworkError>;

impl Network {
    /// Keeps all the weights in floats.
    pub fn read(input: impl Read, processor: Processor) -> Result<Self> {
        Self::parse(input, processor, false, &|_| true)
    }

    /// Quantises one of Tengen's own networks, if that is faster on the processor.
    ///
    /// `has_room_for` tells whether that many more bytes are free. It is asked before each layer,
    /// and early for the whole trunk, so an oversized network is refused before it fills memory.
    pub fn read_within(
        input: impl Read,
        processor: Processor,
        has_room_for: impl Fn(u64) -> bool,
    ) -> Result<Self> {
        Self::parse(input, processor, processor.has_fast_integers(), &has_room_for)
    }

    fn parse(
        input: impl Read,
        processor: Processor,
        may_quantise: bool,
        has_room_for: &dyn Fn(u64) -> bool,
    ) -> Result<Self> {
        let mut tokens = Tokens::new(input)?;
        let heading = tokens.begin().map(String::from).and_then(|it| Ok((it, tokens.number()?)));
        let (name, version) = heading.map_err(|error| match error {
            NetworkError::Damaged(_) | NetworkError::CutShort => NetworkError::Foreign,
            other => other,
        })?;
        if !VERSIONS.contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let quantises = may_quantise && name.starts_with(OWN_NAME);
        Reader { tokens, version, processor, quantises, has_room_for, weight_bytes: 0 }
            .network(name)
    }
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    version: u32,
    processor: Processor,
    /// Each block is quantised as it is read, so that the floats of only one take memory.
    quantises: bool,
    has_room_for: &'a dyn Fn(u64) -> bool,
    /// The memory that the layers so far take.
    weight_bytes: u64,
}

impl Reader<'_> {
    fn network(mut self, name: String) -> Result<Network> {
        self.expect(PLANES)?;
        self.expect(GLOBALS)?;
        let units = if self.version >= 13 { self.tokens.array(7)? } else { vec![DEFAULT_UNIT; 7] };
        if self.version >= 15 {
            if self.tokens.number::<i32>()? != 0 {
                return Err(NetworkError::HumanStyle);
            }
            self.skip(7)?;
        }

        self.tokens.begin()?;
        let count = self.count()?;
        self.skip(5)?;
        if self.version >= 15 {
            // Any other kind of norm at the trunk's tip came with the transformers.
            if self.tokens.number::<i32>()? != 0 {
                return Err(NetworkError::Transformer);
            }
            self.skip(5)?;
        }
        let (side, weights) = self.filter(PLANES)?;
        let channels = weights.columns();
        let (stem, globals) = (Stem::new(side, &weights), self.linear(GLOBALS)?);
        self.ensure(globals.outputs() == channels)?;
        let blocks = self.trunk(count, channels)?;
        let tip = self.norm(channels)?;

        let policy = self.policy_head(channels)?;
        let value = self.value_head(channels, units[1], units[3])?;
        self.tokens.finish()?;
        Ok(Network { name, processor: self.processor, stem, globals, blocks, tip, policy, value })
    }

    fn trunk(&mut self, count: usize, channels: usize) -> Result<Vec<Residual>> {
        let before = self.weight_bytes;
        let mut blocks = vec![self.block(channels, true)?];
        // A file does not state its size, but its blocks are all much alike.
        self.ensure_room((self.weight_bytes - before) * (count as u64 - 1))?;
        for _ in 1..count {
            blocks.push(self.block(channels, true)?);
        }
        Ok(blocks)
    }

    fn block(&mut self, channels: usize, may_nest: bool) -> Result<Residual> {
        let (has_survey, nests) = match self.tokens.begin()? {
            "ordinary_block" => (false, false),
            "gpool_block" => (true, false),
            "nested_bottleneck_block" if may_nest => (false, true),
            "transformer_attention_block" | "transformer_ffn_block" => {
                return Err(NetworkError::Transformer);
            }
            _ => return Err(self.tokens.unknown_layer()),
        };
        self.tokens.begin()?;
        let count = if nests { self.count()? } else { 0 };
        let first = (self.norm(channels)?, self.convolution(channels)?);
        let middle = first.1.outputs();
        let survey = has_survey.then(|| self.survey(channels, middle)).transpose()?;
        let nested = (0..count).map(|_| self.block(middle, false)).collect::<Result<_>>()?;
        let second = (self.norm(middle)?, self.convolution(middle)?);
        self.ensure(second.1.outputs() == channels)?;
        let mut block = Residual { first, survey, nested, second };
        if self.quantises {
            block.quantise();
        }
        Ok(block)
    }

    fn survey(&mut self, inputs: usize, outputs: usize) -> Result<Survey> {
        let convolution = self.convolution(inputs)?;
        let norm = self.norm(convolution.outputs())?;
        let spread = self.linear(3 * convolution.outputs())?;
        self.ensure(spread.outputs() == outputs)?;
        Ok(Survey { convolution, norm, spread })
    }

    fn policy_head(&mut self, channels: usize) -> Result<PolicyHead> {
        self.tokens.begin()?;
        if self.version >= 17 {
            self.count()?;
            self.unused_options()?;
        }
        let features = self.convolution(channels)?;
        let survey = self.survey(channels, features.outputs())?;
        let norm = self.norm(features.outputs())?;
        let moves = self.convolution(features.outputs())?;
        let (mut pass, mut inputs) = (Vec::new(), survey.spread.inputs());
        if self.version >= 15 {
            let hidden = self.hidden(inputs)?;
            inputs = hidden.0.outputs();
            pass.push(hidden);
        }
        let last = self.linear(inputs)?;
        let unbiased = Norm::shifting(&vec![0.0; last.outputs()]);
        pass.push(Dense(last, unbiased));
        Ok(PolicyHead { features, survey, norm, moves, pass })
    }

    fn value_head(
        &mut self,
        channels: usize,
        score_unit: f32,
        lead_unit: f32,
    ) -> Result<ValueHead> {
        self.tokens.begin()?;
        if self.version >= 17 {
            self.unused_options()?;
        }
        let convolution = self.convolution(channels)?;
        let width = convolution.outputs();
        let features = (convolution, self.norm(width)?);
        let hidden = self.hidden(3 * width)?;
        let (result, scores) = (self.dense(hidden.0.outputs())?, self.dense(hidden.0.outputs())?);
        self.ensure(result.0.outputs() == 3 && scores.0.outputs() >= 4)?;
        let ownership = self.convolution(width)?;
        Ok(ValueHead { features, hidden, result, scores, ownership, score_unit, lead_unit })
    }

    /// A head with one of these set would work in a way that no version describes yet.
    fn unused_options(&mut self) -> Result<()> {
        (0..3).try_for_each(|_| match self.tokens.number::<i32>()? {
            0 => Ok(()),
            _ => Err(self.tokens.unknown_layer()),
        })
    }

    fn convolution(&mut self, inputs: usize) -> Result<Convolution> {
        match self.filter(inputs)? {
            (1, weights) => Ok(Convolution::Point(Linear::new(&weights))),
            (3, weights) => Ok(Convolution::Square(Winograd::new(self.processor, &weights))),
            _ => Err(self.tokens.unknown_layer()),
        }
    }

    /// Reads a filter: its side length, and a row of weights for each input under each tap.
    fn filter(&mut self, inputs: usize) -> Result<(usize, Matrix)> {
        self.tokens.begin()?;
        let (height, width) = (self.count()?, self.count()?);
        self.expect(inputs)?;
        let outputs = self.count()?;
        let dilation = (self.count()?, self.count()?);
        if height != width || !matches!(width, 1 | 3 | 5 | 7) || dilation != (1, 1) {
            return Err(self.tokens.unknown_layer());
        }
        let taps = if width == 3 { TERMS } else { height * width };
        self.reserve(taps * inputs, outputs)?;
        Ok((width, self.matrix(height * width * inputs, outputs)?))
    }

    fn linear(&mut self, inputs: usize) -> Result<Linear> {
        self.tokens.begin()?;
        self.expect(inputs)?;
        let outputs = self.count()?;
        self.reserve(inputs, outputs)?;
        Ok(Linear::new(&self.matrix(inputs, outputs)?))
    }

    fn dense(&mut self, inputs: usize) -> Result<Dense> {
        let linear = self.linear(inputs)?;
        self.tokens.begin()?;
        self.expect(linear.outputs())?;
        let bias = self.tokens.array(linear.outputs())?;
        Ok(Dense(linear, Norm::shifting(&bias)))
    }

    fn hidden(&mut self, inputs: usize) -> Result<Dense> {
        let Dense(linear, bias) = self.dense(inputs)?;
        Ok(Dense(linear, bias.then(self.activation()?)))
    }

    /// A batch norm, and the activation that always follows one.
    fn norm(&mut self, channels: usize) -> Result<Norm> {
        self.tokens.begin()?;
        self.expect(channels)?;
        let epsilon: f32 = self.tokens.number()?;
        let (has_scale, has_bias) = (self.tokens.number::<u8>()?, self.tokens.number::<u8>()?);
        let (means, variances) = (self.tokens.array(channels)?, self.tokens.array(channels)?);
        let mut optional = |flag, usual| match flag {
            0 => Ok(vec![usual; channels]),
            _ => self.tokens.array(channels),
        };
        let (mut scales, mut shifts) = (optional(has_scale, 1.0)?, optional(has_bias, 0.0)?);
        for channel in 0..channels {
            scales[channel] /= (variances[channel] + epsilon).sqrt();
            shifts[channel] -= means[channel] * scales[channel];
        }
        self.ensure(scales.iter().all(|scale| scale.is_finite()))?;
        Ok(Norm::new(&scales, &shifts, self.activation()?))
    }

    fn activation(&mut self) -> Result<Activation> {
        self.tokens.begin()?;
        if self.version < 11 {
            return Ok(Activation::Relu);
        }
        match self.tokens.begin()? {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            "ACTIVATION_SILU" => Ok(Activation::Silu),
            _ => Err(self.tokens.unknown_layer()),
        }
    }

    fn matrix(&mut self, rows: usize, columns: usize) -> Result<Matrix> {
        let values = self.tokens.array(rows * columns)?;
        Ok(Matrix::from_fn(rows, columns, |row, column| values[row * columns + column]))
    }

    /// Accounts for a matrix of weights that is about to be read.
    fn reserve(&mut self, rows: usize, columns: usize) -> Result<()> {
        let bytes = rows as u64 * (columns.next_multiple_of(LANES) * size_of::<f32>()) as u64;
        self.weight_bytes += bytes;
        // While loading, the weights are also held as bytes and as plain floats.
        self.ensure_room(3 * bytes)
    }

    fn ensure_room(&self, bytes: u64) -> Result<()> {
        if (self.has_room_for)(bytes) { Ok(()) } else { Err(NetworkError::OutOfMemory) }
    }

    fn count(&mut self) -> Result<usize> {
        let count = self.tokens.number()?;
        self.ensure((1..=LARGEST_COUNT).contains(&count)).map(|()| count)
    }

    fn expect(&mut self, count: usize) -> Result<()> {
        let found = self.count()?;
        self.ensure(found == count)
    }

    fn skip(&mut self, numbers: usize) -> Result<()> {
        (0..numbers).try_for_each(|_| self.tokens.number::<i32>().map(drop))
    }

    fn ensure(&self, is_sound: bool) -> Result<()> {
        if is_sound { Ok(()) } else { Err(self.tokens.damage()) }
    }
}
