//! What a device is made of and how it does, for its owner to report, with a test of its touch.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use tr::tr;

use crate::app::context::Context;
use crate::app::device::{Hardware, SoundOutput};
use crate::app::effect::Effect;
use crate::app::jobs::{self, Job};
use crate::app::sound::Sound;

const REFRESH: Duration = Duration::from_secs(2);
/// The targets of the touch test, as shares of the screen's width and height.
const TARGETS: [(f32, f32); 5] = [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9), (0.5, 0.5)];

struct Findings {
    hardware: Hardware,
    addresses: Vec<IpAddr>,
    /// The outputs are tried again only when they have changed.
    outputs: Vec<SoundOutput>,
    sound: Option<SoundOutput>,
}

pub struct AboutDevice {
    findings: Option<Findings>,
    inspection: Option<Job<Findings>>,
    next_inspection: Instant,
    /// How far each touch of the test was from its target, in pixels. `None` before the first test.
    misses: Option<Vec<f32>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeviceInput {
    TestSound,
    TestTouch,
    /// A touch, so many pixels from its target.
    Touched(f32),
}

impl AboutDevice {
    pub const fn new(cx: &Context) -> Self {
        Self { findings: None, inspection: None, next_inspection: cx.now, misses: None }
    }

    /// Where to touch next, while the test runs.
    pub fn target(&self) -> Option<(f32, f32)> {
        TARGETS.get(self.misses.as_ref()?.len()).copied()
    }

    /// Each fact, after its name.
    pub fn facts(&self) -> Vec<(String, String)> {
        let Some(Findings { hardware, addresses, sound, .. }) = &self.findings else {
            return Vec::new();
        };
        let sound = sound.as_ref().map(|output| match output {
            SoundOutput::SystemDefault => tr!("The system’s default"),
            SoundOutput::Card(card) => card.name.clone(),
        });
        let addresses: Vec<_> = addresses.iter().map(IpAddr::to_string).collect();
        let facts = [
            (tr!("Model"), hardware.model.clone()),
            (tr!("Display"), hardware.display.clone()),
            (tr!("Frame time"), frame_time(&hardware.frame_times).unwrap_or_default()),
            (tr!("Touchscreen"), hardware.touchscreens.join("\n")),
            (tr!("Sound card"), sound.unwrap_or_default()),
            (tr!("Free space"), hardware.free_bytes.map(space).unwrap_or_default()),
            (tr!("Address"), addresses.join("\n")),
            (tr!("Version"), env!("CARGO_PKG_VERSION").into()),
        ];
        let or_none = |text: String| if text.is_empty() { tr!("None found") } else { text };
        let facts = facts.map(|(name, text)| (name, or_none(text)));
        self.touch_result().into_iter().chain(facts).collect()
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.inspection.is_none().then_some(self.next_inspection)
    }

    pub(super) fn update(&mut self, input: DeviceInput, cx: &mut Context) {
        match input {
            DeviceInput::TestSound => cx.emit(Effect::Play(Sound::Win, 1.0)),
            DeviceInput::TestTouch => self.misses = Some(Vec::new()),
            DeviceInput::Touched(miss) if self.target().is_some() => {
                self.misses.get_or_insert_default().push(miss);
            }
            DeviceInput::Touched(_) => {}
        }
    }

    pub(super) fn poll(&mut self, cx: &Context) {
        if let Some(findings) = jobs::finished(&mut self.inspection) {
            (self.findings, self.next_inspection) = (Some(findings), cx.now + REFRESH);
        }
        if self.next_deadline().is_some_and(|due| due <= cx.now)
            && let Some(device) = cx.environment.device.clone()
        {
            let (home, outputs) = (cx.store.home().clone(), cx.sound_outputs());
            let (scope, last) = (cx.environment.scope, self.findings.as_ref());
            let known = last.filter(|it| it.outputs == outputs).map(|it| it.sound.clone());
            self.inspection = Some(cx.jobs.spawn(move |_| Findings {
                hardware: device.inspect(home.data()),
                addresses: scope.addresses(),
                sound: known.unwrap_or_else(|| device.first_that_opens(&outputs)),
                outputs,
            }));
        }
    }

    fn touch_result(&self) -> Option<(String, String)> {
        let misses = self.misses.as_ref().filter(|_| self.target().is_none())?;
        let worst = misses.iter().copied().fold(0.0, f32::max).round();
        Some((tr!("Touch test"), tr!("Up to {} pixels off", worst)))
    }
}

fn frame_time(times: &[Duration]) -> Option<String> {
    let mut times = times.to_vec();
    times.sort();
    let text = |time: &Duration| format!("{:.1}", time.as_secs_f64() * 1e3);
    let (median, slowest) = (text(times.get(times.len() / 2)?), text(times.last()?));
    Some(tr!("Median {} ms, slowest {} ms", median, slowest))
}

fn space(bytes: u64) -> String {
    match bytes / 1_000_000 {
        megabytes @ ..1000 => format!("{megabytes} MB"),
        megabytes => format!("{:.1} GB", megabytes as f64 / 1e3),
    }
}
