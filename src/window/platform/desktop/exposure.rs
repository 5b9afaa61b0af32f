//! Repainting what another window has uncovered.
//!
//! Without a compositor, X11 forgets covered pixels. Slint presents only what has changed, and
//! winit reports an exposure like any other redraw, so a second connection listens for them.

use std::error::Error;

use slint::winit_030::winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use slint::winit_030::winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

use crate::window::ui::MainWindow;

pub fn watch(native: &Window, window: slint::Weak<MainWindow>) {
    let id = match native.window_handle().map(|handle| handle.as_raw()) {
        Ok(RawWindowHandle::Xlib(handle)) => handle.window as u32,
        Ok(RawWindowHandle::Xcb(handle)) => handle.window.get(),
        _ => return,
    };
    // The thread ends with an error once the display or the event loop has gone.
    std::thread::spawn(move || _ = repaint_on_exposure(id, &window));
}

fn repaint_on_exposure(id: u32, window: &slint::Weak<MainWindow>) -> Result<(), Box<dyn Error>> {
    let (connection, _) = x11rb::connect(None)?;
    let exposures = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
    connection.change_window_attributes(id, &exposures)?.check()?;
    loop {
        if matches!(connection.wait_for_event()?, Event::Expose(exposed) if exposed.count == 0) {
            window.upgrade_in_event_loop(|window| {
                window.set_repaints(window.get_repaints().wrapping_add(1))
            })?;
        }
    }
}
