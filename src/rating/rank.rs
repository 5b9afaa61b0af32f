use super::pool::Pool;
use super::scale::Scale;

/// A rank in Go. One rank is worth one handicap stone on 19×19.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Kyu(u8),
    Dan(u8),
}

impl Rank {
    /// The rank nearest to a rating, from 30 kyu to 9 dan. `None` in a game that has no ranks.
    pub fn of(pool: Pool, rating: f64) -> Option<Self> {
        Some(match Scale::of(pool).kyu_of(rating)?.round().clamp(-8.0, 30.0) as i8 {
            kyu @ 1.. => Self::Kyu(kyu.unsigned_abs()),
            above => Self::Dan(1 + above.unsigned_abs()),
        })
    }
}

/// The spelling of SGF, such as `8k` or `2d`.
impl std::fmt::Display for Rank {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Kyu(kyu) => write!(f, "{kyu}k"),
            Self::Dan(dan) => write!(f, "{dan}d"),
        }
    }
}
