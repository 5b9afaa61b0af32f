//! A game as plain data: its record, its position, its clocks, the table that referees it,
//! and the study that edits it.

mod action;
mod activity;
mod annotation;
mod clock;
mod illegal;
mod info;
mod kind;
mod komi;
mod level;
mod line_end;
mod markup;
mod node;
mod outcome;
mod position;
pub mod property;
mod rebalance;
mod record;
mod referee;
mod replay;
mod resemblance;
mod rules;
mod setup;
mod study;
mod table;
mod time_control;

pub use action::{Action, Event, Objection, Reach, Seat};
pub use activity::{Activity, Recorded};
pub use annotation::Annotation;
pub use clock::Clock;
pub use illegal::Illegal;
pub use kind::GameKind;
pub use level::Level;
pub use markup::{Mark, Markup, Shape, Stroke};
pub use node::MoveQuality;
pub use outcome::{Outcome, Reason};
pub use position::{Ban, Move, Played, Position};
pub use record::{NodeId, Property, Record};
pub use replay::{Replay, Unplayable, Warning, excerpt};
pub use resemblance::resembles_gomoku;
pub use rules::{GoRules, GomokuRules, Rules};
pub use setup::{GameSetup, Player, PlayerKind};
pub use study::{Bookmark, Cell, Edit, EditError, Study, Tree};
pub use table::{Phase, Request, Scoring, Table};
pub use time_control::TimeControl;
