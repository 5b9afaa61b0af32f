use std::sync::Arc;

use super::go::network::Network;
use super::gomoku::{self, Resources, SearchInput};
use super::{EngineError, Fallback, Opponent, SearchLimits, StopSignal, go};
use crate::game::{Action, GameKind, Level, Request, Rules};
use crate::gomoku::Rule;
use crate::gomoku::opening::Step;

/// The opponent that comes with Tengen.
pub struct Builtin {
    gomoku: gomoku::Engine,
    go: go::Engine,
    /// Whether the engine resigns a hopeless game of Go.
    pub resigns: bool,
    search_limits: SearchLimits,
    seed: u64,
}

impl Builtin {
    pub fn new(seed: u64, search_limits: SearchLimits) -> Self {
        let mut gomoku = gomoku::Engine::new(seed);
        gomoku.resources = Resources { threads: search_limits.threads, ..Resources::default() };
        Self { gomoku, go: go::Engine::new(None, seed), resigns: true, search_limits, seed }
    }

    /// Gives the Go engine the player's own network, or the built-in ones again.
    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.go = go::Engine::new(network, self.seed);
    }

    pub const fn has_own_network(&self) -> bool {
        self.go.has_own_network()
    }

    fn play_gomoku(&mut self, rule: Rule, request: &Request, signal: &StopSignal) -> Action {
        let input = SearchInput::new(request.position.grid(), rule, request.position.turn());
        let time = self.search_limits.time_for(request);
        let limits = gomoku::Limits::new(level(request), time, signal.flag());
        let limits =
            gomoku::Limits { nodes: self.search_limits.nodes.unwrap_or(u64::MAX), ..limits };
        match &request.opening {
            _ if request.draw_offered => {
                answer_offer(self.gomoku.accepts_draw(&input, request.stone, &limits))
            }
            Some(opening) => match self.gomoku.open(&input, opening, &limits) {
                Some(Step::Stone(point) | Step::Offer(point)) => Action::Place(point),
                Some(Step::Choose(choice)) => Action::Choose(choice),
                None => Action::Resign,
            },
            None => self.gomoku.choose(&input, &limits).map_or(Action::Pass, Action::Place),
        }
    }

    fn play_go(
        &mut self,
        position: &go::Position,
        handicap: u8,
        request: &Request,
        signal: &StopSignal,
    ) -> Action {
        if request.draw_offered {
            return answer_offer(self.go.accepts_draw(position, request.stone, level(request)));
        }
        if request.position.handicap_left() > 0 {
            let stone = self.go.handicap_stone(position, handicap, level(request));
            return stone.map_or(Action::Resign, Action::Place);
        }
        let limits = go::Limits {
            visits: self.search_limits.nodes,
            threads: self.search_limits.threads,
            may_resign: self.resigns,
            must_capture: request.must_capture,
            saves_time: self.search_limits.is_awaited
                || request.share_of_clock() < self.search_limits.time,
            ..go::Limits::new(level(request), self.search_limits.time_for(request), signal.flag())
        };
        self.go.choose(position, &limits)
    }
}

impl Opponent for Builtin {
    fn prepare(
        &mut self,
        request: &Request,
        _: &StopSignal,
    ) -> Result<Option<Fallback>, EngineError> {
        if request.position.rules().kind() == GameKind::Go {
            self.go.prepare(level(request));
        }
        Ok(None)
    }

    fn answer(&mut self, request: &Request, signal: &StopSignal) -> Result<Action, EngineError> {
        Ok(match request.position.rules() {
            Rules::Gomoku(rules) => self.play_gomoku(rules.rule, request, signal),
            Rules::Go(rules) => go::Position::of(&request.position)
                .map_or(Action::Resign, |it| self.play_go(&it, rules.handicap, request, signal)),
        })
    }

    fn rest(&mut self) {
        self.go.forget();
    }
}

fn level(request: &Request) -> Level {
    request.player.level().unwrap_or(Level::STRONGEST)
}

const fn answer_offer(accepts: bool) -> Action {
    if accepts { Action::AcceptDraw } else { Action::DeclineDraw }
}
