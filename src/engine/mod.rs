//! The computer's play.
