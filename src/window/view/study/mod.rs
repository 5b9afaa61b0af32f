pub mod book;
pub mod candidates;
pub mod panel;
pub mod tree;
