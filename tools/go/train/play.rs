//! Self-play, to find positions for the teacher to label.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use tengen::board::{Size, Stone};
use tengen::engine::go::network::{Network, Outputs, winograd};
use tengen::engine::go::{NetOutput, Position};
use tengen::game::Move;
use tengen::go::{Game, RuleSet, fixed_handicap};

use crate::sample::Sample;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    teacher: PathBuf,
    /// The network that plays, if not the teacher. A faster one gives more varied positions.
    #[arg(long)]
    player: Option<PathBuf>,
    /// The share of another player's positions that the teacher labels.
    #[arg(long, default_value_t = 0.3)]
    share: f64,
    /// Play wild openings, and label only late positions in which the player doubts some stones.
    /// Sekis and races are rare otherwise, and a count needs them.
    #[arg(long, requires = "player")]
    tangled: bool,
    /// Gets a new file, named after the seed.
    #[arg(long)]
    folder: PathBuf,
    #[arg(long)]
    seed: u64,
    #[arg(long)]
    minutes: f64,
}

/// The usual sides, and the share of the time that each gets. The rest goes to any size at all.
const SIDES: [(u8, f64); 3] = [(9, 0.46), (19, 0.36), (13, 0.09)];
const TANGLED_SIDES: [(u8, f64); 3] = [(9, 0.4), (19, 0.2), (13, 0.3)];
/// How often a position is written if the player had the fate of some stones wrong.
const LESSON_COPIES: usize = 3;
/// The tiles to evaluate before another size gets its turn.
const STINT: usize = 60_000;

pub fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let open = |path: &Path| Network::open(path).map_err(|it| format!("{}: {it}", path.display()));
    let (teacher, player) = (open(&options.teacher)?, options.player.as_deref().map(open));
    let player = player.transpose()?;
    let path = options.folder.join(format!("{}.samples", options.seed));
    let file = File::create_new(&path).map_err(|it| format!("{}: {it}", path.display()))?;
    let (mut output, mut rng) = (BufWriter::new(file), StdRng::seed_from_u64(options.seed));

    let end = Instant::now() + Duration::from_secs_f64(options.minutes * 60.0);
    let sides = if options.tangled { TANGLED_SIDES } else { SIDES };
    let mut usual = sides.map(|(side, _)| Room::new(Size::square(side).unwrap(), &mut rng));
    let mut labelled = 0;
    while Instant::now() < end {
        let mut odd = Room::new(any_size(&mut rng), &mut rng);
        let rest = 1.0 - sides.iter().map(|(_, share)| share).sum::<f64>();
        let shares = sides.iter().map(|&(_, share)| share).chain([rest]);
        for (room, share) in usual.iter_mut().chain([&mut odd]).zip(shares) {
            let tiles = room.games.len() * winograd::tiles(room.size);
            for _ in 0..(share * STINT as f64) as usize / tiles {
                room.advance(player.as_ref().unwrap_or(&teacher), options.tangled, &mut rng);
                let samples = match player {
                    Some(_) => room.label(&teacher, options, &mut rng),
                    None => {
                        room.evaluated.iter().map(|(it, outputs)| sample(it, outputs)).collect()
                    }
                };
                labelled += samples.len();
                samples.iter().try_for_each(|sample| sample.write(&mut output))?;
            }
        }
        output.flush()?;
        println!("{labelled} positions");
    }
    Ok(())
}

fn sample(position: &Position, outputs: &Outputs) -> Sample {
    Sample::new(position, &position.inputs(), outputs)
}

fn any_size(rng: &mut StdRng) -> Size {
    let sides = [5, 5, 6, 7, 7, 7, 8, 10, 11, 11, 12, 14, 15, 15, 17, 21, 25];
    let [width, height] = [(); 2].map(|()| *sides.choose(rng).unwrap());
    Size::new(width, if rng.random_bool(0.3) { height } else { width }).unwrap()
}

/// Games on one size, which share their batches.
struct Room {
    size: Size,
    games: Vec<Playing>,
    /// The positions before the latest moves, with the player's opinion.
    evaluated: Vec<(Position, Outputs)>,
    /// Picked for the teacher, until there are enough for a batch.
    waiting: Vec<(Position, Outputs)>,
}

impl Room {
    fn new(size: Size, rng: &mut StdRng) -> Self {
        let games = (0..Network::batch_for(size)).map(|_| Playing::new(size, rng)).collect();
        Self { size, games, evaluated: Vec::new(), waiting: Vec::new() }
    }

    fn advance(&mut self, player: &Network, is_tangled: bool, rng: &mut StdRng) {
        let positions: Vec<_> = self.games.iter().map(|game| game.shown(rng)).collect();
        let inputs: Vec<_> = positions.iter().map(Position::inputs).collect();
        self.evaluated = positions.into_iter().zip(player.evaluate(&inputs)).collect();
        for (game, (_, outputs)) in self.games.iter_mut().zip(&self.evaluated) {
            if !game.advance(outputs, is_tangled, rng) {
                *game = Playing::new(self.size, rng);
            }
        }
    }

