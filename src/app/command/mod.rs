//! The commands. Each is one row of one table: its title, its keys, and when it is allowed.

mod conditions;
mod keys;
mod row;
mod table;

pub use self::conditions::Situation;
pub use self::keys::Keys;
pub use self::table::Command;
#[cfg(all(window, not(test)))]
pub(crate) use self::table::convert_command;
