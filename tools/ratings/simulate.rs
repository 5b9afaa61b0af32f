//! Engines play Match me as new players would, to check that it finds their strength.

use tengen::board::Stone;
use tengen::rating::{Conditions, Pool, Rating, Scale, Score};

use crate::Result;
use crate::games::{Pairing, Peers};

const PLACEMENT_GAMES: usize = 12;
const LATER_GAMES: usize = 100;
const TOLERANCE: f64 = 150.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// gomoku, renju or go
    #[arg(value_parser = pool)]
    game: Pool,
    size: u8,
    /// Levels, or the names of peers
    players: Vec<String>,
    /// How often each starts as a new player
    #[arg(long, default_value_t = 100)]
    runs: usize,
    /// How many of those runs go on for 100 games more
    #[arg(long, default_value_t = 3)]
    long_runs: usize,
    #[command(flatten)]
    peers: Peers,
}

struct Game {
    conditions: Conditions,
    stone: Stone,
    opponent: f64,
    points: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    println!(
        "| player | true rating | within 150 after 12 games | the next 100 |\n|---|---|---|---|"
    );
    for player in &arguments.players {
        let (mut games, mut placed, mut scores) = (Vec::new(), Vec::new(), Vec::new());
        for run in 0..arguments.runs {
            let mut rating = None;
            for _ in 0..PLACEMENT_GAMES {
                rating = Some(play(player, rating, &mut games, arguments)?);
            }
            placed.extend(rating.map(Rating::points));
            if run < arguments.long_runs {
                for _ in 0..LATER_GAMES {
                    rating = Some(play(player, rating, &mut games, arguments)?);
                }
                let points: f64 = games.iter().rev().take(LATER_GAMES).map(|it| it.points).sum();
                scores.push(format!("{points}%"));
            }
        }
        let truth = likeliest_rating(&games);
        let near = placed.iter().filter(|&rating| (rating - truth).abs() <= TOLERANCE).count();
        println!("| {player} | {truth:.0} | {near} of {} | {} |", placed.len(), scores.join(", "));
    }
    Ok(())
}

/// One game against Match me, with the colours alternating. Returns the new rating.
fn play(
    player: &str,
    rating: Option<Rating>,
    games: &mut Vec<Game>,
    arguments: &Arguments,
) -> Result<Rating> {
    let (scale, stone) = (Scale::of(arguments.game), Stone::BOTH[games.len() % 2]);
    let mut pairing = Pairing {
        game: arguments.game,
        size: arguments.size,
        handicap: (arguments.game != Pool::Go).into(),
        black: player.into(),
        white: player.into(),
        planned: 1,
        played: 0,
        score: 0.0,
    };
    let conditions = pairing.conditions()?;
    let level = scale.even_level(conditions, stone, rating.map_or(scale.middle(), Rating::points));
    match stone {
        Stone::Black => pairing.white = level.to_string(),
        Stone::White => pairing.black = level.to_string(),
    }
    // The matches that set the scale have smaller seeds.
    let for_black = pairing.play((1 << 24) + games.len() as u64, &arguments.peers)?;
    let points = if stone == Stone::Black { for_black } else { 1.0 - for_black };
    let score = [Score::Loss, Score::Draw, Score::Win][(2.0 * points) as usize];
    let opponent = scale.rating_of(level);
    games.push(Game { conditions, stone, opponent, points });
    Ok(Rating::after_game(rating, Some(Rating::fixed(opponent)), conditions, stone, score))
}

/// The rating that explains all of a player's games best.
fn likeliest_rating(games: &[Game]) -> f64 {
    let surplus = |rating: f64| -> f64 {
        let expected = |it: &Game| {
            it.conditions.scale().expected_score(it.conditions, it.stone, [rating, it.opponent])
        };
        games.iter().map(|it| it.points - expected(it)).sum()
    };
    (0..5000).map(f64::from).find(|&rating| surplus(rating) <= 0.0).unwrap_or(f64::INFINITY)
}

fn pool(text: &str) -> std::result::Result<Pool, &'static str> {
    Pool::ALL.into_iter().find(|it| it.key() == text).ok_or("expected gomoku, renju or go")
}
