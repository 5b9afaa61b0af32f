use tengen::app::Sound;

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
        let peak = |part: &[i16]| part.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        assert!((3_000..25_000).contains(&peak(&samples)), "{sound:?}");
        assert!(samples[0] == 0 && peak(&samples[samples.len() - 100..]) < 30, "{sound:?}");
    }
}
