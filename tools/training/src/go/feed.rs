//! Streams positions from self-play, for the teacher to label.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{io, thread};

use fs_err::File;
use rand::rngs::StdRng;
use rand::seq::{IndexedMutRandom, IndexedRandom};
use rand::{Rng, SeedableRng};
use tengen::board::Size;
use tengen::engine::Processor;
use tengen::engine::go::network::{GLOBALS, Inputs, Network};
use tengen::engine::go::{NetOutput, Position};

use super::game::Game;
use crate::Outcome;
use crate::tensors::Tensors;

/// The width and the height of each board, and its share of the games.
const SIZES: [(u8, u8, u32); 12] = [
    (19, 19, 50),
    (9, 9, 200),
    (13, 13, 24),
    (5, 5, 48),
    (6, 6, 20),
    (7, 7, 32),
    (11, 11, 8),
    (15, 15, 3),
    (25, 25, 1),
    (9, 13, 4),
    (7, 19, 3),
    (4, 8, 8),
];

/// Writes batches of positions without end to standard output. A batch has one size of board.
#[derive(clap::Args)]
pub struct Feed {
    /// About how many points a batch has.
    #[arg(long, default_value_t = 4000)]
    points: usize,
    /// A batch is drawn from so many batches' worth of positions, so that it mixes many games.
    #[arg(long, default_value_t = 300)]
    shuffle: usize,
    /// The positions that a move of a game gives, on average. Those beyond its own are side
    /// branches. Fewer differ more from each other, and more cost less to make.
    #[arg(long, default_value_t = 0.4)]
    density: f32,
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Adds this network's answers to each batch, without quantisation.
    #[arg(long)]
    answers: Option<PathBuf>,
}

struct Sample {
    inputs: Inputs,
    /// For each point, whether it may be played.
    legal: Vec<u8>,
}

impl Sample {
    /// Now and then it lacks its past, as a position that was set up does.
    fn new(position: &Position, rng: &mut impl Rng) -> Self {
        let size = position.size();
        let mut legal = vec![0; size.area()];
        position.legal_points().for_each(|point| legal[size.index(point)] = 1);
        let set_up = rng.random_bool(0.04).then(|| position.afresh(position.turn()));
        Self { inputs: set_up.as_ref().unwrap_or(position).inputs(), legal }
    }
}

/// The positions that wait for a batch, by the width and the height of their board.
#[derive(Default)]
struct Pools(BTreeMap<(usize, usize), Vec<Sample>>);

impl Pools {
    fn add(&mut self, samples: Vec<Sample>) {
        for sample in samples {
            let size = sample.inputs.size;
            self.0.entry((size.width().into(), size.height().into())).or_default().push(sample);
        }
    }

    fn points(&self) -> usize {
        self.0.iter().map(|((width, height), pool)| width * height * pool.len()).sum()
    }

    /// Random positions of one size, with at least so many `points`. A fuller pool is likelier.
    fn draw(&mut self, points: usize, rng: &mut impl Rng) -> Option<Vec<Sample>> {
        let pools = self.0.iter_mut().map(|((width, height), pool)| (width * height, pool));
        let mut ready: Vec<_> = pools.filter(|(area, pool)| area * pool.len() >= points).collect();
        let (area, pool) = ready.choose_weighted_mut(rng, |(area, pool)| area * pool.len()).ok()?;
        let draw = |_| pool.swap_remove(rng.random_range(0..pool.len()));
        Some((0..points.div_ceil(*area)).map(draw).collect())
    }
}

impl Feed {
    pub fn run(&self) -> Outcome {
        let read = |path| Outcome::Ok(Network::read(File::open(path)?, Processor::best())?);
        let labeller = self.answers.as_ref().map(read).transpose()?;
        let (sender, games) = sync_channel(self.threads.get());
        thread::scope(|scope| {
            for thread in 0..self.threads.get() as u64 {
                let (sender, seed) = (sender.clone(), self.seed << 16 | thread);
                scope.spawn(move || self.play(&sender, StdRng::seed_from_u64(seed)));
            }
            drop(sender);
            let (mut pools, mut rng) = (Pools::default(), StdRng::seed_from_u64(self.seed));
            for game in games {
                pools.add(game);
                while pools.points() >= self.points * self.shuffle
                    && let Some(batch) = pools.draw(self.points, &mut rng)
                {
                    tensors(batch, labeller.as_ref()).send(&mut io::stdout().lock())?;
                }
            }
            Err("The games have stopped.".into())
        })
    }

    /// Sends the positions of one game after another, until nobody listens.
    fn play(&self, output: &SyncSender<Vec<Sample>>, mut rng: StdRng) -> Outcome {
        let player = Network::built_in();
        loop {
            let &(width, height, _) = SIZES.choose_weighted(&mut rng, |it| it.2)?;
            let mut game = Game::new(Size::new(width, height).ok_or("no such size")?, &mut rng);
            let mut samples = Vec::new();
            loop {
                let outputs = player.consider_one(&game.position);
                let found = NetOutput::new(&game.position, &outputs);
                let count = (self.density + rng.random::<f32>()) as usize;
                let has_own = count > 1 || rng.random_bool(0.5);
                for number in 0..count {
                    let is_branch = number > 0 || !has_own;
                    let branch = is_branch.then(|| game.branch(&found.policy, &mut rng));
                    samples.push(Sample::new(branch.as_ref().unwrap_or(&game.position), &mut rng));
                }
                if !game.advance(&outputs, &found, &mut rng) {
                    break;
                }
            }
            output.send(samples)?;
        }
    }
}

fn tensors(batch: Vec<Sample>, labeller: Option<&Network>) -> Tensors {
    let size = batch[0].inputs.size;
    let (inputs, legal): (Vec<_>, Vec<_>) =
        batch.into_iter().map(|it| (it.inputs, it.legal)).unzip();
    let board = [size.height(), size.width()].map(usize::from);
    let tensors = Tensors::default()
        .with("planes", &board, inputs.iter().flat_map(|it| &it.planes).map(|&bits| bits as i32))
        .with("globals", &[GLOBALS], inputs.iter().flat_map(|it| it.globals))
        .with("legal", &board, legal.into_iter().flatten());
    let Some(outputs) = labeller.map(|network| network.evaluate(&inputs)) else { return tensors };
    let each = || outputs.iter();
    tensors
        .with("policy", &board, each().flat_map(|it| it.policy.iter().copied()))
        .with("passes", &[], each().map(|it| it.pass))
        .with("result", &[3], each().flat_map(|it| it.result))
        .with("score", &[], each().map(|it| it.score))
        .with("lead", &[], each().map(|it| it.lead))
        .with("ownership", &board, each().flat_map(|it| it.ownership.iter().copied()))
}
