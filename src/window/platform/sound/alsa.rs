//! ALSA, loaded at run time so that neither building nor starting depends on it.
#![allow(unsafe_code, reason = "a binding to a C library")]

use std::ffi::{CString, c_char, c_int, c_long, c_uint, c_ulong, c_void};

use libloading::Library;

use crate::app::SoundOutput;

type Pcm = *mut c_void;

const PLAYBACK: c_int = 0;
const SIGNED_16_BIT: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;
const RATE: c_uint = 44_100;
const LATENCY_MICROSECONDS: c_uint = 50_000;

pub struct Output {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    drain: unsafe extern "C" fn(Pcm) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    /// Keeps the functions above loaded.
    _library: Library,
}

type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// A machine without a sound card would otherwise get eight lines of errors for each stone.
extern "C" fn ignore_error(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

impl Output {
    pub fn open() -> Option<Self> {
        Self::load().ok()
    }

    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: libasound is safe to load at any time, and each type is that of its
        // declaration in alsa/pcm.h or alsa/error.h. The handler reads none of its arguments.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            let set_handler = library.get::<unsafe extern "C" fn(ErrorHandler) -> *mut c_void>(
                b"snd_lib_error_set_local",
            )?;
            set_handler(ignore_error);
            Ok(Self {
                open: *library.get(b"snd_pcm_open")?,
                set_params: *library.get(b"snd_pcm_set_params")?,
                write: *library.get(b"snd_pcm_writei")?,
                drain: *library.get(b"snd_pcm_drain")?,
                close: *library.get(b"snd_pcm_close")?,
                _library: library,
            })
        }
    }

    /// Plays on the first output that opens, and returns that. It is opened for each sound, so that
    /// an idle Tengen does not hold it.
    pub fn play<'a>(
        &self,
        outputs: &'a [SoundOutput],
        samples_at: impl FnOnce(u32) -> Vec<i16>,
    ) -> Option<&'a SoundOutput> {
        let samples = samples_at(RATE);
        outputs.iter().find(|output| self.play_on(output, &samples))
    }

    fn play_on(&self, output: &SoundOutput, samples: &[i16]) -> bool {
        let name = match output {
            SoundOutput::SystemDefault => "default".into(),
            // Unlike `plughw`, it knows what a card needs, such as HDMI's framing.
            SoundOutput::Card(card) => format!("sysdefault:CARD={}", card.id),
        };
        let Ok(name) = CString::new(name) else { return false };
        let mut pcm: Pcm = std::ptr::null_mut();
        // SAFETY: `pcm` is used only between a successful open and the close. With one channel
        // of 16 bits a frame is one sample, so the write reads exactly the slice.
        unsafe {
            if (self.open)(&raw mut pcm, name.as_ptr(), PLAYBACK, 0) < 0 {
                return false;
            }
            let status = (self.set_params)(
                pcm,
                SIGNED_16_BIT,
                INTERLEAVED,
                1,
                RATE,
                1,
                LATENCY_MICROSECONDS,
            );
            if status >= 0 && !samples.is_empty() {
                (self.write)(pcm, samples.as_ptr().cast(), samples.len() as c_ulong);
                (self.drain)(pcm);
            }
            (self.close)(pcm);
            status >= 0
        }
    }
}