    fn label(&mut self, teacher: &Network, options: &Options, rng: &mut StdRng) -> Vec<Sample> {
        let is_knot = |position: &Position, outputs: &Outputs| {
            certainty(outputs) > 0.72 && fates(position, outputs).any(|fate| fate.abs() < 0.8)
        };
        for (mut position, outputs) in self.evaluated.drain(..) {
            if rng.random_bool(options.share) && (!options.tangled || is_knot(&position, &outputs))
            {
                if options.tangled && rng.random_bool(0.4) {
                    position = position.afresh(position.turn());
                }
                self.waiting.push((position, outputs));
            }
        }
        if self.waiting.len() < self.games.len() {
            return Vec::new();
        }
        let inputs: Vec<_> = self.waiting.iter().map(|(position, _)| position.inputs()).collect();
        let labelled = self.waiting.drain(..).zip(teacher.evaluate(&inputs));
        let copies = |((position, guess), taught): ((Position, Outputs), Outputs)| {
            let mut both = fates(&position, &guess).zip(fates(&position, &taught));
            let is_lesson = both.any(|(guess, taught)| (guess - taught).abs() > 1.0);
            vec![sample(&position, &taught); if is_lesson { LESSON_COPIES } else { 1 }]
        };
        labelled.flat_map(copies).collect()
    }
}

/// From 0 on an open board to 1 on a finished one.
fn certainty(outputs: &Outputs) -> f32 {
    outputs.ownership.iter().map(|it| it.tanh().abs()).sum::<f32>() / outputs.ownership.len() as f32
}

/// The ownership of each stone.
fn fates(position: &Position, outputs: &Outputs) -> impl Iterator<Item = f32> {
    position
        .grid()
        .stones()
        .map(|(point, _)| outputs.ownership[position.size().index(point)].tanh())
}

struct Playing {
    position: Position,
    /// Black's and White's. Hot sides leave the dead groups and weak shapes that beginners do.
    temperatures: [f32; 2],
    /// Whether the komi follows the game, so that the result stays in doubt.
    is_kept_close: bool,
}

impl Playing {
    fn new(size: Size, rng: &mut StdRng) -> Self {
        use RuleSet::*;
        let rules = [Chinese, Chinese, Chinese, Chinese, Japanese, Japanese, Japanese, Aga];
        let rules = *rules.iter().chain(&[NewZealand, TrompTaylor]).choose(rng).unwrap();
        let mut game = Game::new(size, rules);
        let most = (size.area() / 40).clamp(2, 9) as u8;
        let stones = fixed_handicap(size, rng.random_range(2..=most));
        let stones = stones.filter(|_| rng.random_bool(0.12)).unwrap_or_default();
        stones.iter().for_each(|&point| game.set_up(point, Some(Stone::Black)));
        let handicap = stones.len() as u8;
        let mut komi = rules.default_komi(handicap).points() as f32;
        komi += f32::from(rules.compensation(handicap));
        if rng.random_bool(0.3) {
            komi += rng.random_range(-14..=6) as f32 / 2.0;
        }
        let turn = if handicap > 0 { Stone::White } else { Stone::Black };
        let mut temperature = || *[0.6, 0.7, 0.8, 0.9, 1.0, 1.0, 1.1, 1.5].choose(rng).unwrap();
        Self {
            position: Position::new(game, turn, komi),
            temperatures: [temperature(), temperature()],
            is_kept_close: rng.random_bool(0.7),
        }
    }

    /// Now and then without its past, as a position that was set up is.
    fn shown(&self, rng: &mut StdRng) -> Position {
        match rng.random_bool(0.04) {
            true => self.position.afresh(self.position.turn()),
            false => self.position.clone(),
        }
    }

    /// Makes a move, and says whether the game goes on.
    fn advance(&mut self, outputs: &Outputs, is_tangled: bool, rng: &mut StdRng) -> bool {
        let position = &mut self.position;
        let (net_output, area) = (NetOutput::new(position, outputs), position.size().area() as f32);
        let certainty = certainty(outputs);
        if self.is_kept_close && rng.random_bool(0.4) {
            let spread = (1.2 - certainty) * area.sqrt() * rng.random::<f32>();
            let komi = position.komi - position.for_white(net_output.lead);
            let komi = komi + spread * rng.random_range(-1.5..1.5);
            position.komi = (komi.clamp(-area / 3.0, area / 3.0) * 2.0).round() / 2.0;
        }

        let temperature = self.temperatures[position.turn() as usize]
            + match position.moves_made() as f32 / area {
                ..0.4 if is_tangled => 0.9,
                ..0.05 => 0.4,
                _ => 0.0,
            };
        let weight = |&(_, share): &(Move, f32)| share.powf(temperature.recip());
        position.play(match rng.random::<f32>() {
            ..0.008 => net_output.policy.choose(rng).unwrap().0,
            ..0.06 if certainty > 0.85 => Move::Pass,
            _ => net_output.policy.choose_weighted(rng, weight).unwrap().0,
        });

        // There is little to learn from tidying up, or from a rout.
        let is_dull = certainty > 0.97 || net_output.lead.abs() > area / 2.0;
        let is_cut_short = is_dull && rng.random_bool(f64::from(8.0 / area).min(1.0));
        position.passes() < 2 && (position.moves_made() as f32) < 1.5 * area && !is_cut_short
    }
}
