pub mod moves;
pub mod side;
mod tally;
