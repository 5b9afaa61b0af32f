//! A player at a peer, with a folder to come back to.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tengen::board::{Size, Stone};
use tengen::game::{GameSetup, Rules, Table};
use tengen::go::RuleSet;
use tengen::net::{
    Code, Destination, NetAction, NetEvent, NetSnapshot, Offer, Options, Peer, Scope,
};

pub const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub fn go(side: u8) -> GameSetup {
    let rules = Rules::Go(RuleSet::Chinese.into());
    GameSetup { size: Size::square(side).unwrap(), rules, ..GameSetup::default() }
}

pub fn place(point: &str) -> NetAction {
    NetAction::Place(point.into())
}

pub fn offer(setup: &GameSetup) -> Offer {
    let mut setup = setup.clone();
    setup.players.black.name = "Host".into();
    Offer::new("game-1", &setup, "2026-01-30", Stone::Black)
}

pub struct Side {
    pub peer: Option<Peer>,
    pub snapshot: Option<NetSnapshot>,
    /// All other news that has not been asked for yet.
    pub event: Vec<NetEvent>,
    pub options: Options,
    _home: TempDir,
}

impl Side {
    pub fn at(ip: IpAddr) -> Self {
        let home = tempfile::tempdir().unwrap();
        let options = Options::new(Scope::Only(ip), Some(home.path().join("network.jsonl")));
        Self { peer: None, snapshot: None, event: Vec::new(), options, _home: home }
    }

    pub fn host(&mut self, setup: &GameSetup) -> (Code, SocketAddr) {
        self.peer = Some(Peer::host(offer(setup), self.options.clone(), || {}));
        self.await_code()
    }

    pub fn await_code(&mut self) -> (Code, SocketAddr) {
        match self.await_event(|it| matches!(it, NetEvent::Hosting(..))) {
            NetEvent::Hosting(code, addresses) => (code, addresses[0]),
            _ => unreachable!(),
        }
    }

    pub fn join(&mut self, address: SocketAddr, code: Code) {
        let destination = Destination::Typed(address.to_string());
        self.peer =
            Some(Peer::join(destination, code, "Guest".into(), self.options.clone(), || {}));
    }

    pub fn accept(&mut self) {
        self.await_event(|it| matches!(it, NetEvent::GameSetup(_)));
        self.peer.as_ref().unwrap().accept();
        self.await_link();
    }

    pub fn journal(&self) -> PathBuf {
        self.options.journal.clone().unwrap()
    }

    pub fn restart(&mut self) {
        self.peer = None;
        let (peer, snapshot) = Peer::resume(&self.journal(), self.options.clone(), || {}).unwrap();
        (self.peer, self.snapshot) = (Some(peer), Some(snapshot));
    }

    pub fn poll(&mut self) {
        while let Some(event) = self.peer.as_ref().and_then(Peer::take_event) {
            match event {
                NetEvent::Game(snapshot) => self.snapshot = Some(*snapshot),
                other => self.event.push(other),
            }
        }
    }

    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let patience = Instant::now() + Duration::from_secs(20);
        self.poll();
        while !done(self) {
            assert!(Instant::now() < patience, "stuck with {:?}", self.event);
            std::thread::sleep(Duration::from_millis(1));
            self.poll();
        }
    }

    pub fn await_event(&mut self, is_it: impl Fn(&NetEvent) -> bool) -> NetEvent {
        self.wait_until(|side| side.event.iter().any(&is_it));
        self.event.remove(self.event.iter().position(is_it).unwrap())
    }

    /// The next complaint, in the player's words.
    pub fn await_trouble(&mut self) -> String {
        match self.await_event(|it| {
            matches!(it, NetEvent::Failed(_) | NetEvent::Ended(_) | NetEvent::Refused(_))
        }) {
            NetEvent::Failed(ending) | NetEvent::Ended(ending) => ending.to_string(),
            NetEvent::Refused(illegal) => illegal.to_string(),
            _ => unreachable!(),
        }
    }

    pub fn is_linked(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|it| it.is_linked)
    }

    pub fn await_link(&mut self) {
        self.wait_until(Self::is_linked);
    }

    pub fn snapshot(&self) -> &NetSnapshot {
        self.snapshot.as_ref().unwrap()
    }

    pub fn table(&self) -> &Table {
        &self.snapshot().net_game.table
    }

    pub fn record(&self) -> String {
        crate::support::saved(self.table())
    }

    pub fn submit(&self, net_action: NetAction) {
        self.peer.as_ref().unwrap().act(self.snapshot(), net_action);
    }

    /// Returns once both have seen it.
    pub fn act(&mut self, other: &mut Self, net_action: NetAction) {
        let before = self.snapshot().entries;
        self.submit(net_action);
        self.wait_until(|it| it.snapshot().entries > before);
        other.wait_until(|it| it.snapshot().entries > before);
    }
}

/// The host has Black. `route` leads from its address to the one that the guest is given.
pub fn seated_via(setup: &GameSetup, route: impl FnOnce(SocketAddr) -> SocketAddr) -> (Side, Side) {
    let (mut host, mut guest) = (Side::at(LOOPBACK), Side::at(LOOPBACK));
    let (code, address) = host.host(setup);
    guest.join(route(address), code);
    guest.accept();
    host.await_link();
    (host, guest)
}

pub fn seated(setup: &GameSetup) -> (Side, Side) {
    seated_via(setup, |address| address)
}
