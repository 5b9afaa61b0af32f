//! Chains that can be caught in just one way, from games between the low levels.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::Rng;
use rand::rngs::StdRng;
use tengen::board::{Point, Size};
use tengen::coach::puzzle::Goal;
use tengen::engine::go::network::Network;
use tengen::engine::go::{self, Engine, Limits};
use tengen::game::{Action, Level, Move, Position, Rules};
use tengen::go::reading::CaptureSearch;
use tengen::go::{RuleSet, chains, surroundings};

use crate::{Find, Wants};

static GO_ON: AtomicBool = AtomicBool::new(false);

pub fn find(wants: Wants, rng: &mut StdRng) -> Option<Find> {
    let mut engine = Engine::new(Network::built_in(), rng.random());
    let mut position = Position::new(Size::square(9)?, Rules::Go(RuleSet::Japanese.into()));
    let limits = Limits::new(Level::new(rng.random_range(1..=3))?, Duration::MAX, &GO_ON);
    while position.move_count() < 55 {
        let Action::Place(point) = engine.choose(&go::Position::of(&position)?, &limits) else {
            break;
        };
        position = position.after(Move::Place(point));
        let prey = chains(position.grid())
            .into_iter()
            .filter(|chain| chain.len() > 1 && position.grid()[chain[0]] != Some(position.turn()));
        if let Some(find) = prey.filter_map(|chain| examine(&position, &chain, wants)).next() {
            return Some(find);
        }
    }
    None
}

fn examine(position: &Position, chain: &[Point], wants: Wants) -> Option<Find> {
    let (game, target) = (position.go_scoring()?.game(), chain[0]);
    let mut liberties: Vec<_> =
        surroundings(position.size(), chain).filter(|&it| position.grid()[it].is_none()).collect();
    liberties.sort_unstable();
    liberties.dedup();
    let has_ko = position.grid().empty_points().any(|point| position.ban(point).is_some());
    let mut capture_search = CaptureSearch::new(game, target)
        .filter(|_| !has_ko && (2..=3).contains(&liberties.len()))?;
    let moves = capture_search.moves_needed(if wants(3) || wants(4) { 4 } else { 3 })?;
    let [answer] = capture_search.winning_moves(moves)[..] else { return None };
    let grade = match (moves, liberties.contains(&answer)) {
        (2, _) => 1,
        (3, true) => 2,
        (3, false) | (_, true) => 3,
        (_, false) => 4,
    };
    // It must be urgent, and no slower way may work that the puzzle would have to refuse.
    let is_urgent = wants(grade) && capture_search.best_flight(4, |_| true).1.is_none();
    let ladders = game.tactics(0).ladder_starts;
    let has_other_ladder =
        liberties.iter().any(|&it| it != answer && ladders.contains(&(position.turn(), it)));
    let is_only_way = is_urgent && !has_other_ladder && capture_search.winning_moves(4).len() == 1;
    is_only_way.then(|| Find {
        position: position.clone(),
        goal: Goal::Capture(moves, target),
        grade,
    })
}
