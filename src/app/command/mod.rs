//! The commands. Each is one row of one table: its title, its keys, and when it is allowed.

mod conditions;
mod table;

pub use self::conditions::Situation;
pub use self::table::{Command, Keys};
