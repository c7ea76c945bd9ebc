//! Look-ups in the library's table of topics.

use std::any::Any;

use super::puzzle::Puzzle;
use super::topic::{FileFormat, Kind};
use crate::library::PUZZLE_TOPICS;
use crate::library::prelude::*;

pub fn kinds() -> impl Iterator<Item = &'static Kind> {
    PUZZLE_TOPICS.iter().flat_map(|topic| topic.kinds)
}

/// From the last topic to the first, which is the order in which a hint lists them.
pub fn file_formats() -> impl Iterator<Item = &'static FileFormat> {
    PUZZLE_TOPICS.iter().rev().flat_map(|topic| topic.formats)
}

pub fn identify(value: &Value) -> Option<(&'static Kind, &dyn Puzzle)> {
    let object: &dyn Any = value.as_object()?;
    kinds().find_map(|kind| Some((kind, (kind.view)(object)?)))
}

/// `None` if the value is no puzzle value.
pub fn view(value: &Value) -> Option<&dyn Puzzle> {
    identify(value).map(|(_, puzzle)| puzzle)
}

/// What a person who is shown the value could play: itself, or the puzzle that it solves.
pub fn playable(value: &Value) -> Option<Value> {
    let puzzle = view(value)?;
    if puzzle.play_mode().is_some() { Some(value.clone()) } else { puzzle.solved_puzzle() }
}
