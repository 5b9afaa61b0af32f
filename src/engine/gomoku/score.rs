//! Scores, always from the view of the side to move.

pub type Score = i32;
/// Moves from the root of the search.
pub type Ply = i32;

pub const DRAW: Score = 0;
pub const INFINITE: Score = 31_000;
/// A five scores this less its ply, so a quick win and a slow loss are preferred.
const FIVE: Score = 30_000;
/// No evaluation is larger; anything beyond is a forced result.
pub const LARGEST_ESTIMATE: Score = 20_000;

pub const fn win_at(ply: Ply) -> Score {
    FIVE - ply
}

pub const fn loss_at(ply: Ply) -> Score {
    -win_at(ply)
}

pub const fn is_win(score: Score) -> bool {
    score > LARGEST_ESTIMATE
}

pub const fn is_loss(score: Score) -> bool {
    is_win(-score)
}

pub const fn is_forced(score: Score) -> bool {
    is_win(score.abs())
}

/// Adds `by` to an estimate, and leaves a forced result alone.
pub fn nudged(score: Score, by: Score) -> Score {
    if is_forced(score) { score } else { (score + by).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE) }
}

/// Puts a forced result `plies` further off, and leaves an estimate alone.
pub const fn delayed(score: Score, plies: Ply) -> Score {
    if is_forced(score) { score - score.signum() * plies } else { score }
}

/// The score of odds of e to one.
const ODDS_OF_E: Score = 200;

/// Converts log-odds of winning, in fixed point with `places` fractional bits, to a score.
pub fn of_odds(logarithm: i32, places: i32) -> Score {
    (logarithm.saturating_mul(ODDS_OF_E) >> places).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
}

/// The win rate for a score, from 0 to 1. A draw counts half.
pub fn chances(score: Score) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / f64::from(ODDS_OF_E)).exp())
}

/// How many moves away the five is, if the result is forced.
pub const fn plies_to_five(score: Score) -> Option<Ply> {
    if is_forced(score) { Some(FIVE - score.abs()) } else { None }
}
