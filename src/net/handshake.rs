//! From a new socket to an encrypted channel: SPAKE2 turns the code into a key, and Noise uses it.

use std::io;
use std::net::TcpStream;
use std::time::Duration;

use snow::HandshakeState;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::channel::{Channel, Frames};
use super::wire::VERSION;
use super::{Code, Ending};

const MAGIC: &[u8] = b"TENGEN";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// The time limit for a whole handshake.
const TIME: Duration = Duration::from_secs(5);

// The last byte of the guest's greeting, and of the host's.
const BY_CODE: u8 = 0;
const BY_KEY: u8 = 1;
const WELCOME: u8 = 0;
const BUSY: u8 = 1;

type Key = [u8; 32];

/// A guest's credential: the code the first time, and then the offer's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Code(Code),
    Key(Key),
}

/// The host's part in a handshake.
pub trait Authenticator {
    /// What would let a guest in now.
    fn pass(&self, by_code: bool) -> Option<Pass>;

    /// Whether to admit a guest. `is_known` says whether they proved that they know `pass`.
    fn admits(&self, pass: Pass, is_known: bool) -> bool;
}

pub fn knock(stream: TcpStream, pass: Pass, time: Duration) -> Result<Channel, Ending> {
    let mut frames = Frames::new(stream, time)?;
    let greeting = greeting(if matches!(pass, Pass::Code(_)) { BY_CODE } else { BY_KEY });
    frames.send(&greeting)?;
    let answer = frames.receive().map_err(|_| Ending::Unreachable)?;
    if read_greeting(&answer)? != WELCOME {
        return Err(Ending::Busy);
    }
    let key = shared_key(&mut frames, pass, Spake2::start_a)?;
    let mut noise = noise(&key, &greeting, snow::Builder::build_initiator)?;
    write_noise(&mut frames, &mut noise)?;
    noise.read_message(&frames.receive()?, &mut []).map_err(|_| Ending::WrongCode)?;
    let mut channel = open(frames, noise)?;
    channel.outgoing.send(&[])?;
    Ok(channel)
}

/// Returns the pass that the guest knew.
pub fn answer(
    stream: TcpStream,
    authenticator: &impl Authenticator,
) -> Result<(Channel, Pass), Ending> {
    let mut frames = Frames::new(stream, TIME)?;
    let theirs = frames.receive()?;
    let pass = read_greeting(&theirs).map(|way| authenticator.pass(way == BY_CODE));
    frames.send(&greeting(if matches!(pass, Ok(Some(_))) { WELCOME } else { BUSY }))?;
    let pass = pass?.ok_or(Ending::Busy)?;
    let key = shared_key(&mut frames, pass, Spake2::start_b)?;
    let mut noise = noise(&key, &theirs, snow::Builder::build_responder)?;
    let is_known = noise.read_message(&frames.receive()?, &mut []).is_ok();
    if !authenticator.admits(pass, is_known) {
        frames.send(&[])?;
        return Err(Ending::WrongCode);
    }
    write_noise(&mut frames, &mut noise)?;
    let mut channel = open(frames, noise)?;
    // A replayed handshake cannot produce this first encrypted frame.
    channel.incoming.receive(TIME)?;
    Ok((channel, pass))
}

fn greeting(last: u8) -> Vec<u8> {
    [MAGIC, &VERSION.to_be_bytes(), &[last]].concat()
}

/// All versions share the greeting's prefix, so that a mismatch can be reported.
fn read_greeting(frame: &[u8]) -> Result<u8, Ending> {
    let parts = frame.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
    match parts.map(|(&version, rest)| (u16::from_be_bytes(version), rest)) {
        Some((VERSION, &[last])) => Ok(last),
        Some((VERSION, _)) | None => Err(Ending::Unreachable),
        Some((other, _)) => Err(Ending::Version(other)),
    }
}

type Start = fn(&Password, &Identity, &Identity) -> (Spake2<Ed25519Group>, Vec<u8>);

fn shared_key(frames: &mut Frames, pass: Pass, start: Start) -> Result<Key, Ending> {
    let code = match pass {
        Pass::Key(key) => return Ok(key),
        Pass::Code(code) => Password::new(code.password()),
    };
    let (exchange, own) =
        start(&code, &Identity::new(b"tengen guest"), &Identity::new(b"tengen host"));
    frames.send(&own)?;
    let key = exchange.finish(&frames.receive()?).ok();
    key.and_then(|key| key.try_into().ok()).ok_or(Ending::Lost)
}

fn noise<'a>(
    key: &'a Key,
    greeting: &'a [u8],
    build: fn(snow::Builder<'a>) -> Result<HandshakeState, snow::Error>,
) -> io::Result<HandshakeState> {
    let begin = || build(snow::Builder::new(NOISE.parse()?).prologue(greeting)?.psk(0, key)?);
    begin().map_err(io::Error::other)
}

fn write_noise(frames: &mut Frames, noise: &mut HandshakeState) -> io::Result<()> {
    let mut buffer = [0; 128];
    let length = noise.write_message(&[], &mut buffer).map_err(io::Error::other)?;
    frames.send(&buffer[..length])
}

fn open(frames: Frames, noise: HandshakeState) -> io::Result<Channel> {
    Channel::new(frames, noise.into_stateless_transport_mode().map_err(io::Error::other)?)
}
