//! Connecting and reconnecting the guest to the host.

use std::net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::handshake::{self, Pass};
use super::inbox::{Inbox, Input};
use super::journal::Agreement;
use super::listener::DEFAULT_PORT;
use super::{Code, Discovery, Ending, NetEvent, Options};

const CONNECT_TIME: Duration = Duration::from_secs(3);
/// The host takes its time over wrong codes, and other callers may have come first.
const PAIRING_TIME: Duration = Duration::from_secs(8);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub enum Destination {
    Found(Vec<SocketAddr>),
    /// A name or an address, with or without a port.
    Typed(String),
}

impl Destination {
    fn resolve(self) -> Result<Vec<SocketAddr>, Ending> {
        let text = match self {
            Self::Found(addresses) => return Ok(addresses),
            Self::Typed(text) => text.trim().replace('：', ":").replace('。', "."),
        };
        let bare = text.trim_matches(['[', ']']);
        let is_ip = bare.split('%').next().is_some_and(|it| it.parse::<IpAddr>().is_ok());
        let has_port = text.contains("]:") || (!is_ip && text.contains(':'));
        let found =
            if has_port { text.to_socket_addrs() } else { (bare, DEFAULT_PORT).to_socket_addrs() };
        Ok(found.map_err(|_| Ending::UnknownHost)?.collect())
    }
}

/// Makes one attempt to pair, and sends the outcome to the inbox.
pub fn pair(destination: Destination, code: Code, inbox: Inbox) {
    thread::spawn(move || {
        let pass = Pass::Code(code);
        let stream = destination.resolve().and_then(|addresses| connect(&addresses));
        _ = inbox.send(match stream.and_then(|it| handshake::knock(it, pass, PAIRING_TIME)) {
            Ok(channel) => Input::Arrived(Box::new(channel), pass),
            Err(ending) => Input::NetEvent(NetEvent::Failed(ending)),
        });
    });
}

/// Reconnects until it succeeds or is dropped, trying the announced and the last known address.
pub struct Redial(#[expect(dead_code, reason = "its end stops the thread")] mpsc::Sender<()>);

impl Redial {
    pub fn start(agreement: &Agreement, options: &Options, inbox: Inbox) -> Self {
        let (alive, dropped) = mpsc::channel();
        let (agreement, Options { scope, patience, .. }) = (agreement.clone(), options.clone());
        thread::spawn(move || {
            let (pass, mut rest) = (Pass::Key(agreement.offer.key), Duration::from_millis(10));
            let (discovery, mut has_told) = (Discovery::start(scope, || {}), false);
            while dropped.recv_timeout(rest) == Err(RecvTimeoutError::Timeout) {
                let announced =
                    discovery.games().into_iter().find(|game| game.id == agreement.offer.id);
                let places =
                    announced.map(|it| it.addresses).into_iter().chain([vec![agreement.address]]);
                for stream in places.filter_map(|addresses| connect(&addresses).ok()) {
                    match handshake::knock(stream, pass, patience) {
                        Ok(channel) => {
                            _ = inbox.send(Input::Arrived(Box::new(channel), pass));
                            return;
                        }
                        Err(ending @ Ending::Version(_))
                            if !std::mem::replace(&mut has_told, true) =>
                        {
                            _ = inbox.send(Input::NetEvent(NetEvent::Failed(ending)))
                        }
                        Err(_) => {}
                    }
                }
                rest = (2 * rest).min(MAX_RETRY_DELAY);
            }
        });
        Self(alive)
    }
}

/// Tries all addresses at once, since some of a host's are unreachable from here.
fn connect(addresses: &[SocketAddr]) -> Result<TcpStream, Ending> {
    let (sender, streams) = mpsc::channel();
    for (&address, sender) in addresses.iter().zip(std::iter::repeat_n(sender, addresses.len())) {
        thread::spawn(move || {
            _ = TcpStream::connect_timeout(&address, CONNECT_TIME).map(|it| sender.send(it));
        });
    }
    streams.recv().map_err(|_| Ending::Unreachable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_be_typed_with_or_without_its_port() {
        for (typed, meant) in [
            (" 127.0.0.1 ", "127.0.0.1:47419"),
            ("127。0。0。1：80", "127.0.0.1:80"),
            ("::1", "[::1]:47419"),
            ("[::1]", "[::1]:47419"),
            ("[::1]:80", "[::1]:80"),
        ] {
            let found = Destination::Typed(typed.into()).resolve().unwrap();
            assert_eq!(found, [meant.parse().unwrap()]);
        }
        assert!(Destination::Typed("127.0.0.1:port".into()).resolve().is_err());
    }
}
