//! Records and diagrams, in and out.

mod opener;
mod saver;

pub use self::opener::Opener;
pub use self::saver::Saver;
