//! RenLib's libraries: a tree in depth-first order, with a point byte and a flag byte a node.

mod layout;
mod reader;
mod writer;

pub use self::reader::{read, recognises};
pub use self::writer::write;
