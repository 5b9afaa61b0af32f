//! Running under a window system.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use slint::winit_030::winit::event::{ElementState, TouchPhase, WindowEvent};
use slint::winit_030::{EventResult, WinitWindowAccessor, winit};
use slint::{ComponentHandle, LogicalPosition, PhysicalSize, PlatformError};

use crate::app::{App, Environment, Input, SystemInput};
use crate::window::platform::size::Monitor;
use crate::window::platform::touch::Contact;
use crate::window::platform::{self, Platform};
use crate::window::runtime::Tengen;

/// `first` is the input to begin with, such as a file to open.
pub fn run(first: Input, fullscreen: bool) -> Result<(), PlatformError> {
    platform::heap::use_one_arena();
    let select = || slint::BackendSelector::new().backend_name("winit".into()).select();
    #[cfg(target_os = "linux")]
    let select = || platform::spare_font::with(select);
    select()?;
    slint::set_xdg_app_id("tengen")?;
    let environment = Environment { has_file_dialogs: true, ..Environment::of_user() };
    let clipboard = Box::new(RefCell::new(platform::clipboard::System::default()));
    let platform = Platform { clipboard, monitor, hurry, ..Platform::with_speaker() };
    #[cfg(target_os = "linux")]
    let platform = Platform {
        trim_frame: |it| _ = platform::desktop::frame_memory::trim(it.size()),
        ..platform
    };
    let tengen = Tengen::launch(environment, platform)?;
    tengen.send(first);
    let window = tengen.window();
    window.window().set_fullscreen(fullscreen);
    watch_events(&tengen);

    let (weak, sender, sizer) =
        (window.as_weak(), tengen.sender().clone(), Rc::downgrade(tengen.sizer()));
    let once_created = async move {
        let Some(window) = weak.upgrade() else { return };
        let Ok(native) = window.window().winit_window().await else { return };
        let Some(sizer) = sizer.upgrade() else { return };
        sizer.report_screen();
        // In full screen Slint leaves the least size as it was, which may be more than the screen's.
        if window.window().is_fullscreen() {
            native.set_min_inner_size(None::<winit::dpi::Size>);
        }
        let fills_screen = sizer.fit_screen();
        // An X11 window manager ignores a request to maximise until the window is shown.
        native.set_maximized(
            fills_screen || sender.read(|app| app.settings().window.maximized) == Some(true),
        );
        sizer.apply_scale();
        sender.send(Input::Wake);
        #[cfg(unix)]
        platform::signals::quit_on_signals();
        #[cfg(target_os = "linux")]
        platform::desktop::exposure::watch(&native, weak);
    };
    slint::spawn_local(once_created).map_err(|error| error.to_string())?;
    window.run()
}

/// Reports what Slint does not: every click in the window, each finger, and dropped files.
fn watch_events(tengen: &Tengen) {
    let sender = tengen.sender().clone();
    let mut is_occluded = false;
    let mut pointer = LogicalPosition::default();
    let touchscreen = tengen.touchscreen();
    let mut pacer = Pacer::default();
    tengen.window().window().on_winit_window_event(move |window, event| {
        pacer.answer(window, event);
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                let logical = position.to_logical(window.scale_factor().into());
                pointer = LogicalPosition::new(logical.x, logical.y);
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } => {
                touchscreen.note_release(pointer);
            }
            WindowEvent::MouseInput { .. } if !touchscreen.admits_press(pointer) => {
                return EventResult::PreventDefault;
            }
            WindowEvent::Touch(touch) => {
                let place = touch.location.to_logical(window.scale_factor().into());
                let place = LogicalPosition::new(place.x, place.y);
                let contact = match touch.phase {
                    TouchPhase::Started => Contact::Down(place),
                    TouchPhase::Moved => Contact::Moved(place),
                    TouchPhase::Ended => Contact::Up,
                    TouchPhase::Cancelled => Contact::Cancelled,
                };
                touchscreen.report(touch.id, contact);
                return EventResult::PreventDefault;
            }
            WindowEvent::Occluded(occluded) => is_occluded = *occluded,
            WindowEvent::DroppedFile(path) => sender.send(Input::OpenBehindPin(path.clone())),
            _ => {}
        }
        // Not every window system has an event for a window that is minimised or restored.
        let is_covered = is_occluded || window.is_minimized();
        if sender.read(App::is_covered) != Some(is_covered) {
            sender.send(SystemInput::Covered(is_covered));
        }
        EventResult::Propagate
    });
}

/// Answers input with a frame at once.
#[derive(Default)]
struct Pacer {
    last_frame: Option<Instant>,
}

impl Pacer {
    /// A mouse can report far more often than frames are worth drawing.
    const SHORTEST_GAP: Duration = Duration::from_millis(8);

    fn answer(&mut self, window: &slint::Window, event: &WindowEvent) {
        let is_due = match event {
            WindowEvent::KeyboardInput { event, .. } => event.state.is_pressed(),
            WindowEvent::MouseInput { .. } | WindowEvent::Touch(_) => true,
            WindowEvent::CursorMoved { .. } => {
                self.last_frame.is_none_or(|last| last.elapsed() >= Self::SHORTEST_GAP)
            }
            _ => false,
        };
        if is_due {
            self.last_frame = Some(Instant::now());
            hurry(window);
        }
    }
}

/// Requests a redraw now. Outside Wayland, Slint would wait a whole refresh interval.
fn hurry(window: &slint::Window) {
    window.with_winit_window(winit::window::Window::request_redraw);
}

fn monitor(window: &slint::Window) -> Option<Monitor> {
    let forced = std::env::var("SLINT_SCALE_FACTOR").ok().and_then(|text| text.parse().ok());
    window.with_winit_window(|native| {
        let size =
            native.current_monitor().or_else(|| native.primary_monitor()).map(|it| it.size());
        Monitor {
            size: size.filter(|it| it.width > 0).map(|it| PhysicalSize::new(it.width, it.height)),
            scale: forced.filter(|&it| it > 0.0).unwrap_or(native.scale_factor() as f32),
        }
    })
}
