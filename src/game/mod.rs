//! A game as plain data: its record, its position, its clocks, and the table that referees it.

mod action;
mod clock;
mod level;
mod outcome;
mod position;
pub mod property;
mod record;
mod replay;
mod table;
mod terms;

pub use action::{Action, Event, Illegal, Seat};
pub use clock::{Clock, TimeControl};
pub use level::Level;
pub use outcome::{Outcome, Reason};
pub use position::{Move, Played, Position, Rules};
pub use record::{NodeId, Property, Record};
pub use replay::{Kind, Replay, Unplayable, Warning};
pub use table::{Phase, Request, Table};
pub use terms::{Player, Terms};
