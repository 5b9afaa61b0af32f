//! Playing the sounds.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod output;

use std::cell::LazyCell;
use std::sync::mpsc;

use crate::app::{Sound, SoundOutput};

type Request = (Sound, f32, Vec<SoundOutput>);

/// Plays sounds on a thread that starts with the first one. Without a device it is silent.
pub fn speaker() -> impl Fn(Sound, f32, Vec<SoundOutput>) {
    let queue = LazyCell::new(start_thread);
    move |sound, loudness, outputs| _ = queue.send((sound, loudness, outputs))
}

#[cfg(feature = "kms")]
pub fn first_that_opens(outputs: &[SoundOutput]) -> Option<SoundOutput> {
    output::Output::open()?.play(outputs, |_| Vec::new()).cloned()
}

fn start_thread() -> mpsc::Sender<Request> {
    let (queue, sounds) = mpsc::channel::<Request>();
    std::thread::spawn(move || {
        let Some(output) = output::Output::open() else { return };
        while let Ok(sound) = sounds.recv() {
            // Play only the newest sound, since any queued before it are stale.
            let (sound, loudness, outputs) = sounds.try_iter().last().unwrap_or(sound);
            output.play(&outputs, |rate| sound.samples(loudness, rate));
        }
    });
    queue
}
