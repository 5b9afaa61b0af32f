//! Who is playing, and what their games do to their ratings.

pub mod labels;
pub(super) mod mistakes;
mod result_card;
mod results;
pub(super) mod seating;
mod short_review;

pub use self::result_card::{RatingChange, ResultCard};
pub use self::results::ResultKeeper;
pub use self::short_review::ShortReview;
