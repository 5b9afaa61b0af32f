pub mod drill;
pub mod review;
