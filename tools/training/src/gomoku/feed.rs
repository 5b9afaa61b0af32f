//! Turns games into batches of what the network sees, and what it should answer.

use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;

use fs_err::File;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use tengen::board::{ByHash, Stone, zobrist_key};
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
    /// Gives the held-out games, and not the others.
    #[arg(long)]
    held_out: bool,
    /// Adds the built-in network's answers to each batch.
    #[arg(long)]
    answers: bool,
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
        let mut games = Vec::<Game>::new();
        for path in &self.games {
            for (number, line) in BufReader::new(File::open(path)?).split(b'\n').enumerate() {
                let line = line?;
                if (number % HELD_OUT == 0) != self.held_out {
                    continue;
                }
                // A power cut or a full disk can leave half a line, which must not cost the rest.
                match serde_json::from_slice(&line).ok().filter(Game::is_valid) {
                    Some(game) => games.push(game),
                    None => eprintln!("{}: line {} is no game.", path.display(), number + 1),
                }
            }
        }
        games.retain(|game| !game.moves.is_empty());
        if games.is_empty() { Err("There are too few games.".into()) } else { Ok(games) }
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
        for sample in samples {
            let board = sample.game.board_after(sample.moves).ok_or("A game is damaged.")?;
            let input = board.input();
            let Some(points) = training::observe(&input) else { continue };
            let best = input.grid.size().index(point(sample.game.moves[sample.moves].best));
            // The longest defence of a lost game is no example of good play.
            let is_example = points[best].is_move && sample.target > 0.0;
            batch.best.push(if is_example { best as i32 } else { -1 });
            batch.targets.push(sample.target);
            batch.tables.push(input.variant.table(input.stone) as i32);
            for observation in &points {
                let kind = batch.kind_of(rows.of(input.variant, input.stone, observation));
                batch.points.push(kind);
                batch.moves.push(observation.is_move.into());
            }
            if self.answers {
                let (value, policy) = training::evaluate(&input);
                batch.values.push(value);
                batch.policy.extend(policy);
            }
        }
        let kinds = [Kind::default()].into_iter().chain(batch.kinds);
        let board = [usize::from(samples[0].game.side); 2];
        Ok(Tensors::default()
            .with("kinds", &[8], kinds.flatten().flatten().map(i32::from))
            .with("points", &board, batch.points)
            .with("moves", &board, batch.moves)
            .with("tables", &[], batch.tables)
            .with("best", &[], batch.best)
            .with("targets", &[], batch.targets)
            .with("engine_values", &[], batch.values)
            .with("engine_policy", &board, batch.policy))
    }
}

#[derive(Default)]
struct Batch {
    /// The distinct sets of rows. Most points are like many others, and are worked out once.
    kinds: Vec<Kind>,
    known: ByHash<i32>,
    /// The kind of each point.
    points: Vec<i32>,
    moves: Vec<u8>,
    tables: Vec<i32>,
    best: Vec<i32>,
    targets: Vec<f32>,
    values: Vec<f32>,
    policy: Vec<f32>,
}

impl Batch {
    /// Kind 0 is a point with only blank lines.
    fn kind_of(&mut self, rows: Kind) -> i32 {
        if rows == Kind::default() {
            return 0;
        }
        let [own, other] = bytemuck::cast(rows);
        *self.known.entry(zobrist_key(zobrist_key(own) ^ other)).or_insert_with(|| {
            self.kinds.push(rows);
            self.kinds.len() as i32
        })
    }
}

/// The mover's four rows and then the opponent's, each four in order. A blank line is 0.
type Kind = [[u16; 4]; 2];

/// Numbers the rows of all tables in one series, and then again for when they are the opponent's.
struct Rows {
    /// Where each table begins.
    starts: Vec<usize>,
    /// The table, the shape and the layout of each row.
    motifs: Vec<[i32; 3]>,
}

impl Rows {
    fn new() -> Self {
        let (mut starts, mut motifs) = (Vec::new(), Vec::new());
        for (table, own) in (0..).zip(training::motifs()) {
            starts.push(motifs.len());
            motifs.extend(own.iter().map(|it| [table, it.shape as i32, it.layout.into()]));
        }
        Self { starts, motifs }
    }

    fn motifs(&self) -> Tensors {
        Tensors::default().with("motifs", &[3], self.motifs.iter().flatten().copied())
    }

    fn of(&self, variant: Variant, turn: Stone, point: &Observation) -> Kind {
        let mut kind = Kind::default();
        for (side, stone) in [turn, turn.other()].into_iter().enumerate() {
            let start = side * self.motifs.len() + self.starts[variant.table(stone)];
            for (number, &row) in kind[side].iter_mut().zip(&point.rows[stone]) {
                *number = if row == 0 { 0 } else { start as u16 + row };
            }
            kind[side].sort_unstable();
        }
        kind
    }
}
