//! The integration tests. They are one crate, so that they are linked once.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::disallowed_macros,
    reason = "only the core keeps away from the system"
)]

mod architecture;
mod arrangements;
mod board_options;
mod boards;
mod charts;
mod check;
mod checkpoints;
mod clue_puzzles;
mod clues;
#[cfg(target_os = "linux")]
mod cluster;
mod command_line;
mod conformance;
mod copying;
mod custom;
mod disproofs;
mod documents;
mod dot;
mod files;
mod formatting;
mod fuzzed;
mod game_values;
mod games;
mod graph_files;
mod imports;
mod kernel;
mod limits;
mod lsp;
mod marking;
#[cfg(target_os = "linux")]
mod memory;
mod mistakes;
mod paper;
mod pegs;
mod pictures;
mod play;
mod play_command;
mod play_gestures;
mod play_sprouts;
mod random_pegs;
mod repl;
mod rust_version;
mod sliding;
mod spots;
mod spots_properties;
mod spots_records;
mod statistics;
mod store;
mod support;
#[cfg(unix)]
mod terminal;
mod tiles;
mod tilings;
mod twin;
mod word_puzzles;
