//! Times the real window's frames, drawn into memory with no display.

mod panel;
mod players;
mod records;

use std::error::Error;
use std::rc::Rc;
use std::time::{Duration, Instant};

use slint::platform::software_renderer::{
    MinimalSoftwareWindow, PremultipliedRgbaColor, RepaintBufferType, SoftwareRenderer,
};
use slint::platform::{Key, Platform, WindowAdapter, WindowEvent};
use slint::{ComponentHandle, PhysicalSize, PlatformError, SharedString};

pub use self::panel::panel;
use super::platform::Platform as Machine;
use super::runtime::Tengen;
use crate::app::{App, BoardInput, Command, Environment, Input};
use crate::board::Point;
use crate::game::{GameSetup, Level, Player, Reach, Rules};
use crate::go::{self, RuleSet};
use crate::store::Home;

const SCREEN: PhysicalSize = PhysicalSize::new(1280, 800);
const SAMPLES: usize = 100;

pub type Timings = Vec<(&'static str, Vec<Duration>)>;

struct Offscreen(Rc<MinimalSoftwareWindow>);

impl Platform for Offscreen {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.0.clone())
    }
}

/// Draws a frame, and returns how many pixels then had to be copied to a display.
type Draw = dyn FnMut(&SoftwareRenderer) -> usize;

struct Bench {
    tengen: Tengen,
    screen: Rc<MinimalSoftwareWindow>,
    draw: Box<Draw>,
    /// The sum of what `draw` has returned.
    copied: usize,
}

pub fn frames() -> Result<Timings, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let home = Home::at(folder.path());
    let mut pixels =
        vec![PremultipliedRgbaColor::default(); (SCREEN.width * SCREEN.height) as usize];
    let draw = Box::new(move |renderer: &SoftwareRenderer| {
        renderer.render(&mut pixels, SCREEN.width as usize);
        0
    });
    let mut bench = Bench::launch(&home, SCREEN, draw)?;
    let go = GameSetup {
        size: go::DEFAULT_SIZE,
        rules: Rules::Go(RuleSet::default().into()),
        ..GameSetup::default()
    };
    let mut timings = vec![
        ("a stone, Gomoku", bench.stones(&GameSetup::default(), SAMPLES)),
        ("a stone, filling a 19x19 Go board", bench.stones(&go, 360)),
        ("the whole window, that board full", bench.repaints(SAMPLES)),
        ("opening or closing Settings", bench.overlays()),
        ("the cursor, while level 10 thinks", bench.cursor_while_thinking()),
    ];
    timings.extend(bench.records(&home)?);
    timings.extend(bench.library(&home)?);
    timings.extend(bench.players(&home)?);
    Ok(timings)
}

impl Bench {
    fn launch(home: &Home, size: PhysicalSize, draw: Box<Draw>) -> Result<Self, PlatformError> {
        let screen = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
        slint::platform::set_platform(Box::new(Offscreen(screen.clone())))
            .map_err(PlatformError::SetPlatformError)?;
        let tengen = Tengen::launch(Environment::isolated(home.clone()), Machine::silent())?;
        screen.set_size(size);
        tengen.window().show()?;
        Ok(Self { tengen, screen, draw, copied: 0 })
    }

    /// Black fills the upper half of the board and White the lower, each in a scattered order.
    fn stones(&mut self, setup: &GameSetup, count: usize) -> Vec<Duration> {
        let points: Vec<Point> = setup.size.points().collect();
        let mut times = Vec::new();
        for turn in 0..count {
            if turn == 0 || self.read(|app| app.situation().is_over()) {
                self.send(Input::StartGame(setup.clone()));
            }
            let scattered = turn / 2 * 31 % (points.len() / 2);
            let point =
                points[if turn % 2 == 0 { scattered } else { points.len() - 1 - scattered }];
            times.push(self.send(BoardInput::Click(point, Reach::Group)));
        }
        times
    }

    fn repaints(&mut self, samples: usize) -> Vec<Duration> {
        (1..=samples as i32)
            .map(|count| self.frame(|bench| bench.tengen.window().set_repaints(count)))
            .collect()
    }

    fn overlays(&mut self) -> Vec<Duration> {
        let commands = [Command::Settings, Command::CloseOverlay].into_iter().cycle().take(SAMPLES);
        commands.map(|command| self.send(command)).collect()
    }

    fn cursor_while_thinking(&mut self) -> Vec<Duration> {
        let mut setup = GameSetup::default();
        setup.players.white = Player::computer(Level::STRONGEST);
        let mut times = Vec::new();
        while times.len() < SAMPLES {
            self.send(Input::StartGame(setup.clone()));
            self.frame(|bench| bench.press(Key::Return));
            for key in [Key::LeftArrow, Key::RightArrow].into_iter().cycle().take(SAMPLES) {
                let time = self.frame(|bench| bench.press(key));
                let is_thinking =
                    self.read(|app| app.mode().play().is_some_and(|it| it.is_thinking()));
                times.extend(is_thinking.then_some(time));
            }
        }
        times
    }

    fn send(&mut self, input: impl Into<Input>) -> Duration {
        self.frame(|bench| bench.tengen.send(input))
    }

    fn read<T>(&self, read: impl FnOnce(&App) -> T) -> T {
        read(&self.tengen.app())
    }

    fn press(&self, key: impl Into<SharedString>) {
        let text = key.into();
        self.screen.dispatch_event(WindowEvent::KeyPressed { text: text.clone() });
        self.screen.dispatch_event(WindowEvent::KeyReleased { text });
    }

    fn frame(&mut self, input: impl FnOnce(&Self)) -> Duration {
        let start = Instant::now();
        input(self);
        slint::platform::update_timers_and_animations();
        self.screen.draw_if_needed(|renderer| self.copied += (self.draw)(renderer));
        let elapsed = start.elapsed();
        // A pause lets the processor's caches cool, as they do between a player's inputs.
        std::thread::sleep(Duration::from_millis(10));
        elapsed
    }
}
