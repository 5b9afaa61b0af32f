use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// A logout, a shutdown or Ctrl+C saves the clocks as Quit does. The event loop must be running.
pub fn quit_on_signals() {
    let Ok(mut signals) = Signals::new([SIGHUP, SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        let mut signals = signals.forever();
        signals.next();
        _ = slint::quit_event_loop();
        // A second signal means that quitting is stuck.
        if let Some(signal) = signals.next() {
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}
