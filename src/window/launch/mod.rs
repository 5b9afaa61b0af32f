//! Starting the window on a backend.

#[cfg(feature = "desktop")]
mod desktop;
#[cfg(feature = "kms")]
mod kms;

#[cfg(not(feature = "kms"))]
pub use self::desktop::run;

/// A build with both backends takes the display only where no window system has it.
#[cfg(feature = "kms")]
pub fn run(first: crate::app::Input, _fullscreen: bool) -> Result<(), slint::PlatformError> {
    #[cfg(feature = "desktop")]
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some()) {
        return desktop::run(first, _fullscreen);
    }
    kms::run(first).map_err(|error| error.to_string().into())
}
