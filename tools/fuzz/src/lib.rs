//! The laws that hold whatever a file contains.

pub mod records;
pub mod settings;
