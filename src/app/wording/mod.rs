//! The game in words, for the panel, the title and screen readers.

mod events;
mod points;
mod results;
mod setup;
mod standing;
mod stored;
mod text;

pub use self::events::*;
pub use self::points::*;
pub use self::results::*;
pub use self::setup::*;
pub use self::standing::*;
pub use self::stored::*;
pub use self::text::*;
