//! A position in the form that its table needs.

use puzlang::{Play, Session};
use serde::Serialize;
use tsify::Tsify;

use crate::failure::Failure;
use crate::output::{Image, image};

/// The moves that the page gets to choose from. Any other can be typed.
const MOST_LISTED: usize = 5000;

/// The page has a table for each type.
#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Layout {
    Listed(ListedLayout),
}

/// For any kind of puzzle: its picture, and its moves by name.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListedLayout {
    image: Option<Image>,
    description: String,
    /// The first of the legal moves.
    moves: Vec<String>,
    move_count: usize,
}

impl Layout {
    pub fn of(play: &Play, session: &mut Session) -> Result<Self, Failure> {
        ListedLayout::of(play, session).map(Self::Listed)
    }
}

impl ListedLayout {
    fn of(play: &Play, session: &mut Session) -> Result<Self, Failure> {
        let legal = play.legal_moves(session)?;
        Ok(Self {
            // What is too large to draw still has its description.
            image: play.picture(session)?.and_then(|picture| image(&picture).ok()),
            description: play.position().to_string(),
            moves: legal.iter().take(MOST_LISTED).map(ToString::to_string).collect(),
            move_count: legal.len(),
        })
    }
}
