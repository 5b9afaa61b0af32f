//! Running with no window system, on a display and input devices of its own.

use std::cell::Cell;
use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, PlatformError};

use crate::app::{Environment, Input, SystemInput};
use crate::store::Home;
use crate::store::settings::{self, Rotation};
use crate::window::platform::kms::input::InputDevices;
use crate::window::platform::kms::{checks, system};
use crate::window::platform::{Device, Platform, heap, signals, spare_font};
use crate::window::runtime::Tengen;

/// The total rotation, which the backend reads once. The user may set it for the panel's mounting.
const WHOLE_TURN: &str = "SLINT_KMS_ROTATION";
/// The part of the total rotation that Tengen added when it restarted itself.
const OWN_TURN: &str = "TENGEN_ROTATION";

pub fn run(first: Input) -> Result<(), PlatformError> {
    heap::use_one_arena();
    checks::display()?;
    let own_turn = turn(OWN_TURN);
    if own_turn.is_none() {
        let saved = settings::File::read(&Home::find().settings()).unwrap_or_default().settings().0;
        if saved.screen.rotation != Rotation::None {
            return Err(restart(saved.screen.rotation, env::args_os().skip(1)));
        }
    }
    match play(first, own_turn.unwrap_or_default()).map_err(checks::explain)? {
        Some(rotation) => Err(restart(rotation, [])),
        None => Ok(()),
    }
}

/// Returns the rotation to start again with, if one was asked for. By then everything is saved.
fn play(first: Input, rotation: Rotation) -> Result<Option<Rotation>, PlatformError> {
    let input = Rc::new(InputDevices::new(turn(WHOLE_TURN).unwrap_or_default()));
    let hook = Rc::clone(&input);
    spare_font::ensure(|| {
        let selector = slint::BackendSelector::new().backend_name("linuxkms".into());
        selector.with_libinput_event_hook(move |event| hook.take(event)).select()
    })?;

    let wanted = Rc::new(Cell::new(None));
    let device = Device {
        rotation,
        default_scale: env::var("SLINT_SCALE_FACTOR")
            .ok()
            .and_then(|text| text.parse().ok())
            .filter(|it| (0.25..=8.0).contains(it)),
        restart: Box::new({
            let wanted = Rc::clone(&wanted);
            move |rotation| {
                wanted.set(Some(rotation));
                _ = slint::quit_event_loop();
            }
        }),
        set_backlight: Box::new(system::set_backlight),
        may_power_off: system::may_power_off,
        power_off: system::power_off,
    };
    let _console = system::Console::take();
    let platform = Platform { device: Some(device), ..Platform::with_speaker() };
    let tengen = Tengen::launch(Environment::of_user(), platform)?;
    input.connect(tengen.window(), tengen.touchscreen());
    tengen.window().show()?;
    tengen.sizer().apply_scale();
    tengen.send(first);
    if let Some(problem) = checks::input() {
        _ = writeln!(io::stderr(), "tengen: {problem}");
        tengen.send(SystemInput::NoInputDevice(problem));
    }
    slint::Timer::single_shot(Duration::ZERO, signals::quit_on_signals);
    slint::run_event_loop()?;
    Ok(wanted.get())
}

fn turn(variable: &str) -> Option<Rotation> {
    Some(Rotation::of_degrees(env::var(variable).ok()?.parse().ok()?))
}

/// Re-executes the program with a new rotation. Returns only on failure.
fn restart(rotation: Rotation, arguments: impl IntoIterator<Item = OsString>) -> PlatformError {
    let [whole, own] = [WHOLE_TURN, OWN_TURN].map(|name| turn(name).unwrap_or_default().degrees());
    let whole = Rotation::of_degrees(whole - own + rotation.degrees());
    let turns = [(WHOLE_TURN, whole), (OWN_TURN, rotation)];
    let error = spare_font::own_command().map_or_else(
        |error| error,
        |mut it| {
            it.args(arguments).envs(turns.map(|(name, it)| (name, it.degrees().to_string()))).exec()
        },
    );
    format!("it could not start again to turn the screen: {error}").into()
}
