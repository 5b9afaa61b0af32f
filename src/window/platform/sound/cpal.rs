//! The system's own audio on Windows and macOS.

use std::time::Duration;

use cpal::Sample;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::app::SoundOutput;

/// Extra time for the system to play the samples that it has buffered.
const LATENCY: Duration = Duration::from_millis(100);

pub struct Output(cpal::Host);

impl Output {
    pub fn open() -> Option<Self> {
        Some(Self(cpal::default_host()))
    }

    /// The system's default device is looked up for each sound, since headphones come and go.
    pub fn play(&self, _: &[SoundOutput], samples_at: impl FnOnce(u32) -> Vec<i16>) {
        let Some(device) = self.0.default_output_device() else { return };
        let Ok(format) = device.default_output_config() else { return };
        let (rate, channels) = (format.sample_rate(), format.channels().into());
        let mut samples = samples_at(rate).into_iter();
        let length = Duration::from_secs(samples.len() as u64) / rate;
        let fill = move |buffer: &mut [f32], _: &cpal::OutputCallbackInfo| {
            for frame in buffer.chunks_mut(channels) {
                frame.fill(samples.next().map_or(0.0, f32::from_sample));
            }
        };
        if let Ok(stream) = device.build_output_stream(format.into(), fill, |_| {}, None)
            && stream.play().is_ok()
        {
            std::thread::sleep(length + LATENCY);
        }
    }
}
