//! The computer's play.

pub mod gomoku;
