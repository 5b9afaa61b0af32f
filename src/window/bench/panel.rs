//! The frames of a small touchscreen, and how much of each reaches its display.

use std::error::Error;

use slint::PhysicalSize;

use super::{Bench, Timings};
use crate::app::{BoardInput, Change, Command, Gesture, Input};
use crate::board::Point;
use crate::game::{GameSetup, Reach};
use crate::store::Home;
use crate::store::settings::TouchMode;
use crate::window::platform::frame::Frame;

const PANEL: PhysicalSize = PhysicalSize::new(800, 480);
const SAMPLES: usize = 20;

/// For each case, the shares of the frame that were written.
pub type Shares = Vec<(&'static str, Vec<f64>)>;

pub fn panel() -> Result<(Timings, Shares), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut frame = Frame::new(PANEL);
    let draw = move |renderer: &_| frame.draw(renderer).iter().map(|it| it.columns.len()).sum();
    let mut bench = Bench::launch(&Home::at(folder.path()), PANEL, Box::new(draw))?;
    bench.share_written(&[Change::TouchMode(TouchMode::On).into()]);
    let timings = vec![
        ("a stone", bench.stones(&GameSetup::default(), 100)),
        ("the whole window", bench.repaints(SAMPLES)),
    ];

    bench.share_written(&[Input::StartGame(GameSetup::default())]);
    let (mut stones, mut aims, mut placings) = (Vec::new(), Vec::new(), Vec::new());
    for turn in 0..SAMPLES as u8 / 2 {
        let [first, second] = [2, 12].map(|row| Point::new(turn + turn / 4, row));
        stones.push(bench.share_written(&[BoardInput::Click(first, Reach::Group).into()]));
        let touch = |gesture| BoardInput::Finger(gesture, Some(second), Reach::Group).into();
        aims.push(bench.share_written(&[Gesture::Press, Gesture::Release].map(touch)));
        placings.push(bench.share_written(&[Command::Place.into()]));
    }
    let shares =
        vec![("a stone", stones), ("aiming with a finger", aims), ("placing that stone", placings)];
    Ok((timings, shares))
}

impl Bench {
    /// Over all the frames until the window is at rest again.
    fn share_written(&mut self, inputs: &[Input]) -> f64 {
        let before = self.copied;
        inputs.iter().for_each(|input| _ = self.send(input.clone()));
        self.frame(|_| ());
        while self.screen.has_active_animations() {
            self.frame(|_| ());
        }
        (self.copied - before) as f64 / f64::from(PANEL.width * PANEL.height)
    }
}
