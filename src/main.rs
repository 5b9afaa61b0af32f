// Windows would open a console behind the window.
#![cfg_attr(feature = "desktop", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    // The commands still print where they were typed. A double click has no console to join.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    tengen::run()
}
