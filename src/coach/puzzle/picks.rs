//! Choosing among the built-in puzzles.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Puzzle, Topic};

const SET_SIZE: usize = 10;
/// Puzzles are picked this far below the player's rating, so that two in three are solved.
const EASE: f64 = 120.0;
/// A puzzle this far from that aim is picked a third as often.
const SPREAD: f64 = 150.0;
/// A prime larger than any stock, so that no puzzle of the day returns before all have had a turn.
const STRIDE: usize = 7919;

/// The same for everyone, from the middle half of the stock.
pub fn of_the_day(stock: &[Puzzle], day: NaiveDate) -> Option<&Puzzle> {
    let middle = &stock[stock.len() / 4..stock.len() * 3 / 4];
    let number = day.num_days_from_ce().unsigned_abs() as usize;
    middle.get((number % middle.len().max(1) * STRIDE).checked_rem(middle.len())?)
}

/// A set near the player's rating, easiest first. Every other puzzle is of a topic in `needs`,
/// drawn by how great the need is. `candidates` come with their ratings.
pub fn for_player(
    candidates: &[(&Puzzle, f64)],
    rating: f64,
    needs: &BTreeMap<Topic, f64>,
    rng: &mut impl Rng,
) -> Vec<Puzzle> {
    let is_on_offer = |topic: Topic| candidates.iter().any(|(it, _)| it.topic() == Some(topic));
    let needs: Vec<_> = needs.iter().filter(|(topic, _)| is_on_offer(**topic)).collect();
    // The tail is long, so that a topic with nothing near the aim still has its nearest puzzle.
    let fit = |other: f64| (1.0 + 0.3 * ((other - rating + EASE) / SPREAD).powi(2)).powi(-4);
    let mut picked: Vec<(&Puzzle, f64)> = Vec::new();
    for turn in 0..SET_SIZE {
        let need = needs.choose_weighted(rng, |(_, need)| **need).ok().filter(|_| turn % 2 == 0);
        let mut open = candidates.to_vec();
        open.retain(|(puzzle, _)| picked.iter().all(|(other, _)| other.id() != puzzle.id()));
        let is_needed = |puzzle: &Puzzle| need.is_some_and(|it| puzzle.topic() == Some(*it.0));
        if open.iter().any(|(puzzle, _)| is_needed(puzzle)) {
            open.retain(|(puzzle, _)| is_needed(puzzle));
        }
        picked.extend(open.choose_weighted(rng, |&(_, rating)| fit(rating)));
    }
    picked.sort_by(|a, b| a.1.total_cmp(&b.1));
    picked.into_iter().map(|(puzzle, _)| puzzle.clone()).collect()
}
