//! Trains the Gomoku network on the games that `selfplay.py` writes. `docs/development/training.md` has the steps.

mod export;
mod games;
mod layer;
mod model;
mod pass;

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use games::Sample;
use model::{Model, Optimiser};
use pass::{Loss, Pass};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

const BATCH: usize = 1024;

#[derive(Parser)]
struct Options {
    /// Files of games. One in fifty games of the last is kept back to measure the loss on.
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long, default_value = "assets/networks/gomoku.bin")]
    output: PathBuf,
    /// The unrounded weights: read first if the file exists, and written after each epoch.
    #[arg(long)]
    checkpoint: PathBuf,
    #[arg(long, default_value_t = 4)]
    epochs: usize,
    /// The first learning rate. It falls to nothing by the end.
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// How much of a position's target comes from the moves after it, and not from its own search.
    #[arg(long, default_value_t = 0.7)]
    lambda: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let (mut samples, mut kept_back) = (Vec::new(), Vec::new());
    for path in &options.games {
        let text = fs::read_to_string(path).map_err(|it| format!("{}: {it}", path.display()))?;
        kept_back.clear();
        for (number, line) in (1..).zip(text.lines()) {
            let game = games::samples(line, options.lambda)
                .ok_or_else(|| format!("{}: line {number} is not a game", path.display()))?;
            if number % 50 == 0 { &mut kept_back } else { &mut samples }.extend(game);
        }
    }
    println!("{} positions, and {} kept back", samples.len(), kept_back.len());

    let mut rng = StdRng::seed_from_u64(1);
    let mut model = Model::random(&mut rng);
    if let Ok(checkpoint) = fs::read(&options.checkpoint) {
        model.load(&checkpoint).ok_or("the checkpoint is of another network")?;
    }
    let mut optimiser = Optimiser::new();
    let (steps, started) = (options.epochs * samples.len().div_ceil(BATCH), Instant::now());
    let mut rates = (0..steps).map(|step| {
        let warmth = (step as f32 / 100.0).min(1.0);
        options.rate * warmth * (1.0 - step as f32 / steps as f32)
    });
    println!("before: kept back {}", measure(&model, &kept_back));
    for epoch in 1..=options.epochs {
        samples.shuffle(&mut rng);
        let mut loss = Loss::default();
        for (batch, rate) in samples.chunks(BATCH).zip(&mut rates) {
            let mut pass = Pass::new(&model);
            batch.iter().for_each(|sample| pass.learn(sample, &mut loss));
            optimiser.step(&mut model, &pass.into_gradient(), rate);
        }
        let seconds = started.elapsed().as_secs();
        println!("epoch {epoch}, {seconds} s: {loss}; kept back {}", measure(&model, &kept_back));
        fs::write(&options.checkpoint, model.save())?;
        fs::write(&options.output, export::weights(&model))?;
    }
    Ok(())
}

fn measure(model: &Model, samples: &[Sample]) -> Loss {
    let (mut pass, mut loss) = (Pass::new(model), Loss::default());
    samples.iter().for_each(|sample| pass.learn(sample, &mut loss));
    loss
}
