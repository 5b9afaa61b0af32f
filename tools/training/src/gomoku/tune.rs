//! Tunes the search's parameters by simultaneous perturbation stochastic approximation (SPSA).
//!
//! Each round moves every parameter up or down at random, and plays a pair of games against the
//! opposite moves. The parameters then take a small step towards the winner.

use std::collections::BTreeMap;
use std::path::PathBuf;

use fs_err as fs;
use rand::Rng;
use serde::{Deserialize, Serialize};
use tengen::engine::gomoku::{Engine, Parameters};
use tengen::game::Level;
use tengen::gomoku::{DEFAULT_SIZE, Rule};

use super::board::Board;
use crate::Outcome;

/// Plays pairs of games, and keeps the parameters in a file, from which it resumes.
#[derive(clap::Args)]
pub struct Tune {
    state: PathBuf,
    /// How many pairs the run has in all.
    #[arg(long, default_value_t = 20_000)]
    pairs: u32,
    /// The nodes for each move.
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// The first step for a won game, as a share of the perturbation. It falls to a fifth of that.
    #[arg(long, default_value_t = 0.02)]
    rate: f32,
}

type Numbers = BTreeMap<String, f32>;

#[derive(Serialize, Deserialize)]
struct State {
    pairs: u32,
    values: Numbers,
}

impl Tune {
    pub fn run(&self) -> Outcome {
        let steps: Numbers = convert(&Parameters::STEPS)?;
        let mut state = State { pairs: 0, values: convert(&Parameters::TUNED)? };
        if self.state.exists() {
            let saved: State = serde_json::from_slice(&fs::read(&self.state)?)
                .map_err(|error| format!("{}: {error}", self.state.display()))?;
            state.pairs = saved.pairs;
            state.values.extend(saved.values.into_iter().filter(|it| steps.contains_key(&it.0)));
        }
        let mut rng = rand::rng();
        while state.pairs < self.pairs {
            let signed = |(name, &step): (&String, &f32)| {
                (name.clone(), if rng.random() { step } else { -step })
            };
            let change: Numbers = steps.iter().map(signed).collect();
            let [more, less] =
                [1.0, -1.0].map(|sign| convert(&moved(&state.values, &change, sign)));
            let lead = self.pair([more?, less?], &mut rng);
            let rate = self.rate * (1.0 - 0.8 * state.pairs as f32 / self.pairs as f32);
            state = State {
                pairs: state.pairs + 1,
                values: moved(&state.values, &change, rate * lead),
            };
            let draft = self.state.with_extension("part");
            fs::write(&draft, serde_json::to_string_pretty(&state)?)?;
            fs::rename(draft, &self.state)?;
        }
        Ok(())
    }

    /// The first player's wins less its losses, over one opening with both colours.
    fn pair(&self, players: [Parameters; 2], rng: &mut impl Rng) -> f32 {
        let mut engines = players.map(|parameters| Engine::with(parameters, rng.random()));
        let rule = if rng.random() { Rule::Freestyle } else { Rule::Renju };
        let empty = Board::new(DEFAULT_SIZE, rule.into());
        let opening = empty.opening(&mut engines[0], self.nodes / 8, 0.35..=0.65, rng);
        let [first, second] = &mut engines;
        self.game(opening.clone(), first, second) - self.game(opening, second, first)
    }

    /// 1 if `mover` wins, and -1 if it loses. A forced result ends the game.
    fn game(&self, mut board: Board, mover: &mut Engine, other: &mut Engine) -> f32 {
        let result = board.think(mover, Level::STRONGEST, self.nodes).filter(|_| !board.is_drawn());
        let Some(result) = result else { return 0.0 };
        if let (Some(_), Some(score)) = (result.plies_to_five(), result.score) {
            return score.signum() as f32;
        }
        board.play(result.best());
        -self.game(board, other, mover)
    }
}

fn moved(values: &Numbers, change: &Numbers, share: f32) -> Numbers {
    values.iter().map(|(name, value)| (name.clone(), value + share * change[name])).collect()
}

/// Converts between [`Parameters`] and their numbers by name.
fn convert<T: serde::de::DeserializeOwned>(from: &impl Serialize) -> serde_json::Result<T> {
    serde_json::from_value(serde_json::to_value(from)?)
}
