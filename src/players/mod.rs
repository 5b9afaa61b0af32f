//! The people who play on this machine, and what follows from their results. It is plain data:
//! `store` reads and writes the files.

mod breakdown;
mod career;
mod history;
mod log_entry;
mod opening;
mod roster;
mod round_robin;
mod schedule;
mod standings;

pub use self::breakdown::{Breakdown, Rival};
pub use self::career::{Appearance, Career, Results};
pub use self::history::{History, LoggedGame};
pub use self::log_entry::{Accuracy, GameResult, LogEntry, Side};
pub use self::opening::opening_code;
pub use self::roster::{Profile, Roster, RosterEdit, Status};
pub use self::round_robin::{Pairing, RoundRobin};
pub use self::schedule::Schedule;
pub use self::standings::{standings, standings_csv};
