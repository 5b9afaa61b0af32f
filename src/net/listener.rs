//! The host's listening socket, and who may come in by it.

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use socket2::{Domain, Socket, Type};

use super::handshake::{self, Authenticator, Pass};
use super::inbox::{Inbox, Input};
use super::{Code, Ending, NetEvent, Scope};

/// Tried first, so that a typed address needs no port.
pub const DEFAULT_PORT: u16 = 47_419;
const TRIES_PER_CODE: u8 = 3;
/// Codes are tried one at a time and no faster than this, however many strangers guess.
const TIME_PER_WRONG_CODE: Duration = Duration::from_millis(250);
/// Past so many unfinished handshakes, the oldest from the busiest address is ended.
const MAX_CALLERS: usize = 24;

pub struct Listener {
    pub address: SocketAddr,
    state: Arc<ListenerState>,
    thread: Option<JoinHandle<()>>,
}

struct ListenerState {
    passes: Mutex<Passes>,
    turnstile: Mutex<()>,
    is_shut: AtomicBool,
    inbox: Inbox,
}

#[derive(Default)]
struct Passes {
    code: Option<Code>,
    wrong_tries: u8,
    key: Option<[u8; 32]>,
}

impl Listener {
    /// Listens on `port`, or any other if that fails. Admits nobody until a code or key is set.
    pub fn open(scope: Scope, port: u16, inbox: Inbox) -> io::Result<Self> {
        let listener = listen(scope, port).or_else(|_| listen(scope, 0))?;
        let address = listener.local_addr()?;
        let (passes, turnstile, is_shut) = Default::default();
        let state = Arc::new(ListenerState { passes, turnstile, is_shut, inbox });
        let inside = Arc::clone(&state);
        let thread = thread::spawn(move || receive(&listener, &inside));
        Ok(Self { address, state, thread: Some(thread) })
    }

    pub fn new_code(&self) -> Code {
        self.state.passes().new_code()
    }

    pub fn drop_code(&self) {
        self.state.passes().code = None;
    }

    pub fn set_key(&self, key: Option<[u8; 32]>) {
        self.state.passes().key = key;
    }

    /// The addresses that a guest could type, the likeliest first.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        if !self.address.ip().is_unspecified() {
            return vec![self.address];
        }
        let own = Scope::Everywhere.addresses().into_iter();
        own.map(|ip| SocketAddr::new(ip, self.address.port())).collect()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.state.is_shut.store(true, SeqCst);
        // Connect to this listener, since nothing else wakes a thread blocked in `accept`.
        let own = match self.address.ip() {
            ip if ip.is_unspecified() => (Ipv4Addr::LOCALHOST, self.address.port()).into(),
            _ => self.address,
        };
        if TcpStream::connect_timeout(&own, Duration::from_secs(1)).is_ok() {
            _ = self.thread.take().map(JoinHandle::join);
        }
    }
}

fn listen(scope: Scope, port: u16) -> io::Result<TcpListener> {
    let bind = |ip: IpAddr| {
        let address = SocketAddr::new(ip, port);
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if ip.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // On Windows, `SO_REUSEADDR` would let another program take over the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address.into())?;
        socket.listen(128).map(|()| socket.into())
    };
    match scope {
        Scope::Only(ip) => bind(ip),
        Scope::Everywhere => {
            bind(Ipv6Addr::UNSPECIFIED.into()).or_else(|_| bind(Ipv4Addr::UNSPECIFIED.into()))
        }
    }
}

/// Accepts connections, each on its own thread so that a silent one blocks no other.
fn receive(listener: &TcpListener, state: &Arc<ListenerState>) {
    let mut callers = VecDeque::<(IpAddr, Weak<TcpStream>)>::new();
    while !state.is_shut.load(SeqCst) {
        let Ok((stream, address)) = listener.accept() else {
            thread::sleep(Duration::from_millis(50));
            continue;
        };
        callers.retain(|(_, stream)| stream.strong_count() > 0);
        if callers.len() >= MAX_CALLERS {
            let calls_from = |ip| callers.iter().filter(|caller| caller.0 == ip).count();
            let oldest = (0..callers.len()).rev().max_by_key(|&at| calls_from(callers[at].0));
            let ended = oldest.and_then(|at| callers.remove(at)?.1.upgrade());
            _ = ended.map(|stream| stream.shutdown(Shutdown::Both));
        }
        let (stream, state) = (Arc::new(stream), Arc::clone(state));
        callers.push_back((address.ip(), Arc::downgrade(&stream)));
        _ = thread::Builder::new().spawn(move || state.greet(&stream));
    }
}

impl ListenerState {
    fn passes(&self) -> MutexGuard<'_, Passes> {
        self.passes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn greet(&self, stream: &TcpStream) {
        let Ok(stream) = stream.try_clone() else { return };
        match handshake::answer(stream, self) {
            Ok((channel, pass)) => _ = self.inbox.send(Input::Arrived(Box::new(channel), pass)),
            // During a game, a stranger's version is of no interest.
            Err(ending @ Ending::Version(_)) if self.passes().code.is_some() => {
                _ = self.inbox.send(Input::NetEvent(NetEvent::Failed(ending)))
            }
            Err(_) => {}
        }
    }
}

impl Authenticator for ListenerState {
    fn pass(&self, by_code: bool) -> Option<Pass> {
        let passes = self.passes();
        if by_code { passes.code.map(Pass::Code) } else { passes.key.map(Pass::Key) }
    }

    fn admits(&self, pass: Pass, is_known: bool) -> bool {
        let Pass::Code(code) = pass else { return is_known };
        let _turn = self.turnstile.lock();
        let mut passes = self.passes();
        // A handshake that began under an earlier code learns nothing.
        let is_current = passes.code == Some(code);
        if is_current && !is_known {
            passes.wrong_tries += 1;
            let replaced = (passes.wrong_tries >= TRIES_PER_CODE).then(|| passes.new_code());
            drop(passes);
            _ = self.inbox.send(Input::NetEvent(NetEvent::Guessed(replaced)));
            thread::sleep(TIME_PER_WRONG_CODE);
        }
        is_current && is_known
    }
}

impl Passes {
    fn new_code(&mut self) -> Code {
        self.wrong_tries = 0;
        *self.code.insert(Code::random())
    }
}
