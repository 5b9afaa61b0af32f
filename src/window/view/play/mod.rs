pub mod banner;
pub mod moves;
pub mod side;
