use std::io;
use std::path::Path;
use std::time::Duration;

use tengen::app::{Device, Hardware, SoundOutput};

/// A device that refuses to power off, and on which every sound card opens.
pub struct Simulated;

impl Device for Simulated {
    fn may_power_off(&self) -> bool {
        true
    }

    fn power_off(&self) -> io::Result<()> {
        Err(io::Error::other("asked"))
    }

    fn first_that_opens(&self, outputs: &[SoundOutput]) -> Option<SoundOutput> {
        outputs.first().cloned()
    }

    fn inspect(&self, _: &Path) -> Hardware {
        Hardware {
            model: "Raspberry Pi 5 Model B Rev 1.0".into(),
            display: "DSI-1, 800×480 (drm-rp1-dsi)".into(),
            touchscreens: Vec::new(),
            free_bytes: Some(27_460_000_000),
            frame_times: [9, 30, 4].map(Duration::from_millis).into(),
        }
    }
}
