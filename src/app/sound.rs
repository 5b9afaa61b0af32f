//! The sounds, which are computed rather than recorded.

use std::f32::consts::TAU;

use crate::board::Stone;
use crate::game::{Event, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Stone,
    Capture,
    Tick,
    Refusal,
    Attention,
    Win,
    /// A loss to the computer, or a draw.
    End,
}

impl Sound {
    pub fn of(event: Event, computer: Option<Stone>) -> Option<Self> {
        match event {
            Event::Moved(played) if played.at == Move::Pass => Some(Self::Attention),
            Event::Moved(_) | Event::Offered(_) | Event::Redone => Some(Self::Stone),
            Event::Ended(outcome) if outcome.winner.is_none() || outcome.winner == computer => {
                Some(Self::End)
            }
            Event::Ended(_) => Some(Self::Win),
            Event::Captured(_) => Some(Self::Capture),
            Event::Countdown(_) | Event::Marked { .. } => Some(Self::Tick),
            Event::Chose(..)
            | Event::Overtime
            | Event::LowOnTime
            | Event::CountStarted
            | Event::CountDisputed(_)
            | Event::DrawDeclined => Some(Self::Attention),
            Event::Undone
            | Event::Proposed
            | Event::CountAccepted
            | Event::DrawOffered
            | Event::Paused
            | Event::Resumed => None,
        }
    }

    /// One channel at `rate` samples a second, with a loudness from 0 to 1.
    pub fn samples(self, loudness: f32, rate: u32) -> Vec<i16> {
        let tones = tones(self);
        let length = tones.iter().map(Tone::end).fold(0.0, f32::max) * rate as f32;
        let sample = |index| tones.iter().map(|it| it.at(index as f32 / rate as f32)).sum::<f32>();
        (0..length as u32)
            .map(|index| (sample(index) * loudness * f32::from(i16::MAX)) as i16)
            .collect()
    }
}

/// A sine wave that dies away.
struct Tone {
    start: f32,
    hertz: f32,
    loudness: f32,
    attack: f32,
    decay: f32,
}

impl Tone {
    const fn knock(hertz: f32, loudness: f32, decay: f32) -> Self {
        Self { start: 0.0, hertz, loudness, attack: 0.0003, decay }
    }

    const fn note(start: f32, hertz: f32, decay: f32) -> Self {
        Self { start, hertz, loudness: 0.17, attack: 0.008, decay }
    }

    fn at(&self, time: f32) -> f32 {
        let age = (time - self.start).max(0.0);
        self.loudness
            * (age / self.attack).min(1.0)
            * (-age / self.decay).exp()
            * (TAU * self.hertz * age).sin()
    }

    fn end(&self) -> f32 {
        self.start + 7.0 * self.decay
    }
}

fn tones(sound: Sound) -> Vec<Tone> {
    // The stone's own sharp click, over the board's low ring.
    let stone = [
        Tone::knock(3100.0, 0.16, 0.003),
        Tone::knock(1750.0, 0.2, 0.006),
        Tone::knock(820.0, 0.18, 0.011),
        Tone::knock(340.0, 0.12, 0.016),
    ];
    match sound {
        Sound::Stone => stone.into(),
        Sound::Capture => {
            // The prisoners drop into the bowl's lid.
            let rattle = [(0.11, 2400.0), (0.16, 2900.0), (0.19, 2100.0)];
            let rattle =
                rattle.map(|(start, hertz)| Tone { start, ..Tone::knock(hertz, 0.13, 0.005) });
            stone.into_iter().chain(rattle).collect()
        }
        Sound::Tick => vec![Tone::knock(1320.0, 0.16, 0.012)],
        Sound::Refusal => vec![Tone::note(0.0, 262.0, 0.035)],
        Sound::Attention => vec![Tone::note(0.0, 880.0, 0.03), Tone::note(0.12, 880.0, 0.03)],
        Sound::Win => vec![
            Tone::note(0.0, 523.3, 0.1),
            Tone::note(0.11, 659.3, 0.1),
            Tone::note(0.22, 784.0, 0.1),
            Tone::note(0.33, 1046.5, 0.13),
        ],
        Sound::End => vec![Tone::note(0.0, 440.0, 0.1), Tone::note(0.18, 329.6, 0.13)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_unclipped_and_fades_to_silence() {
        for sound in [
            Sound::Stone,
            Sound::Capture,
            Sound::Tick,
            Sound::Refusal,
            Sound::Attention,
            Sound::Win,
            Sound::End,
        ] {
            let samples = sound.samples(1.0, 44_100);
            let peak =
                |part: &[i16]| part.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
            assert!((3_000..25_000).contains(&peak(&samples)), "{sound:?}");
            assert!(samples[0] == 0 && peak(&samples[samples.len() - 100..]) < 30, "{sound:?}");
        }
    }
}
