//! Every opponent that a table may seat, behind one [`Opponent`].

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::Guest;
use crate::board::ByStone;
use crate::engine::analysis::{Analyst, BuiltinAnalyst};
use crate::engine::go::network::Network;
use crate::engine::{Allowance, Breakdown, Builtin, Cause, Fallback, Opponent, Program, Urge};
use crate::game::{Action, Kind, Level, Mind, Request};

/// What the settings say of the opponents.
#[derive(Clone, Default, PartialEq)]
pub struct Lineup {
    /// The engines that the player has added. A record only names one, and so can start no other.
    pub programs: Vec<Program>,
    /// For level 10 at Go, and for analysis. The other levels are measured out for the built-in network.
    pub network: Option<PathBuf>,
    pub resigns: bool,
}

impl Lineup {
    pub fn program(&self, kind: Kind, name: &str) -> Option<&Program> {
        self.programs.iter().find(|it| it.name == name && it.game == kind)
    }

    /// For this game: the engine of that name, or else Tengen with the chosen network. It may block.
    pub fn analyst(&self, kind: Kind, name: &str) -> (Box<dyn Analyst>, Option<Fallback>) {
        if let Some(program) = self.program(kind, name) {
            return (Box::new(Guest::new(program.clone(), Allowance::usual())), None);
        }
        match self.network.as_deref().filter(|_| kind == Kind::Go).map(open) {
            Some(Ok(network)) => (Box::new(BuiltinAnalyst::with_network(network)), None),
            Some(Err(fallback)) => (Box::new(BuiltinAnalyst::default()), Some(fallback)),
            None => (Box::new(BuiltinAnalyst::default()), None),
        }
    }
}

fn open(path: &Path) -> Result<Arc<Network>, Fallback> {
    Network::open(path).map(Arc::new).map_err(|error| Fallback { path: path.into(), error })
}

/// A [`Lineup`] that one thread sets while another plays.
#[derive(Clone, Default)]
pub struct SharedLineup(Arc<Mutex<Lineup>>);

impl SharedLineup {
    pub fn set(&self, lineup: Lineup) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = lineup;
    }

    pub fn get(&self) -> Lineup {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

pub struct Roster {
    builtin: Builtin,
    lineup: SharedLineup,
    allowance: Allowance,
    guests: ByStone<Option<Guest>>,
    /// The network that was last asked for, even if it could not be loaded.
    network: Option<PathBuf>,
}

impl Roster {
    pub fn new(seed: u64, allowance: Allowance, lineup: SharedLineup) -> Self {
        let (builtin, guests) = (Builtin::new(seed, allowance), ByStone::from_fn(|_| None));
        Self { builtin, lineup, allowance, guests, network: None }
    }

    fn load(&mut self, wanted: Option<PathBuf>) -> Result<(), Fallback> {
        if self.network != wanted {
            self.network = wanted;
            // Two large networks might not fit at once.
            self.builtin.set_network(None);
            self.builtin.set_network(self.network.as_deref().map(open).transpose()?);
        }
        Ok(())
    }

    /// The one who answers this request.
    fn opponent(&mut self, request: &Request) -> Result<&mut dyn Opponent, Cause> {
        if request.player.mind != Mind::Program || !request.is_for_a_move() {
            return Ok(&mut self.builtin);
        }
        let (lineup, kind) = (self.lineup.get(), request.position.rules().kind());
        let program = lineup.program(kind, &request.player.name).ok_or(Cause::Unknown)?.clone();
        let guest = &mut self.guests[request.stone];
        guest.take_if(|guest| *guest.program() != program);
        let allowance =
            Allowance { time: Duration::from_secs(program.seconds.into()), ..self.allowance };
        Ok(guest.get_or_insert_with(|| Guest::new(program, allowance)))
    }
}

impl Opponent for Roster {
    fn prepare(&mut self, request: &Request, urge: &Urge) -> Result<Option<Fallback>, Breakdown> {
        let mut fallback = None;
        if request.position.rules().kind() == Kind::Go && request.player.mind != Mind::Program {
            let Lineup { network, resigns, .. } = self.lineup.get();
            let is_strongest = request.player.level() == Some(Level::STRONGEST);
            fallback = self.load(if is_strongest { network } else { None }).err();
            self.builtin.resigns = resigns;
        }
        self.opponent(request)?.prepare(request, urge)?;
        Ok(fallback)
    }

    fn answer(&mut self, request: &Request, urge: &Urge) -> Result<Action, Breakdown> {
        self.opponent(request)?.answer(request, urge)
    }

    fn rest(&mut self) {
        self.guests = ByStone::from_fn(|_| None);
        self.builtin.rest();
        // A network that failed gets another try in the next game.
        if !self.builtin.has_own_network() {
            self.network = None;
        }
    }
}
