//! The commands. Each is one row of one table: its title, its keys, and when it is allowed.

mod conditions;
mod table;

pub use self::conditions::Situation;
#[cfg(window)]
pub(crate) use self::table::convert_command;
pub use self::table::{Command, Keys};
