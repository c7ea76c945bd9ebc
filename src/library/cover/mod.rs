//! Exact covers, and the tilings that stand on them.

mod exact;
mod keys;
mod saved;
mod tiling;

use super::puzzles::{Kind, Topic};

pub static TOPIC: Topic = Topic {
    sections: &[("Exact covers", exact::BUILTINS), ("Tilings", tiling::BUILTINS)],
    kinds: &[
        Kind::puzzle::<exact::Position>("exact_cover"),
        Kind::solution::<exact::Choice>("cover"),
        Kind::puzzle::<tiling::Position>("tiling").with_options::<tiling::TilingOptions>(),
        Kind::solution::<tiling::Tiled>("tiled"),
    ],
    declarations: &[],
    formats: &[],
};
