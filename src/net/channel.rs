//! Frames on TCP, each after its length in two bytes, and their encryption.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use snow::StatelessTransportState;

/// What encryption adds to a frame.
const TAG_BYTES: usize = 16;
/// Nothing that is sent here fills a socket's buffer, unless the other side has stopped reading.
const WRITE_TIME: Duration = Duration::from_secs(1);

/// Frames on a socket, with a read deadline that a slow trickle of bytes cannot extend.
pub struct Frames {
    stream: TcpStream,
    pub deadline: Instant,
}

impl Frames {
    pub fn new(stream: TcpStream, time: Duration) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(WRITE_TIME))?;
        Ok(Self { stream, deadline: Instant::now() + time })
    }

    pub fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        let length = u16::try_from(frame.len()).map_err(io::Error::other)?;
        self.stream.write_all(&[&length.to_be_bytes(), frame].concat())
    }

    pub fn receive(&mut self) -> io::Result<Vec<u8>> {
        let mut length = [0; 2];
        self.read_exact(&mut length)?;
        let mut frame = vec![0; u16::from_be_bytes(length).into()];
        self.read_exact(&mut frame).map(|()| frame)
    }
}

impl Read for Frames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

/// The two directions of a connection, which two threads may use.
pub struct Channel {
    pub outgoing: Outgoing,
    pub incoming: Incoming,
    pub address: SocketAddr,
}

impl Channel {
    pub(super) fn new(frames: Frames, cipher: StatelessTransportState) -> io::Result<Self> {
        let (cipher, address) = (Arc::new(cipher), frames.stream.peer_addr()?);
        let twin = Frames { stream: frames.stream.try_clone()?, ..frames };
        let outgoing = Outgoing { frames: twin, cipher: Arc::clone(&cipher), nonce: 0 };
        Ok(Self { outgoing, incoming: Incoming { frames, cipher, nonce: 0 }, address })
    }
}

pub struct Outgoing {
    frames: Frames,
    cipher: Arc<StatelessTransportState>,
    nonce: u64,
}

impl Outgoing {
    pub fn send(&mut self, plain: &[u8]) -> io::Result<()> {
        let mut sealed = vec![0; plain.len() + TAG_BYTES];
        self.cipher.write_message(self.nonce, plain, &mut sealed).map_err(io::Error::other)?;
        self.nonce += 1;
        self.frames.send(&sealed)
    }
}

impl Drop for Outgoing {
    /// Shuts down only writing, since a reset could destroy the last message before it is read.
    fn drop(&mut self) {
        _ = self.frames.stream.shutdown(Shutdown::Write);
    }
}

pub struct Incoming {
    frames: Frames,
    cipher: Arc<StatelessTransportState>,
    nonce: u64,
}

impl Incoming {
    /// A frame that was changed, repeated or left out on its way is an error.
    pub fn receive(&mut self, time: Duration) -> io::Result<Vec<u8>> {
        self.frames.deadline = Instant::now() + time;
        let sealed = self.frames.receive()?;
        let mut plain = vec![0; sealed.len()];
        let length = self.cipher.read_message(self.nonce, &sealed, &mut plain);
        plain.truncate(length.map_err(io::Error::other)?);
        self.nonce += 1;
        Ok(plain)
    }
}
