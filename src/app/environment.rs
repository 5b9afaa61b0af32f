//! What the app takes from the world around it, and what a test replaces.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use chrono::NaiveDate;

use super::device::Device;
use crate::engine::SearchLimits;
use crate::net::Scope;
use crate::store::{Home, drives};

pub struct Environment {
    pub home: Home,
    pub locales: Vec<String>,
    pub today: Box<dyn Fn() -> NaiveDate>,
    /// Lists the removable drives.
    pub drives: Box<dyn Fn() -> Vec<PathBuf>>,
    /// Seeds the computer's random choices.
    pub seed: u64,
    /// The time that the computer takes over a forced move. A hard one takes a few times as long.
    pub pace: Duration,
    /// What the computer may spend on a move. The coach takes its threads and its nodes too.
    pub limits: SearchLimits,
    pub has_file_dialogs: bool,
    /// Where a network game listens and looks.
    pub scope: Scope,
    /// Set where there is no window system.
    pub device: Option<Arc<dyn Device>>,
}

/// A desktop's monitor or a device's panel, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenSize {
    pub width: f32,
    pub height: f32,
}

impl ScreenSize {
    /// The least that the layout for a mouse needs.
    pub const SMALLEST_DESKTOP: Self = Self { width: 640.0, height: 400.0 };

    pub(super) const fn fits_desktop(self) -> bool {
        self.width >= Self::SMALLEST_DESKTOP.width && self.height >= Self::SMALLEST_DESKTOP.height
    }

    /// Whether the lines of a 19×19 board would be at least 20 pixels apart.
    pub(super) const fn fits_large_board(self) -> bool {
        self.width.min(self.height) >= 400.0
    }
}

impl Environment {
    pub fn of_user() -> Self {
        Self {
            home: Home::find(),
            locales: sys_locale::get_locales().collect(),
            today: Box::new(|| chrono::Local::now().date_naive()),
            drives: Box::new(drives),
            seed: rand::random(),
            pace: Duration::from_millis(250),
            limits: SearchLimits::usual(),
            has_file_dialogs: false,
            scope: Scope::Everywhere,
            device: None,
        }
    }

    /// For tests and benchmarks: repeatable, in English, and on no network but loopback.
    pub fn isolated(home: Home) -> Self {
        Self {
            home,
            locales: Vec::new(),
            today: Box::new(NaiveDate::default),
            drives: Box::new(Vec::new),
            seed: 1,
            pace: Duration::ZERO,
            limits: SearchLimits::usual(),
            has_file_dialogs: false,
            scope: Scope::Only(std::net::Ipv4Addr::LOCALHOST.into()),
            device: None,
        }
    }
}
