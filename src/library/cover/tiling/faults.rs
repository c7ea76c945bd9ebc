//! What can be wrong with a tiling puzzle, and with laying a piece.

use crate::library::prelude::*;

/// A `piece` is its name or index, and `written` its value.
#[derive(Debug)]
pub enum TilingFault {
    SizeAsBoard { found: String, sides: String },
    Graph,
    Axes { board: String },
    LargeBoard { board: String, most: u64 },
    NoPieces,
    LooseRows { written: String },
    NoPiece { piece: String, found: String },
    EmptyPiece { piece: String, written: String },
    TwoMarks { piece: String, written: String, marks: [char; 2] },
    Parts { piece: String, written: String, parts: usize },
    LargePiece { piece: String, most: usize },
    NoPolyomino,
    TooManyPolyominoes { cells: String, most: usize },
}

/// It goes on a sentence that starts with the move. A `piece` is its label.
#[derive(Debug, thiserror::Error)]
pub enum WrongMove {
    #[error("is not understood: {written} is not a piece on its cells, such as `L: a1 a2 b1`")]
    Unclear { written: String },
    #[error("names {written}, which is none of the pieces")]
    UnknownPiece { written: String },
    #[error("reaches {written}, which is off the board")]
    OffBoard { written: String },
    #[error("covers {cell}, which is a hole")]
    Hole { cell: String },
    #[error("covers {cell}, which is covered already")]
    Overlap { cell: String },
    #[error("covers {cells}, which is the shape of no piece{}", turning(*may_flip))]
    NoSuchShape { cells: String, may_flip: bool },
    #[error("covers {cells}, which is not the shape of the piece {piece}{}", turning(*may_flip))]
    OtherShape { cells: String, piece: String, may_flip: bool },
    #[error("needs the piece {piece} for {cells}, but that is on the board already")]
    UsedUp { cells: String, piece: String },
}

fn turning(may_flip: bool) -> &'static str {
    if may_flip { "" } else { " (pieces may not be flipped)" }
}

impl Cause for TilingFault {
    fn wording(&self) -> Wording {
        const HOW: &str =
            "a piece is its rows, with `#` for a cell and `.` for none: [\"##\", \"#.\"]";
        match self {
            Self::SizeAsBoard { found, sides } => {
                Wording::value(format!("expected a board, found {found}"))
                    .hint(format!("a board of this size is `board({sides})`"))
            }
            Self::Graph => Wording::value("a graph has no rows and columns to lay pieces on")
                .hint("list the sets of cells that a piece may cover, for `exact_cover`"),
            Self::Axes { board } => {
                Wording::value(format!("a tiling needs two or three dimensions, not the {board}"))
            }
            Self::LargeBoard { board, most } => Wording::limit(format!(
                "the {board} is too large to tile; the most is {most} cells"
            )),
            Self::NoPieces => Wording::value("`tiling` needs `pieces`")
                .hint("as in `tiling(board(6, 10), pieces: polyominoes(5))`"),
            Self::LooseRows { written } => {
                Wording::value(format!("{written} is the rows of one piece, not a list of pieces"))
                    .hint(format!("wrap it in brackets: `pieces: [{written}]`"))
            }
            Self::TwoMarks { piece, written, marks: [first, second] } => Wording::value(format!(
                "piece {piece} is drawn with both `{first}` and `{second}`: {written}"
            ))
            .hint(
                "use one mark for all cells; only a blank, `.`, `_`, `-`, `·` and `0` mean no cell",
            ),
            Self::NoPiece { piece, found } => {
                Wording::value(format!("piece {piece} must be rows of text, not {found}")).hint(HOW)
            }
            Self::EmptyPiece { piece, written } => {
                Wording::value(format!("piece {piece} has no cells: {written}")).hint(HOW)
            }
            Self::Parts { piece, written, parts } => {
                let parts = if *parts == 2 { "two".to_owned() } else { parts.to_string() };
                Wording::value(format!("piece {piece} is in {parts} parts: {written}")).hint(
                    "the cells of a piece must be connected by their sides; a dot or a blank is no cell",
                )
            }
            Self::LargePiece { piece, most } => Wording::limit(format!(
                "piece {piece} is too large; its rows and columns may span {most} cells"
            )),
            Self::NoPolyomino => Wording::value("a polyomino has at least 1 cell, not 0"),
            Self::TooManyPolyominoes { cells, most } => Wording::limit(format!(
                "there are too many polyominoes of {cells} cells to list; the most is {most} cells"
            )),
        }
    }
}
