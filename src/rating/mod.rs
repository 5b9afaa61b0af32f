//! How strong a player is, and what makes a game even. `docs/reference/ratings.md` has the method.

mod balance;
mod glicko;
mod pool;
mod puzzles;
mod rank;
mod scale;
mod unrated;

pub use self::balance::{balanced, matched};
pub use self::glicko::{Rating, Score};
pub use self::pool::{ByPool, Pool};
pub use self::puzzles::{FirstTry, PuzzleRatings};
pub use self::rank::Rank;
pub use self::scale::{BoardFactors, Conditions, Odds, Scale};
pub use self::unrated::Unrated;
