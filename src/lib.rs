//! Tengen, a native board for Gomoku and Renju.

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod gomoku;
