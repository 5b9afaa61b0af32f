pub mod moves;
mod result;
pub mod side;
mod tally;
