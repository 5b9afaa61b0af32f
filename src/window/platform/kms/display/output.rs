//! Which display to use, from what the kernel lists. Nothing is opened, so looking disturbs nothing.

use std::cmp::Reverse;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::store::file_name;

/// Connectors that lead to a built-in panel, which is the one with the touchscreen.
const PANELS: [&str; 5] = ["DSI", "DPI", "SPI", "LVDS", "eDP"];

/// It compares equal for as long as the same display stays connected in the same mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// Such as `DSI-1` or `fb1`.
    pub name: String,
    pub driver: String,
    pub(super) node: PathBuf,
    pub(super) is_connector: bool,
    rank: Rank,
    preferred_mode: Option<String>,
    /// Of its folder in sysfs. A driver that is loaded again makes a new one.
    inode: u64,
}

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Panel,
    Monitor,
    Framebuffer,
    /// What the firmware set up, through simpledrm. It claims to be connected in any case.
    Firmware,
    /// A connector that cannot tell whether anything is plugged in.
    Doubtful,
}

impl Output {
    /// Those that may be used, the best first.
    pub fn all() -> Vec<Self> {
        let connectors = folders("/sys/class/drm").filter_map(|it| Self::of_connector(&it));
        let framebuffers = folders("/sys/class/graphics").filter_map(|it| Self::of_fbdev(&it));
        let mut all: Vec<_> = connectors.chain(framebuffers).collect();
        if let Some(wanted) = Self::wanted() {
            all.retain(|it| it.name == wanted);
        }
        // The firmware's framebuffer is fb0, and an SPI panel's comes after it.
        all.sort_by_key(|it| (it.rank, Reverse(it.node.clone()), it.name.clone()));
        all
    }

    pub fn shares_card_with(&self, other: &Self) -> bool {
        self.node == other.node
    }

    pub(super) fn wanted() -> Option<String> {
        env::var("SLINT_DRM_OUTPUT").ok().filter(|name| !name.is_empty())
    }

    /// The folder has a name such as `card0-HDMI-A-1`.
    fn of_connector(folder: &Path) -> Option<Self> {
        let (card, name) = folder.file_name()?.to_str()?.split_once('-')?;
        let driver = fs::read_link(folder.with_file_name(card).join("device/driver"));
        let driver = driver.map(|it| file_name(&it)).unwrap_or_default();
        let rank = match first_line(folder, "status")?.as_str() {
            _ if name.starts_with("Writeback") => return None,
            "disconnected" => return None,
            _ if driver == "simple-framebuffer" => Rank::Firmware,
            "connected" if PANELS.iter().any(|it| name.starts_with(it)) => Rank::Panel,
            "connected" => Rank::Monitor,
            _ => Rank::Doubtful,
        };
        Some(Self {
            name: name.into(),
            driver,
            node: Path::new("/dev/dri").join(card),
            is_connector: true,
            rank,
            preferred_mode: first_line(folder, "modes"),
            inode: folder.metadata().ok()?.ino(),
        })
    }

    fn of_fbdev(folder: &Path) -> Option<Self> {
        // A KMS driver offers one too, for the console, even with nothing connected.
        let driver = first_line(folder, "name").filter(|_| !folder.join("device/drm").exists())?;
        Some(Self {
            name: file_name(folder),
            driver,
            node: Path::new("/dev").join(folder.file_name()?),
            is_connector: false,
            rank: Rank::Framebuffer,
            preferred_mode: first_line(folder, "modes"),
            inode: folder.metadata().ok()?.ino(),
        })
    }
}

fn folders(class: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(class).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn first_line(folder: &Path, attribute: &str) -> Option<String> {
    Some(fs::read_to_string(folder.join(attribute)).ok()?.lines().next()?.into())
}
