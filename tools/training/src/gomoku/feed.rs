//! Turns games into batches of what the network sees, and what it should answer.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::PathBuf;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use tengen::board::Stone;
use tengen::engine::gomoku::Variant;
use tengen::engine::gomoku::training::{self, Observation};

use super::game::{Game, point};
use crate::Outcome;
use crate::tensors::Tensors;

/// One game in so many is held out.
const HELD_OUT: usize = 100;

/// Writes the motifs, and then shuffled batches without end, to standard output.
#[derive(clap::Args)]
pub struct Feed {
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long, default_value_t = 1024)]
    batch: usize,
    /// How much of a position's target comes from the searches after it.
    #[arg(long, default_value_t = 0.7)]
    lambda: f32,
    /// Gives the held-out games, with the built-in network's answers.
    #[arg(long)]
    held_out: bool,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy)]
struct Sample<'a> {
    game: &'a Game,
    moves: usize,
    target: f32,
}

impl Feed {
    pub fn run(&self) -> Outcome {
        let games = self.read()?;
        let mut samples = Vec::new();
        for game in &games {
            let targets = game.targets(self.lambda).into_iter().enumerate();
            samples.extend(targets.map(|(moves, target)| Sample { game, moves, target }));
        }
        let (mut output, mut rng) = (io::stdout().lock(), StdRng::seed_from_u64(self.seed));
        let rows = Rows::new();
        rows.motifs().send(&mut output)?;
        loop {
            for samples in self.epoch(&mut samples, &mut rng) {
                self.tensors(&rows, samples)?.send(&mut output)?;
            }
        }
    }

    fn read(&self) -> Outcome<Vec<Game>> {
        let mut games = Vec::new();
        for path in &self.games {
            let named = |error: &dyn std::error::Error| format!("{}: {error}", path.display());
            let file = BufReader::new(File::open(path).map_err(|it| named(&it))?);
            let lines = serde_json::Deserializer::from_reader(file).into_iter();
            for (number, game) in lines.enumerate() {
                let game = game.map_err(|it| named(&it))?;
                games.extend(Some(game).filter(|_| (number % HELD_OUT == 0) == self.held_out));
            }
        }
        if games.is_empty() { Err("There are no games.".into()) } else { Ok(games) }
    }

    /// Every sample once, in batches of one size of board.
    fn epoch<'a, 'b>(
        &self,
        all: &'a mut [Sample<'b>],
        rng: &mut impl Rng,
    ) -> Vec<&'a [Sample<'b>]> {
        all.shuffle(rng);
        all.sort_by_key(|sample| sample.game.side);
        let sizes = all.chunk_by(|a, b| a.game.side == b.game.side);
        let mut batches: Vec<_> = sizes.flat_map(|size| size.chunks(self.batch)).collect();
        batches.shuffle(rng);
        batches
    }

    fn tensors(&self, rows: &Rows, samples: &[Sample]) -> Outcome<Tensors> {
        let mut batch = Batch::default();
        batch.kind_of([0; 8]);
        for sample in samples {
            let board = sample.game.board_after(sample.moves).ok_or("A game is damaged.")?;
            let input = board.input();
            let Some(points) = training::observe(&input) else { continue };
            let best = input.grid.size().index(point(sample.game.moves[sample.moves].best));
            // The longest defence of a lost game is no example of good play.
            let is_example = points[best].is_move && sample.target > 0.0;
            batch.best.push(if is_example { best as i32 } else { -1 });
            batch.targets.push(sample.target);
            batch.heads.push(Rows::table(input.variant, input.stone) as i32);
            for observation in &points {
                let kind = batch.kind_of(rows.of(input.variant, input.stone, observation));
                batch.points.push(kind);
                batch.moves.push(observation.is_move.into());
            }
            if self.held_out {
                let (value, policy) = training::evaluate(&input);
                batch.values.push(value);
                batch.policy.extend(policy);
            }
        }
        let board = [usize::from(samples[0].game.side); 2];
        Ok(Tensors::default()
            .with("kinds", &[8], batch.kinds.into_flattened())
            .with("points", &board, batch.points)
            .with("moves", &board, batch.moves)
            .with("heads", &[], batch.heads)
            .with("best", &[], batch.best)
            .with("targets", &[], batch.targets)
            .with("engine_values", &[], batch.values)
            .with("engine_policy", &board, batch.policy))
    }
}

#[derive(Default)]
struct Batch {
    /// The distinct sets of rows. Most points are like many others, and are worked out once.
    kinds: Vec<[i32; 8]>,
    known: HashMap<[i32; 8], i32>,
    /// The kind of each point.
    points: Vec<i32>,
    moves: Vec<u8>,
    heads: Vec<i32>,
    best: Vec<i32>,
    targets: Vec<f32>,
    values: Vec<f32>,
    policy: Vec<f32>,
}

impl Batch {
    fn kind_of(&mut self, rows: [i32; 8]) -> i32 {
        if rows == [0; 8] && !self.kinds.is_empty() {
            return 0;
        }
        *self.known.entry(rows).or_insert_with(|| {
            self.kinds.push(rows);
            self.kinds.len() as i32 - 1
        })
    }
}

/// Numbers the motifs of all variants and colours in one series. Row 0 is the blank line of each.
struct Rows {
    /// By table, the number of its blank line.
    starts: BTreeMap<usize, usize>,
    /// The table, the shape and the layout of each row.
    motifs: Vec<[i32; 3]>,
}

impl Rows {
    /// A variant has a table for each colour, or only Black's where the colours play alike.
    fn table(variant: Variant, stone: Stone) -> usize {
        2 * variant.index() + usize::from(stone == Stone::White && !variant.is_even())
    }

    fn new() -> Self {
        let (mut starts, mut motifs) = (BTreeMap::new(), Vec::new());
        for (variant, stone) in Variant::ALL.into_iter().flat_map(|it| Stone::BOTH.map(|s| (it, s)))
        {
            let table = Self::table(variant, stone);
            starts.entry(table).or_insert_with(|| {
                let (start, own) = (motifs.len(), training::motifs(variant, stone).iter());
                motifs.extend(own.map(|it| [table as i32, it.shape as i32, it.layout.into()]));
                start
            });
        }
        Self { starts, motifs }
    }

    fn motifs(&self) -> Tensors {
        Tensors::default().with("motifs", &[3], self.motifs.iter().flatten().copied())
    }

    /// The mover's four rows and then the opponent's, each four in order.
    fn of(&self, variant: Variant, turn: Stone, point: &Observation) -> [i32; 8] {
        let four = |stone| {
            let start = self.starts[&Self::table(variant, stone)];
            let mut rows =
                point.rows[stone].map(|it| if it == 0 { 0 } else { (start + it) as i32 });
            rows.sort_unstable();
            rows
        };
        bytemuck::cast([turn, turn.other()].map(four))
    }
}
