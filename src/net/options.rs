//! How one side of a network game is configured.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    /// One address only, with no discovery.
    Only(IpAddr),
}

impl Scope {
    /// This machine's addresses that another could use, the likeliest first.
    pub fn addresses(self) -> Vec<IpAddr> {
        if let Self::Only(address) = self {
            return vec![address];
        }
        // A link-local address of IPv6 means nothing without the name of the guest's interface.
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let useful =
            interfaces.filter(|it| !it.is_loopback() && (it.ip().is_ipv4() || !it.is_link_local()));
        let mut addresses: Vec<_> = useful.map(|it| it.ip()).collect();
        addresses.sort_by_key(IpAddr::is_ipv6);
        addresses
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub scope: Scope,
    /// The journal's path. Without one, the game cannot resume after a restart.
    pub journal: Option<PathBuf>,
    /// The silence after which a link is taken as lost.
    pub patience: Duration,
}

impl Options {
    pub const fn new(scope: Scope, journal: Option<PathBuf>) -> Self {
        Self { scope, journal, patience: Duration::from_secs(4) }
    }
}
