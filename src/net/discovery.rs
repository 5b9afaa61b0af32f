//! Finding games nearby, by multicast DNS. Where that cannot work, an address can be typed.

use std::collections::BTreeMap;
use std::net::{SocketAddr, SocketAddrV6};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use mdns_sd::{ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::wire::{Offer, Role};
use super::{Scope, plain_name};
use crate::game::GameKind;

const SERVICE: &str = "_tengen._tcp.local.";
const MAX_GAMES: usize = 50;
const MAX_ADDRESSES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearby {
    pub id: String,
    /// The host's name, which may be empty.
    pub name: String,
    pub kind: GameKind,
    pub side: u8,
    /// Whether the host awaits a guest. A running game is announced so that its guest can
    /// reconnect.
    pub is_open: bool,
    pub addresses: Vec<SocketAddr>,
}

struct Daemon(ServiceDaemon);

impl Daemon {
    fn start(scope: Scope) -> Option<Self> {
        (scope == Scope::Everywhere).then(ServiceDaemon::new)?.ok().map(Self)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // The daemon withdraws its announcements before it stops.
        _ = self.0.shutdown().map(|done| done.recv_timeout(Duration::from_millis(200)));
    }
}

/// Announces a game for as long as it lives.
pub struct Beacon(Option<Daemon>);

impl Beacon {
    pub fn new(scope: Scope) -> Self {
        Self(Daemon::start(scope))
    }

    pub fn announce(&self, offer: &Offer, port: u16, is_open: bool) -> Option<()> {
        let (daemon, (setup, _)) = (self.0.as_ref()?, offer.read()?);
        let properties = [
            ("name", setup.players[offer.stone_of(Role::Host)].name.clone()),
            ("game", setup.rules.kind().number().into()),
            ("size", setup.size.width().to_string()),
            ("open", u8::from(is_open).to_string()),
        ];
        let host = format!("tengen-{}.local.", offer.id);
        let mut service =
            ServiceInfo::new(SERVICE, &offer.id, &host, (), port, &properties[..]).ok()?;
        // The name is random, so no other can have it.
        service.set_requires_probe(false);
        daemon.0.register(service.enable_addr_auto()).ok()
    }
}

/// Looks for games for as long as it lives.
pub struct Discovery {
    games: Arc<Mutex<BTreeMap<String, Nearby>>>,
    _daemon: Option<Daemon>,
}

impl Discovery {
    /// `wake` is called when the games have changed.
    pub fn start(scope: Scope, wake: impl Fn() + Send + 'static) -> Self {
        let discovery = Self { games: Arc::default(), _daemon: Daemon::start(scope) };
        let games = Arc::clone(&discovery.games);
        let Some(events) = discovery._daemon.as_ref().and_then(|it| it.0.browse(SERVICE).ok())
        else {
            return discovery;
        };
        thread::spawn(move || {
            for event in events {
                let mut games = games.lock().unwrap_or_else(PoisonError::into_inner);
                match event {
                    ServiceEvent::ServiceResolved(service) => {
                        games.remove(&service.fullname);
                        if games.len() < MAX_GAMES
                            && let Some(game) = nearby(&service)
                        {
                            games.insert(service.fullname, game);
                        }
                    }
                    ServiceEvent::ServiceRemoved(_, name) => _ = games.remove(&name),
                    _ => continue,
                }
                drop(games);
                wake();
            }
        });
        discovery
    }

    /// The games found, the newest first.
    pub fn games(&self) -> Vec<Nearby> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner).values().rev().cloned().collect()
    }
}

fn nearby(service: &ResolvedService) -> Option<Nearby> {
    let text = |key| service.get_property_val_str(key);
    let address = |ip: &ScopedIp| match ip {
        ScopedIp::V6(ip) if ip.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*ip.addr(), service.port, 0, ip.scope_id().index).into()
        }
        _ => SocketAddr::new(ip.to_ip_addr(), service.port),
    };
    let mut addresses: Vec<_> = service.addresses.iter().map(address).collect();
    addresses.sort();
    addresses.truncate(MAX_ADDRESSES);
    Some(Nearby {
        id: service.fullname.split('.').next()?.into(),
        name: plain_name(text("name").unwrap_or_default()),
        kind: [GameKind::Gomoku, GameKind::Go]
            .into_iter()
            .find(|kind| Some(kind.number()) == text("game"))?,
        side: text("size")?.parse().ok()?,
        is_open: text("open") == Some("1"),
        addresses,
    })
}
