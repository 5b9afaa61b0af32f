//! The Go engine. `docs/development/go-engine.md` says how it works.

mod analysis;
mod benchmark;
mod capture_go;
mod choice;
mod dead;
mod estimate;
pub mod features;
mod net_output;
pub mod network;
mod opening;
mod position;
mod search;
mod settled;
mod style;
mod survey;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use analysis::MoveReport;
pub use benchmark::benchmark;
pub use capture_go::foresight;
pub use dead::dead_stones;
pub use estimate::estimate;
pub use net_output::{NetOutput, softmax};
use network::Network;
pub use position::Position;
use rand::SeedableRng;
use rand::rngs::StdRng;
use search::{Budget, Graph, NodeValue, search};
use settled::Outlook;
use style::Style;
pub use survey::{Estimate, Ownership};

use crate::board::{Size, Stone};
use crate::game::{Action, Level, Move};
use crate::go::RuleSet;

/// What one move may take, and how it is to be chosen.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub level: Level,
    pub time: Duration,
    /// A fixed number of visits, unless the level or the time allows fewer.
    pub visits: Option<u64>,
    pub threads: usize,
    pub stop: &'a AtomicBool,
    pub may_resign: bool,
    /// Whether dead stones must be taken before a pass, whatever the rules.
    pub must_capture: bool,
    /// Whether stopping early is of use: somebody waits, or the time stays on the clock.
    pub saves_time: bool,
}

impl<'a> Limits<'a> {
    pub const fn new(level: Level, time: Duration, stop: &'a AtomicBool) -> Self {
        Self {
            level,
            time,
            visits: None,
            threads: 1,
            stop,
            may_resign: false,
            must_capture: false,
            saves_time: true,
        }
    }

    /// The search budget for a level that is capped at `visits`.
    fn budget(&self, started: Instant, visits: u32) -> Budget<'a> {
        let is_strongest = self.level == Level::STRONGEST;
        Budget {
            started,
            time: self.time,
            visits: self.visits.map_or(visits, |asked| asked.min(visits.into()) as u32),
            // Several threads would make a level's strength depend on the machine.
            threads: if is_strongest { self.threads } else { 1 },
            stop: self.stop,
            // Otherwise search on after the best move is clear: the next move reuses the graph.
            is_thrifty: self.visits.is_none() && (self.saves_time || !is_strongest),
        }
    }
}

pub struct Engine {
    /// The player's own network, in place of the built-in ones.
    own_network: Option<Arc<Network>>,
    graph: Graph,
    setup: Option<GraphSetup>,
    rng: StdRng,
}

/// What the values in a search graph hold for.
#[derive(PartialEq)]
struct GraphSetup {
    size: Size,
    rules: RuleSet,
    komi: f32,
    network_address: usize,
}

impl Engine {
    pub fn new(own_network: Option<Arc<Network>>, seed: u64) -> Self {
        Self { own_network, graph: Graph::default(), setup: None, rng: StdRng::seed_from_u64(seed) }
    }

    pub const fn has_own_network(&self) -> bool {
        self.own_network.is_some()
    }

    /// The network for analysis and counting.
    pub fn network(&self) -> Arc<Network> {
        self.network_for(Level::STRONGEST)
    }

    /// Unpacks the networks that the level plays with, so that no move has to.
    pub fn prepare(&self, level: Level) {
        self.network_for(level.floor());
        self.network_for(level.ceil());
    }

    fn network_for(&self, level: Level) -> Arc<Network> {
        self.own_network.clone().unwrap_or_else(|| Network::for_level(level))
    }

    /// Frees what the searches so far have found.
    pub fn forget(&mut self) {
        self.graph = Graph::default();
    }

    /// A stone, a pass or a resignation.
    pub fn choose(&mut self, position: &Position, limits: &Limits) -> Action {
        let level = limits.level.for_one_move(&mut self.rng);
        let network = self.network_for(level);
        if position.rules() == RuleSet::Capture {
            let at = capture_go::choose(&network, position, level, &mut self.rng);
            return at.point().map_or(Action::Pass, Action::Place);
        }
        let started = Instant::now();
        let Outlook { net_output, ownership, settled } =
            Outlook::new(&network, position, limits.must_capture);
        let style = match Style::of(level) {
            Style::Policy(_) if position.game().is_repeating() => Style::IN_A_CYCLE,
            style => style,
        };
        let searched = match style {
            Style::Policy(_) => None,
            Style::Search { visits } => {
                let budget = limits.budget(started, visits);
                self.drop_stale_graph(position, &network);
                let net_output = settled.with_rival_to_the_pass(net_output.clone());
                let tried = search(&mut self.graph, &network, position, net_output, budget);
                choice::by_search(position, &tried, &settled, &mut self.rng)
            }
        };
        let (at, node_value) = searched.map(|it| (it.at, it.node_value)).unwrap_or_else(|| {
            let at =
                choice::by_policy(position, &net_output, &settled, style.sampling(), &mut self.rng);
            (at, NodeValue::of(position, &net_output).seen_by(position.turn()))
        });
        // Beginners need to practise the count.
        let may_resign = limits.may_resign && limits.level.floor() > Level::WEAKEST;
        match at {
            Move::Pass => Action::Pass,
            _ if may_resign && is_hopeless(position, node_value, &ownership, style) => {
                Action::Resign
            }
            Move::Place(point) => Action::Place(point),
        }
    }

    /// A draw is welcome once the game has gone against the engine.
    pub fn accepts_draw(&self, position: &Position, stone: Stone, level: Level) -> bool {
        let net_output = NetOutput::of(&self.network_for(level), position);
        let has_begun = position.moves_made() > position.size().area() / 4;
        has_begun && NodeValue::of(position, &net_output).seen_by(stone).result < -0.2
    }

    fn drop_stale_graph(&mut self, position: &Position, network: &Arc<Network>) {
        let setup = Some(GraphSetup {
            size: position.size(),
            rules: position.rules(),
            komi: position.komi,
            network_address: Arc::as_ptr(network).addr(),
        });
        if self.setup != setup {
            self.setup = setup;
            self.forget();
        }
    }
}

/// The network expects strong play from both sides. Between weaker players, and with a handicap,
/// more of what is still open can change hands.
fn is_hopeless(
    position: &Position,
    node_value: NodeValue,
    outlook: &Ownership,
    style: Style,
) -> bool {
    let is_strong = matches!(style, Style::Search { .. }) && !position.has_handicap();
    let (thirds_played, share_within_reach) = if is_strong { (1, 0.2) } else { (2, 0.7) };
    position.moves_made() > position.size().area() * thirds_played / 3
        && node_value.result < -0.96
        && -node_value.lead > 3.0 + outlook.doubt() * share_within_reach
}
