//! Every opponent that a table may seat, behind one [`Opponent`].

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::ExternalEngine;
use crate::board::ByStone;
use crate::engine::analysis::Analysts;
use crate::engine::go::network::Network;
use crate::engine::{
    Builtin, Cause, EngineError, Fallback, Opponent, Program, SearchLimits, StopSignal,
};
use crate::game::{Action, GameKind, Level, PlayerKind, Request, Rules};

/// What the settings say of the opponents.
#[derive(Clone, Default, PartialEq)]
pub struct EngineConfig {
    /// The engines that the player has added. A record only names one, and so can start no other.
    pub programs: Vec<Program>,
    /// The KataGo network for Go's level 10 and analysis. The other levels keep their own.
    pub network: Option<PathBuf>,
    pub resigns: bool,
}

impl EngineConfig {
    pub fn program(&self, kind: GameKind, name: &str) -> Option<&Program> {
        self.programs.iter().find(|it| it.name == name && it.game == kind)
    }

    /// Who analyses under that name: the engine, or else Tengen with the chosen network.
    pub fn analyst(&self, rules: Rules, name: &str) -> AnalystChoice {
        let program = self.program(rules.kind(), name).filter(|it| it.analyses).cloned();
        let network = self.network.clone().filter(|_| rules.kind() == GameKind::Go);
        match (program, network) {
            // No other engine knows Capture Go.
            (Some(program), _) if !rules.is_capture_go() => AnalystChoice::External(program),
            (_, Some(network)) => AnalystChoice::Network(network),
            _ => AnalystChoice::Builtin,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum AnalystChoice {
    #[default]
    Builtin,
    Network(PathBuf),
    External(Program),
}

impl AnalystChoice {
    /// The name of the engine or of the network's file. Tengen by itself has none.
    pub fn name(&self) -> Option<String> {
        match self {
            Self::Builtin => None,
            Self::Network(path) => Some(path.file_name()?.to_string_lossy().into()),
            Self::External(program) => Some(program.name.clone()),
        }
    }

    /// This may block, to read the network.
    pub fn start(&self) -> Result<Analysts, Fallback> {
        Ok(match self {
            Self::Builtin => Analysts::Builtin,
            Self::Network(path) => Analysts::Network(open(path)?),
            Self::External(program) => {
                let engine = ExternalEngine::new(program.clone(), SearchLimits::usual());
                Analysts::External(Mutex::new(Box::new(engine)))
            }
        })
    }
}

fn open(path: &Path) -> Result<Arc<Network>, Fallback> {
    Network::open(path).map(Arc::new).map_err(|error| Fallback { path: path.into(), error })
}

/// An [`EngineConfig`] that one thread sets while another plays.
#[derive(Clone, Default)]
pub struct SharedEngineConfig(Arc<Mutex<EngineConfig>>);

impl SharedEngineConfig {
    pub fn set(&self, engine_config: EngineConfig) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = engine_config;
    }

    pub fn get(&self) -> EngineConfig {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

pub struct Opponents {
    builtin: Builtin,
    engine_config: SharedEngineConfig,
    search_limits: SearchLimits,
    externals: ByStone<Option<ExternalEngine>>,
    /// The network that was last asked for, even if it could not be loaded.
    network: Option<PathBuf>,
}

impl Opponents {
    pub fn new(seed: u64, search_limits: SearchLimits, engine_config: SharedEngineConfig) -> Self {
        let (builtin, externals) = (Builtin::new(seed, search_limits), ByStone::from_fn(|_| None));
        Self { builtin, engine_config, search_limits, externals, network: None }
    }

    fn load(&mut self, wanted: Option<PathBuf>) -> Result<(), Fallback> {
        if self.network != wanted {
            self.network = wanted;
            // Free the old network first, since two large ones might not fit in memory.
            self.builtin.set_network(None);
            self.builtin.set_network(self.network.as_deref().map(open).transpose()?);
        }
        Ok(())
    }

    /// The one who answers this request.
    fn opponent(&mut self, request: &Request) -> Result<&mut dyn Opponent, Cause> {
        if request.player.kind != PlayerKind::Program || !request.is_for_a_move() {
            return Ok(&mut self.builtin);
        }
        let (engine_config, kind) = (self.engine_config.get(), request.position.rules().kind());
        let program =
            engine_config.program(kind, &request.player.name).ok_or(Cause::Unknown)?.clone();
        let external = &mut self.externals[request.stone];
        external.take_if(|external| *external.program() != program);
        let search_limits = SearchLimits {
            time: Duration::from_secs(program.seconds.into()),
            ..self.search_limits
        };
        Ok(external.get_or_insert_with(|| ExternalEngine::new(program, search_limits)))
    }
}

impl Opponent for Opponents {
    fn prepare(
        &mut self,
        request: &Request,
        signal: &StopSignal,
    ) -> Result<Option<Fallback>, EngineError> {
        let mut fallback = None;
        if request.position.rules().kind() == GameKind::Go
            && request.player.kind != PlayerKind::Program
        {
            let EngineConfig { network, resigns, .. } = self.engine_config.get();
            let is_strongest = request.player.level() == Some(Level::STRONGEST);
            fallback = self.load(if is_strongest { network } else { None }).err();
            self.builtin.resigns = resigns;
        }
        self.opponent(request)?.prepare(request, signal)?;
        Ok(fallback)
    }

    fn answer(&mut self, request: &Request, signal: &StopSignal) -> Result<Action, EngineError> {
        self.opponent(request)?.answer(request, signal)
    }

    fn rest(&mut self) {
        self.externals = ByStone::from_fn(|_| None);
        self.builtin.rest();
        // A network that failed gets another try in the next game.
        if !self.builtin.has_own_network() {
            self.network = None;
        }
    }
}
