//! Every opponent that a table may seat, behind one [`Opponent`].

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::Guest;
use crate::board::ByStone;
use crate::engine::analysis::{Analyst, BuiltinAnalyst};
use crate::engine::go::network::Network;
use crate::engine::{Allowance, Breakdown, Builtin, Cause, Opponent, Program, Urge};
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
    pub fn analyst(&self, kind: Kind, name: &str) -> Result<Box<dyn Analyst>, Cause> {
        Ok(match (self.program(kind, name), self.network.as_ref().filter(|_| kind == Kind::Go)) {
            (Some(program), _) => Box::new(Guest::new(program.clone(), Allowance::usual())),
            (None, Some(path)) => Box::new(BuiltinAnalyst::with_network(open(path)?)),
            (None, None) => Box::new(BuiltinAnalyst::default()),
        })
    }
}

fn open(path: &Path) -> Result<Arc<Network>, Cause> {
    Network::open(path).map(Arc::new).map_err(|error| Cause::Network(path.into(), error))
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
    /// Where the builtin's network is from, unless it is the built-in one.
    loaded: Option<PathBuf>,
}

impl Roster {
    pub fn new(seed: u64, allowance: Allowance, lineup: SharedLineup) -> Self {
        let (builtin, guests) = (Builtin::new(seed, allowance), ByStone::from_fn(|_| None));
        Self { builtin, lineup, allowance, guests, loaded: None }
    }

    fn load(&mut self, wanted: Option<PathBuf>) -> Result<(), Cause> {
        if self.loaded != wanted {
            self.builtin.network = wanted.as_deref().map(open).transpose()?;
            self.loaded = wanted;
        }
        Ok(())
    }
}

impl Opponent for Roster {
    fn answer(&mut self, request: &Request, urge: &Urge) -> Result<Action, Breakdown> {
        let (lineup, kind) = (self.lineup.get(), request.position.rules().kind());
        if kind == Kind::Go && request.player.mind != Mind::Program {
            let is_strongest = request.player.level() == Some(Level::STRONGEST);
            self.load(lineup.network.clone().filter(|_| is_strongest))?;
            self.builtin.resigns = lineup.resigns;
        }
        if request.player.mind != Mind::Program || !request.is_for_a_move() {
            return self.builtin.answer(request, urge);
        }
        let program = lineup.program(kind, &request.player.name).ok_or(Cause::Unknown)?.clone();
        let guest = &mut self.guests[request.stone];
        guest.take_if(|guest| *guest.program() != program);
        let allowance =
            Allowance { time: Duration::from_secs(program.seconds.into()), ..self.allowance };
        guest.get_or_insert_with(|| Guest::new(program, allowance)).answer(request, urge)
    }

    fn rest(&mut self) {
        self.guests = ByStone::from_fn(|_| None);
        self.builtin.rest();
    }
}
