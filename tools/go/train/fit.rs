//! The training loop.

use std::collections::HashMap;
use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;
use std::{io, thread};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use tengen::board::{Orientation, Size};
use tengen::engine::Processor;
use tengen::engine::go::network::Network;

use crate::loss::Loss;
use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::pass::{Learner, Snapshot};
use crate::sample::Sample;

const WARM_UP_STEPS: f32 = 60.0;
const REPORT_MINUTES: f32 = 3.0;

#[derive(clap::Args)]
pub struct Options {
    /// Files of labelled positions.
    #[arg(required = true)]
    samples: Vec<PathBuf>,
    /// Positions to measure on, and not to learn from.
    #[arg(long)]
    check: PathBuf,
    /// Training goes on from this file if it exists, and rewrites it every few minutes.
    #[arg(long, default_value = "assets/networks/go.bin.gz")]
    network: PathBuf,
    #[arg(long)]
    minutes: f32,
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// The learning rate falls to this in a straight line.
    #[arg(long, default_value_t = 0.0)]
    last_rate: f32,
    /// For one step. Each has about 800 points.
    #[arg(long, default_value_t = 12)]
    batches: usize,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let (mut rng, processor) = (StdRng::seed_from_u64(options.seed), Processor::best());
    let (shelves, checks) =
        (shelve(&options.samples)?, shelve(std::slice::from_ref(&options.check))?);
    println!("{} positions", shelves.iter().map(Vec::len).sum::<usize>());
    let mut model = Model::random(&mut rng);
    if let Ok(file) = File::open(&options.network) {
        model.read(&mut GzDecoder::new(file)).map_err(naming(&options.network))?;
    }
    let mut optimiser = Optimiser::new(&model, processor);
    let mut learners: Vec<_> = (0..options.threads.max(1)).map(|_| Learner::new(&model)).collect();

    let (started, mut reported) = (Instant::now(), 0.0);
    for step in 1.. {
        let batches = (0..options.batches).map(|_| draw(&shelves, &mut rng)).collect();
        learn(&mut learners, &Snapshot::new(&model, processor), batches);
        let mut parts = learners.iter_mut().map(|it| it.take_gradients(&model, processor));
        let mut gradients = parts.next().unwrap_or_default();
        parts.for_each(|part| gradients.iter_mut().zip(part).for_each(|(sum, it)| sum.add(&it)));

        let minutes = started.elapsed().as_secs_f32() / 60.0;
        let progress = (minutes / options.minutes).min(1.0);
        let rate = options.rate + (options.last_rate - options.rate) * progress;
        optimiser.step(&mut model, gradients, rate * (step as f32 / WARM_UP_STEPS).min(1.0));

        if progress == 1.0 || minutes > reported + REPORT_MINUTES {
            reported = minutes;
            println!("minute {minutes:.0}, step {step}: {}", std::mem::take(&mut learners[0].loss));
            report(&mut learners[0], &Snapshot::new(&model, processor), &checks);
            save(&model, &options.network).map_err(naming(&options.network))?;
        }
        if progress == 1.0 {
            break;
        }
    }
    Ok(())
}

fn naming(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// The samples of each size, smallest first.
fn shelve(paths: &[PathBuf]) -> Result<Vec<Vec<Sample>>, String> {
    let mut shelves = HashMap::<Size, Vec<Sample>>::new();
    for path in paths {
        for sample in Sample::read_all(path).map_err(naming(path))? {
            shelves.entry(sample.size).or_default().push(sample);
        }
    }
    let mut shelves: Vec<_> = shelves.into_values().collect();
    shelves.sort_by_key(|shelf| (shelf[0].size.area(), shelf[0].size.width()));
    if shelves.is_empty() { Err("there are no positions".into()) } else { Ok(shelves) }
}

/// A batch of one size. Every sample is as likely to be in it as any other.
fn draw(shelves: &[Vec<Sample>], rng: &mut StdRng) -> Vec<Sample> {
    let batches =
        |shelf: &Vec<Sample>| shelf.len() as f32 / Network::batch_for(shelf[0].size) as f32;
    let shelf = shelves.choose_weighted(rng, batches).expect("no shelf is empty");
    let size = shelf[0].size;
    let seen = Orientation::all().choose(rng).unwrap_or_default().size(size);
    let mut pick = || {
        let view = Orientation::all().filter(|view| view.size(size) == seen).choose(rng)?;
        Some(shelf.choose(rng)?.seen(view))
    };
    (0..Network::batch_for(size)).filter_map(|_| pick()).collect()
}

fn learn(learners: &mut [Learner], snapshot: &Snapshot, batches: Vec<Vec<Sample>>) {
    let batches = Mutex::new(batches);
    let work = |learner: &mut Learner| {
        while let Some(batch) = batches.lock().ok().and_then(|mut rest| rest.pop()) {
            learner.learn(snapshot, &batch);
        }
    };
    let Some((own, others)) = learners.split_first_mut() else { return };
    thread::scope(|scope| {
        others.iter_mut().for_each(|learner| _ = scope.spawn(|| work(learner)));
        work(own);
    });
}

fn report(learner: &mut Learner, snapshot: &Snapshot, checks: &[Vec<Sample>]) {
    for shelf in checks.iter().filter(|shelf| matches!(shelf[0].size.area(), 81 | 361)) {
        let size = shelf[0].size;
        shelf.chunks(Network::batch_for(size)).for_each(|batch| learner.measure(snapshot, batch));
        let loss: Loss = std::mem::take(&mut learner.loss);
        println!("    kept back, {size}: {loss}");
    }
}

fn save(model: &Model, path: &Path) -> io::Result<()> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    model.write(&mut packer)?;
    let draft = path.with_extension("part");
    fs::write(&draft, packer.finish()?)?;
    fs::rename(draft, path)
}
