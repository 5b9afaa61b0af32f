//! Times the real window's frames, drawn into memory with no display.

mod records;

use std::error::Error;
use std::rc::Rc;
use std::time::{Duration, Instant};

use slint::platform::software_renderer::{
    MinimalSoftwareWindow, PremultipliedRgbaColor, RepaintBufferType,
};
use slint::platform::{Key, Platform, WindowAdapter, WindowEvent};
use slint::{ComponentHandle, PhysicalSize, PlatformError, SharedString};

use super::platform::Platform as Machine;
use super::runtime::Tengen;
use crate::app::{App, BoardInput, Change, Command, Environment, Input};
use crate::board::Point;
use crate::game::{GameSetup, Level, Player, Reach, Rules};
use crate::go::{self, RuleSet};
use crate::store::Home;
use crate::store::settings::TouchMode;

const SCREEN: PhysicalSize = PhysicalSize::new(1280, 800);
const PANEL: PhysicalSize = PhysicalSize::new(800, 480);
const SAMPLES: usize = 100;

pub type Timings = Vec<(&'static str, Vec<Duration>)>;

struct Offscreen(Rc<MinimalSoftwareWindow>);

impl Platform for Offscreen {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.0.clone())
    }
}

struct Bench {
    tengen: Tengen,
    screen: Rc<MinimalSoftwareWindow>,
    pixels: Vec<PremultipliedRgbaColor>,
}

pub fn frames() -> Result<Timings, Box<dyn Error>> {
    let screen = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
    slint::platform::set_platform(Box::new(Offscreen(screen.clone())))
        .map_err(PlatformError::SetPlatformError)?;
    let folder = tempfile::tempdir()?;
    let home = Home::at(folder.path());
    let tengen = Tengen::launch(Environment::isolated(home.clone()), Machine::silent())?;
    screen.set_size(SCREEN);
    tengen.window().show()?;
    let pixels = vec![PremultipliedRgbaColor::default(); (SCREEN.width * SCREEN.height) as usize];
    let mut bench = Bench { tengen, screen, pixels };
    let go = GameSetup {
        size: go::DEFAULT_SIZE,
        rules: Rules::Go(RuleSet::default().into()),
        ..GameSetup::default()
    };
    let mut timings = vec![
        ("a stone, Gomoku", bench.stones(&GameSetup::default(), SAMPLES)),
        ("a stone, filling a 19x19 Go board", bench.stones(&go, 360)),
        ("the whole window, that board full", bench.repaints()),
        ("opening or closing Settings", bench.overlays()),
        ("the cursor, while level 10 thinks", bench.cursor_while_thinking()),
    ];
    timings.extend(bench.panel());
    timings.extend(bench.records(&home)?);
    timings.extend(bench.library(&home)?);
    Ok(timings)
}

impl Bench {
    fn panel(&mut self) -> Timings {
        self.set_screen(PANEL, TouchMode::On);
        let timings = vec![
            ("800x480, touch: a stone", self.stones(&GameSetup::default(), SAMPLES)),
            ("800x480, touch: the whole window", self.repaints()),
        ];
        self.set_screen(SCREEN, TouchMode::Off);
        timings
    }

    fn set_screen(&mut self, size: PhysicalSize, mode: TouchMode) {
        self.screen.set_size(size);
        self.send(Change::TouchMode(mode));
        // The layout takes a few frames to settle.
        (0..3).for_each(|_| _ = self.send(Input::Wake));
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

    fn repaints(&mut self) -> Vec<Duration> {
        (1..=SAMPLES as i32)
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
        self.screen.draw_if_needed(|renderer| {
            _ = renderer.render(&mut self.pixels, SCREEN.width as usize)
        });
        let elapsed = start.elapsed();
        // A pause lets the processor's caches cool, as they do between a player's inputs.
        std::thread::sleep(Duration::from_millis(10));
        elapsed
    }
}
