//! Positions with the teacher's opinion of them, and the files that they are kept in.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};
use tengen::board::{Orientation, Size};
use tengen::engine::go::network::{GLOBALS, Inputs, Outputs};
use tengen::engine::go::{NetOutput, Position, softmax};
use tengen::game::Move;

/// Steps in one nat of a stored logit.
const LOGIT_STEPS: f32 = 1024.0;
const ILLEGAL: i16 = i16::MIN;

/// A file is a series of these, each followed by its points, in the machine's byte order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    width: u8,
    height: u8,
    pass: i16,
    globals: [f32; GLOBALS],
    /// The chances of a win, a loss and no result.
    pub result: [f32; 3],
    pub score: f32,
    pub lead: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PointData {
    planes: u32,
    logit: i16,
    ownership: i16,
}

#[derive(Clone)]
pub struct Sample {
    pub size: Size,
    pub header: Header,
    points: Vec<PointData>,
}

impl Sample {
    pub fn new(position: &Position, inputs: &Inputs, outputs: &Outputs) -> Self {
        let size = position.size();
        let points = inputs.planes.iter().zip(&outputs.ownership).map(|(&planes, ownership)| {
            let ownership = (ownership.tanh() * f32::from(i16::MAX)) as i16;
            PointData { planes, logit: ILLEGAL, ownership }
        });
        let mut points: Vec<_> = points.collect();
        let mut result = outputs.result;
        softmax(&mut result, |logit| logit);
        let mut header = Header {
            width: size.width(),
            height: size.height(),
            pass: ILLEGAL,
            globals: inputs.globals,
            result,
            score: outputs.score,
            lead: outputs.lead,
        };
        for (at, share) in NetOutput::new(position, outputs).policy {
            *match at {
                Move::Place(point) => &mut points[size.index(point)].logit,
                Move::Pass => &mut header.pass,
            } = ((share.ln() * LOGIT_STEPS) as i16).max(ILLEGAL + 1);
        }
        Self { size, header, points }
    }

    pub fn seen(&self, view: Orientation) -> Self {
        Self { size: view.size(self.size), points: view.arrange(&self.points, self.size), ..*self }
    }

    pub fn inputs(&self) -> Inputs {
        let planes = self.points.iter().map(|point| point.planes).collect();
        Inputs { size: self.size, planes, globals: self.header.globals }
    }

    /// For each point and then the pass, where it is legal.
    pub fn logits(&self) -> impl Iterator<Item = Option<f32>> {
        let stored = self.points.iter().map(|point| point.logit).chain([self.header.pass]);
        stored.map(|logit| (logit != ILLEGAL).then(|| f32::from(logit) / LOGIT_STEPS))
    }

    /// For each point, with whether a stone stands on it.
    pub fn ownership(&self) -> impl Iterator<Item = (f32, bool)> {
        const STONE_PLANES: u32 = 0b110;
        self.points.iter().map(|point| {
            (f32::from(point.ownership) / f32::from(i16::MAX), point.planes & STONE_PLANES != 0)
        })
    }

    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(bytes_of(&self.header))?;
        output.write_all(cast_slice(&self.points))
    }

    /// Up to the first that is cut short, since the file may still be growing.
    pub fn read_all(path: &Path) -> io::Result<impl Iterator<Item = Self>> {
        let mut input = BufReader::new(File::open(path)?);
        Ok(std::iter::from_fn(move || {
            let mut header = Header::zeroed();
            input.read_exact(bytes_of_mut(&mut header)).ok()?;
            let size = Size::new(header.width, header.height)?;
            let mut points = vec![PointData::zeroed(); size.area()];
            input.read_exact(cast_slice_mut(&mut points)).ok()?;
            Some(Self { size, header, points })
        }))
    }
}
