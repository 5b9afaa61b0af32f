//! Running with no window system, on a display and input devices of its own.

use std::env;
use std::error::Error;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use slint::ComponentHandle;
use slint::platform::WindowEvent;

use crate::app::{Environment, Input, SystemInput};
use crate::store::settings::Rotation;
use crate::window::platform::kms::backend::{self, Inbox};
use crate::window::platform::kms::console::Console;
use crate::window::platform::kms::input::{self, InputDevices};
use crate::window::platform::kms::machine::{self, Machine};
use crate::window::platform::kms::screen::Screen;
use crate::window::platform::{Platform, heap, signals, spare_font};
use crate::window::runtime::Tengen;

struct EventLoop {
    tengen: Tengen,
    screen: Screen,
    input: InputDevices,
    inbox: Inbox,
    /// Tells of displays and sound cards that come or go.
    hotplug: udev::MonitorSocket,
    /// How the panel is mounted, in degrees. The player's setting turns it further.
    mounting: i32,
}

pub fn run(first: Input) -> Result<(), Box<dyn Error>> {
    heap::use_one_arena();
    let (window, inbox) = spare_font::with(backend::install)?;
    // It listens before the display is chosen, so that no change falls in between.
    let monitor = udev::MonitorBuilder::new()?.match_subsystem("sound")?;
    let hotplug = monitor.match_subsystem("drm")?.match_subsystem("graphics")?.listen()?;
    let machine = Arc::new(Machine::default());
    let screen = Screen::open(window, Arc::clone(&machine))?;
    let _console = Console::take();

    let environment = Environment { device: Some(machine.clone()), ..Environment::of_user() };
    let platform = Platform {
        default_scale: variable("SLINT_SCALE_FACTOR").filter(|it| (0.25..=8.0).contains(it)),
        set_backlight: Box::new(machine::set_backlight),
        ..Platform::with_speaker()
    };
    let tengen = Tengen::launch(environment, platform)?;
    let input = InputDevices::open(tengen.window(), tengen.touchscreen(), machine)?;
    let mounting = variable("SLINT_KMS_ROTATION").unwrap_or(0);
    let mut event_loop = EventLoop { tengen, screen, input, inbox, hotplug, mounting };
    event_loop.fit_screen();

    let tengen = &event_loop.tengen;
    tengen.window().show()?;
    tengen.window().window().dispatch_event(WindowEvent::WindowActiveChanged(true));
    tengen.send(SystemInput::SoundCards(machine::sound_cards()));
    tengen.send(first);
    if let Some(problem) = input::problem() {
        _ = writeln!(io::stderr(), "tengen: {problem}");
        tengen.send(SystemInput::NoInputDevice(problem));
    }
    signals::quit_on_signals();
    Ok(event_loop.run()?)
}

impl EventLoop {
    fn run(&mut self) -> io::Result<()> {
        loop {
            // Animations begin at the time that this sets, so it comes before any input.
            slint::platform::update_timers_and_animations();
            if !self.inbox.serve() {
                return Ok(());
            }
            if self.hotplug.iter().count() > 0 {
                self.screen.follow_hardware();
                self.tengen.send(SystemInput::SoundCards(machine::sound_cards()));
            }
            let next_repeat = self.input.dispatch(self.screen.rotation())?;
            self.fit_screen();
            // This time it runs the markup's handlers for what has just changed.
            slint::platform::update_timers_and_animations();
            let next_frame = self.screen.draw();
            let next_timer = slint::platform::duration_until_next_timer_update();
            let next_timer = next_timer.map(|wait| Instant::now() + wait);
            self.sleep([next_repeat, next_frame, next_timer].into_iter().flatten().min())?;
        }
    }

    fn fit_screen(&mut self) {
        let chosen = self.tengen.app().panel().unwrap_or_default().rotation;
        if self.screen.fit(Rotation::of_degrees(self.mounting % 360 + chosen.degrees())) {
            self.tengen.sizer().apply_scale();
        }
    }

    /// Until the deadline, or until anything happens.
    fn sleep(&self, deadline: Option<Instant>) -> io::Result<()> {
        let sources = [self.inbox.as_fd(), self.input.as_fd(), self.hotplug.as_fd()];
        let wait = deadline.map(|it| it.saturating_duration_since(Instant::now()));
        let wait = wait.and_then(|it| Timespec::try_from(it).ok());
        let mut watched = sources.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN));
        match poll(&mut watched, wait.as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

fn variable<T: std::str::FromStr>(name: &str) -> Option<T> {
    env::var(name).ok()?.parse().ok()
}
