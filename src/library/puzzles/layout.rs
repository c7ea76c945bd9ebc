//! Positions as a front end needs them to take moves from a pointer, and those moves.

use crate::library::prelude::*;

/// A position, part by part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Layout {
    Board(BoardLayout),
    Pegs(PegsLayout),
    /// It has more parts than a screen can show, and perhaps more moves than can be listed.
    TooLarge,
}

/// A move on a [`Layout`]. Cells and pegs are indices into its lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture {
    /// Makes the cell the next of the walk.
    Visit { cell: usize },
    /// Writes a number into a cell, in place of any that the player has put there.
    Write { cell: usize, number: usize },
    /// Takes the player's number out of a cell.
    Erase { cell: usize },
    /// Moves the top disc of a peg.
    Carry { from: usize, to: usize },
}

/// A hint as it is shown on a [`Layout`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guidance {
    pub gesture: Gesture,
    /// The gesture in words.
    pub text: String,
    /// A sentence that says which move it is and why, if a person could work it out.
    pub reason: Option<String>,
}

/// What a gesture comes to.
pub struct Gestured {
    pub step: Value,
    pub text: String,
    pub position: Value,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardLayout {
    /// Holes are left out.
    pub cells: Vec<CellLayout>,
    /// `None` for a graph.
    pub grid: Option<GridLayout>,
    /// The moves of a graph.
    pub edges: Vec<[usize; 2]>,
    /// The moves between cells whose numbers follow each other.
    pub links: Vec<[usize; 2]>,
    /// Those of the links that cross an edge of the board.
    pub wrapped_links: Vec<[usize; 2]>,
    /// The number of cells from 1 on that are joined without a gap.
    pub walked: usize,
    /// Whether the play began with clues, so that numbers are written in any order.
    pub has_clues: bool,
    /// Whether the walk is a tour whose ends are a move apart.
    pub is_closed: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CellLayout {
    pub name: String,
    pub label: Option<String>,
    /// Across and down. On a grid, its column and row. In a graph, neighbours are about 1 apart.
    pub place: [f64; 2],
    /// An index into [`GridLayout::layers`].
    pub layer: usize,
    /// Its step, from 1.
    pub number: Option<usize>,
    /// Whether it had that number when the play began.
    pub is_given: bool,
    /// Whether the walk may go there next.
    pub is_legal: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridLayout {
    /// The name of each row, from the top.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// The title of each layer. A plane board has one, which is empty.
    pub layers: Vec<String>,
    /// Whether the left edge joins the right, and whether the top joins the bottom.
    pub wraps: [bool; 2],
    /// Such as "knight".
    pub piece: String,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PegsLayout {
    pub pegs: Vec<PegLayout>,
    /// A sentence on what may lie on what.
    pub rule: &'static str,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PegLayout {
    pub name: String,
    /// Bottom first.
    pub discs: Vec<DiscLayout>,
    pub goal: Vec<DiscLayout>,
    pub capacity: Option<usize>,
    /// The pegs that a route leads to.
    pub routes: Vec<usize>,
    /// The pegs that its top disc may go to now.
    pub targets: Vec<usize>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiscLayout {
    /// Its size, and any colour, as in `3r`.
    pub label: String,
    /// The rank of its size, from 1.
    pub width: usize,
    /// As in pictures: `0xRRGGBB`.
    pub colour: u32,
}
