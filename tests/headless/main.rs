//! Everything below the application core: rules, formats, engines, protocols and commands.

mod cli;
mod count_referee;
mod encodings;
mod engine;
mod formats;
mod game_info;
mod gnugo;
mod go_engine;
mod go_finished_games;
mod go_network;
mod go_rules;
mod go_scoring;
mod gomocup;
mod gtp;
mod layers;
mod matches;
mod network;
mod opening;
mod opening_advice;
mod puzzles;
mod render;
mod resemblance;
mod review;
mod rules;
mod saved_games;
mod sgf;
mod solve;
mod store;
mod study;
#[path = "../support/mod.rs"]
mod support;
mod table;
mod table_go;
mod table_laws;
mod translations;
