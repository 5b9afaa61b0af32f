//! A bad network between two peers.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::rig::LOOPBACK;

#[derive(Default)]
pub struct Weather {
    pub delay: Duration,
    /// What is sent is dropped, and neither side is told.
    pub is_dead: bool,
    /// The last byte of the next thing that the guest sends is changed.
    pub garbles: bool,
    /// What the guest has sent, on each connection.
    pub recorded: Vec<Vec<u8>>,
    streams: Vec<TcpStream>,
    is_closed: bool,
}

pub struct Proxy {
    listener: TcpListener,
    weather: Arc<Mutex<Weather>>,
}

impl Proxy {
    pub fn new() -> Self {
        Self { listener: TcpListener::bind((LOOPBACK, 0)).unwrap(), weather: Arc::default() }
    }

    /// Returns its own address.
    pub fn lead_to(&self, host: SocketAddr) -> SocketAddr {
        let (listener, weather) = (self.listener.try_clone().unwrap(), Arc::clone(&self.weather));
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let mut now = weather.lock().unwrap();
                if now.is_closed {
                    return;
                }
                let Ok(host) = TcpStream::connect(host) else { continue };
                now.recorded.push(Vec::new());
                let tape = now.recorded.len() - 1;
                for (from, to, tape) in [(&guest, &host, Some(tape)), (&host, &guest, None)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let weather = Arc::clone(&weather);
                    thread::spawn(move || carry(from, to, tape, &weather));
                }
                now.streams.extend([guest, host]);
            }
        });
        self.listener.local_addr().unwrap()
    }

    pub fn with<T>(&self, change: impl FnOnce(&mut Weather) -> T) -> T {
        change(&mut self.weather.lock().unwrap())
    }

    pub fn cut(&self) {
        self.with(|it| it.streams.drain(..).for_each(|stream| _ = stream.shutdown(Shutdown::Both)));
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.with(|it| it.is_closed = true);
        self.cut();
        _ = TcpStream::connect(self.listener.local_addr().unwrap());
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, tape: Option<usize>, weather: &Mutex<Weather>) {
    to.set_nodelay(true).unwrap();
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let mut now = weather.lock().unwrap();
        if let Some(tape) = tape {
            now.recorded[tape].extend(&buffer[..length]);
            buffer[length - 1] ^= u8::from(std::mem::take(&mut now.garbles));
        }
        let (delay, is_dead) = (now.delay, now.is_dead);
        drop(now);
        thread::sleep(delay);
        if !is_dead {
            _ = to.write_all(&buffer[..length]);
        }
    }
    if !weather.lock().unwrap().is_dead {
        _ = to.shutdown(Shutdown::Write);
    }
}
