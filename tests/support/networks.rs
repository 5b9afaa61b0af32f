//! Small networks of arbitrary weights in KataGo's text format, with every kind of layer.

use std::fmt::Write;

const WIDTH: usize = 10;
const NARROW: usize = 6;

/// The same for a version on every run.
pub fn arbitrary(version: u32) -> String {
    let mut it = Writer { text: String::new(), version, state: version };
    it.say(&format!("arbitrary {version} 22 19"));
    if version >= 13 {
        it.say("20 24 20 30 40 0.25 30");
    }
    let unused = |count| if version >= 15 { " 0".repeat(count) } else { String::new() };
    it.say(&format!("{} trunk 3 {WIDTH} {NARROW} {NARROW} 4 4 {}", unused(8), unused(6)));
    it.convolution(if version == 8 { 5 } else { 3 }, 22, WIDTH);
    it.matmul(19, WIDTH);
    it.block(WIDTH, false);
    it.block(WIDTH, true);
    it.say("nested_bottleneck_block nest 2");
    it.norm(WIDTH);
    it.convolution(1, WIDTH, NARROW);
    it.block(NARROW, true);
    it.block(NARROW, false);
    it.norm(NARROW);
    it.convolution(1, NARROW, WIDTH);
    it.norm(WIDTH);

    let policies = match version {
        ..12 => 1,
        12..16 => 2,
        _ => 4,
    };
    it.say("policy");
    it.convolution(1, WIDTH, NARROW);
    it.survey(1, WIDTH);
    it.norm(NARROW);
    it.convolution(1, NARROW, policies);
    if version >= 15 {
        it.dense(12, NARROW);
        it.activation();
    }
    it.matmul(if version >= 15 { NARROW } else { 12 }, policies);

    it.say("value");
    it.convolution(1, WIDTH, NARROW);
    it.norm(NARROW);
    it.dense(3 * NARROW, 7);
    it.activation();
    it.dense(7, 3);
    it.dense(7, if version == 8 { 4 } else { 6 });
    it.convolution(1, NARROW, 1);
    it.text
}

struct Writer {
    text: String,
    version: u32,
    state: u32,
}

impl Writer {
    fn say(&mut self, words: &str) {
        writeln!(self.text, "{words}").unwrap();
    }

    fn numbers(&mut self, count: usize, middle: f32, reach: f32) {
        for _ in 0..count {
            self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let share = (self.state >> 16) as f32 / 32768.0 - 1.0;
            write!(self.text, "{:.4} ", middle + reach * share).unwrap();
        }
        self.say("");
    }

    fn convolution(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.say(&format!("conv {side} {side} {inputs} {outputs} 1 1"));
        self.numbers(
            side * side * inputs * outputs,
            0.0,
            2.0 / side as f32 / (inputs as f32).sqrt(),
        );
    }

    fn matmul(&mut self, inputs: usize, outputs: usize) {
        self.say(&format!("matmul {inputs} {outputs}"));
        self.numbers(inputs * outputs, 0.0, 1.5 / (inputs as f32).sqrt());
    }

    fn dense(&mut self, inputs: usize, outputs: usize) {
        self.matmul(inputs, outputs);
        self.say(&format!("bias {outputs}"));
        self.numbers(outputs, 0.0, 0.3);
    }

    fn activation(&mut self) {
        self.say(if self.version >= 11 { "act ACTIVATION_MISH" } else { "act" });
    }

    fn norm(&mut self, channels: usize) {
        self.say(&format!("norm {channels} 0.001 1 1"));
        for middle in [0.0, 1.0, 1.0, 0.1] {
            self.numbers(channels, middle, 0.3);
        }
        self.activation();
    }

    fn survey(&mut self, side: usize, inputs: usize) {
        self.convolution(side, inputs, 4);
        self.norm(4);
        self.matmul(12, NARROW);
    }

    fn block(&mut self, channels: usize, has_survey: bool) {
        self.say(if has_survey { "gpool_block block" } else { "ordinary_block block" });
        self.norm(channels);
        self.convolution(3, channels, NARROW);
        if has_survey {
            self.survey(3, channels);
        }
        self.norm(NARROW);
        self.convolution(3, NARROW, channels);
    }
}
