//! A position in the form that its table needs.

use puzlang::{Play, Session};
use serde::Serialize;
use tsify::Tsify;

use super::parts::{BoardLayout, PegsLayout};
use crate::failure::Failure;
use crate::output::{Image, image};
use crate::spots::SpotsLayout;

/// The moves that the page gets to choose from. Any other can be typed.
const MOST_LISTED: usize = 5000;

/// The page has a table for each type.
#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Layout {
    Board(BoardLayout),
    Pegs(PegsLayout),
    Spots(SpotsLayout),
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
    /// Then it has no picture, and its first move must be typed.
    is_too_large: bool,
}

impl Layout {
    pub fn of(play: &Play, session: &mut Session) -> Result<Self, Failure> {
        if let Some(sheet) = play.sheet(session)? {
            return Ok(Self::Spots(sheet.into()));
        }
        Ok(match play.layout(session)? {
            Some(puzlang::Layout::Board(board)) => Self::Board(board.into()),
            Some(puzlang::Layout::Pegs(pegs)) => Self::Pegs(pegs.into()),
            other => Self::Listed(ListedLayout::of(play, other.is_some(), session)?),
        })
    }
}

impl ListedLayout {
    fn of(play: &Play, is_too_large: bool, session: &mut Session) -> Result<Self, Failure> {
        let may_be_countless = is_too_large && play.moves_made() == 0;
        let legal = if may_be_countless { Vec::new() } else { play.legal_moves(session)? };
        let picture = if is_too_large { None } else { play.picture(session)? };
        Ok(Self {
            // What is too large to draw still has its description.
            image: picture.and_then(|picture| image(&picture).ok()),
            description: play.position().to_string(),
            moves: legal.iter().take(MOST_LISTED).map(ToString::to_string).collect(),
            move_count: legal.len(),
            is_too_large,
        })
    }
}
