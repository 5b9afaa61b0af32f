//! A player at a peer, with a folder to come back to.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tengen::board::{Size, Stone};
use tengen::game::{Rules, Table, Terms};
use tengen::go::RuleSet;
use tengen::net::{Code, Deed, Destination, News, Offer, Options, Peer, Scope, Standing};

pub const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub fn go(side: u8) -> Terms {
    let rules = Rules::Go(RuleSet::Chinese.into());
    Terms { size: Size::square(side).unwrap(), rules, ..Terms::default() }
}

pub fn place(point: &str) -> Deed {
    Deed::Place(point.into())
}

pub fn offer(terms: &Terms) -> Offer {
    let mut terms = terms.clone();
    terms.players.black.name = "Host".into();
    Offer::new("game-1", &terms, "2026-01-30", Stone::Black)
}

pub struct Side {
    pub peer: Option<Peer>,
    pub standing: Option<Standing>,
    /// All other news that has not been asked for yet.
    pub news: Vec<News>,
    pub options: Options,
    _home: TempDir,
}

impl Side {
    pub fn at(ip: IpAddr) -> Self {
        let home = tempfile::tempdir().unwrap();
        let options = Options::new(Scope::Only(ip), Some(home.path().join("network.jsonl")));
        Self { peer: None, standing: None, news: Vec::new(), options, _home: home }
    }

    pub fn host(&mut self, terms: &Terms) -> (Code, SocketAddr) {
        self.peer = Some(Peer::host(offer(terms), self.options.clone(), || {}));
        self.await_code()
    }

    pub fn await_code(&mut self) -> (Code, SocketAddr) {
        match self.await_news(|it| matches!(it, News::Hosting(..))) {
            News::Hosting(code, addresses) => (code, addresses[0]),
            _ => unreachable!(),
        }
    }

    pub fn join(&mut self, address: SocketAddr, code: Code) {
        let destination = Destination::Typed(address.to_string());
        self.peer =
            Some(Peer::join(destination, code, "Guest".into(), self.options.clone(), || {}));
    }

    pub fn accept(&mut self) {
        self.await_news(|it| matches!(it, News::Terms(_)));
        self.peer.as_ref().unwrap().accept();
        self.await_link();
    }

    pub fn journal(&self) -> PathBuf {
        self.options.journal.clone().unwrap()
    }

    pub fn restart(&mut self) {
        self.peer = None;
        let (peer, standing) = Peer::resume(&self.journal(), self.options.clone(), || {}).unwrap();
        (self.peer, self.standing) = (Some(peer), Some(standing));
    }

    pub fn poll(&mut self) {
        while let Some(news) = self.peer.as_ref().and_then(Peer::take_news) {
            match news {
                News::Game(standing) => self.standing = Some(*standing),
                other => self.news.push(other),
            }
        }
    }

    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let patience = Instant::now() + Duration::from_secs(20);
        self.poll();
        while !done(self) {
            assert!(Instant::now() < patience, "stuck with {:?}", self.news);
            std::thread::sleep(Duration::from_millis(1));
            self.poll();
        }
    }

    pub fn await_news(&mut self, is_it: impl Fn(&News) -> bool) -> News {
        self.wait_until(|side| side.news.iter().any(&is_it));
        self.news.remove(self.news.iter().position(is_it).unwrap())
    }

    /// The next complaint, in the player's words.
    pub fn await_trouble(&mut self) -> String {
        match self
            .await_news(|it| matches!(it, News::Failed(_) | News::Ended(_) | News::Refused(_)))
        {
            News::Failed(ending) | News::Ended(ending) => ending.to_string(),
            News::Refused(illegal) => illegal.to_string(),
            _ => unreachable!(),
        }
    }

    pub fn is_linked(&self) -> bool {
        self.standing.as_ref().is_some_and(|it| it.is_linked)
    }

    pub fn await_link(&mut self) {
        self.wait_until(Self::is_linked);
    }

    pub fn standing(&self) -> &Standing {
        self.standing.as_ref().unwrap()
    }

    pub fn table(&self) -> &Table {
        &self.standing().duel.table
    }

    pub fn record(&self) -> String {
        crate::support::saved(self.table())
    }

    pub fn wish(&self, deed: Deed) {
        self.peer.as_ref().unwrap().act(self.standing(), deed);
    }

    /// Returns once both have seen it.
    pub fn act(&mut self, other: &mut Self, deed: Deed) {
        let before = self.standing().entries;
        self.wish(deed);
        self.wait_until(|it| it.standing().entries > before);
        other.wait_until(|it| it.standing().entries > before);
    }
}

/// The host has Black. `route` leads from its address to the one that the guest is given.
pub fn seated_via(terms: &Terms, route: impl FnOnce(SocketAddr) -> SocketAddr) -> (Side, Side) {
    let (mut host, mut guest) = (Side::at(LOOPBACK), Side::at(LOOPBACK));
    let (code, address) = host.host(terms);
    guest.join(route(address), code);
    guest.accept();
    host.await_link();
    (host, guest)
}

pub fn seated(terms: &Terms) -> (Side, Side) {
    seated_via(terms, |address| address)
}
