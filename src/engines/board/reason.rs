//! Why there is no tour, in words that a pupil can follow.

use itertools::Itertools;

use super::{Board, Cell, WrongLetters};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    TooFewCells,
    /// The three cases of Schwenk's theorem.
    BothSidesOdd,
    Narrow(u64),
    ThreeWide(u64),
    /// An open tour of a board four wide ends on this inner cell.
    InnerEnd(Cell),
    /// The larger and the smaller number of cells of one colour.
    Colours([u64; 2]),
    /// The cell cannot be this step from 0 with so many cells of the commoner colour.
    RareColour {
        cell: Cell,
        step: u64,
        counts: [u64; 2],
    },
    /// Two cells, and how many steps are to lie between them.
    WrongColours([Cell; 2], u64),
    OutOfReach([Cell; 2], u64),
    /// The ends are a move apart and must not be, or the other way round.
    WrongEnds([Cell; 2]),
    Pieces([Cell; 2]),
    NoMoves(Cell),
    /// More cells with one move than the tour has free ends.
    DeadEnds(Vec<Cell>),
    /// The first cell is needed by all the others.
    Overloaded(Vec<Cell>),
    ShortRing(Vec<Cell>),
    Bottleneck(Cell),
    NoCover,
    CoversFallApart,
    Lopsided,
    NoSymmetricForm,
    WrongLetters(WrongLetters),
    Exhausted,
}

const ALTERNATES: &str = "every move changes colour";

impl Reason {
    /// For `stats()`. An exhaustive search names itself.
    pub fn method(&self) -> Option<&'static str> {
        Some(match self {
            Self::BothSidesOdd | Self::Narrow(_) | Self::ThreeWide(_) => "schwenk",
            Self::InnerEnd(_)
            | Self::Colours(_)
            | Self::RareColour { .. }
            | Self::WrongColours(..) => "colouring",
            Self::TooFewCells
            | Self::Pieces(_)
            | Self::Bottleneck(_)
            | Self::OutOfReach(..)
            | Self::WrongEnds(_) => "connectivity",
            Self::NoMoves(_) | Self::DeadEnds(_) | Self::Overloaded(_) | Self::ShortRing(_) => {
                "degrees"
            }
            Self::NoCover | Self::CoversFallApart => "cycle-cover",
            Self::Lopsided | Self::NoSymmetricForm => "symmetry",
            Self::WrongLetters(_) => "letter count",
            Self::Exhausted => return None,
        })
    }

    /// Sentences that go on from "There is no tour: ".
    pub fn words(&self, board: &Board, is_closed: bool) -> String {
        let name = |cell: &Cell| board.name(*cell);
        let list = |cells: &[Cell]| listed(board, cells);
        let census = |[more, fewer]: &[u64; 2]| {
            format!("there are {more} cells of one colour and {fewer} of the other")
        };
        match self {
            Self::TooFewCells => "a closed tour needs at least three cells.".to_owned(),
            Self::BothSidesOdd => format!(
                "{ALTERNATES}, so a closed tour needs equally many cells of each colour. Both \
                 sides are odd, so {}. This is the first case of Schwenk's theorem.",
                census(&[board.area().div_ceil(2), board.area() / 2])
            ),
            Self::Narrow(width) => {
                format!("{} This is the second case of Schwenk's theorem.", narrow(*width))
            }
            Self::ThreeWide(length) => {
                format!("{} This is the third case of Schwenk's theorem.", three_wide(*length))
            }
            Self::InnerEnd(cell) => format!(
                "the board is 4 wide, and every move from its two outer lines lands on its two \
                 inner lines. Since {ALTERNATES}, a tour that took outer and inner cells by \
                 turns would see outer cells of one colour only. So it goes from inner to \
                 inner once, which forces both its ends onto outer lines; but {} is an inner \
                 cell.",
                name(cell)
            ),
            Self::Colours(counts) if is_closed => {
                format!(
                    "{ALTERNATES}, so a closed tour needs equally many of each colour, but {}.",
                    census(counts)
                )
            }
            Self::Colours(counts) => {
                format!(
                    "{ALTERNATES}, so the two colours may differ by one cell at most, but {}.",
                    census(counts)
                )
            }
            Self::RareColour { cell, step, counts } => format!(
                "{ALTERNATES}, and {}. So a tour starts and ends on the commoner colour, which \
                 all odd steps have, and {} has the wrong colour for step {}.",
                census(counts),
                name(cell),
                step + 1
            ),
            Self::WrongColours(cells, gap) => {
                let (parity, needed) = if gap % 2 == 0 {
                    ("even", "the same colour")
                } else {
                    ("odd", "different colours")
                };
                format!(
                    "{ALTERNATES}. {} are to be {gap} moves apart, an {parity} number, so they \
                 would need {needed}.",
                    list(cells)
                )
            }
            Self::OutOfReach([from, to], 1) => {
                format!("{} is not a move away from {}.", name(to), name(from))
            }
            Self::OutOfReach([from, to], gap) => {
                format!("{} cannot be reached from {} in {gap} moves.", name(to), name(from))
            }
            Self::WrongEnds(cells) => {
                format!("{} are {}a move apart.", list(cells), if is_closed { "not " } else { "" })
            }
            Self::Pieces([from, to]) => format!(
                "the board falls into separate pieces, which are not connected. No moves lead \
                 from {} to {}.",
                name(from),
                name(to)
            ),
            Self::NoMoves(cell) => {
                format!(
                    "{} has no moves left, so it is a piece by itself that cannot be reached.",
                    name(cell)
                )
            }
            Self::DeadEnds(cells) if is_closed => {
                format!(
                    "{} has only one move, and it needs two: one to come in by and one to leave \
                 by.",
                    name(&cells[0])
                )
            }
            Self::DeadEnds(cells) => format!(
                "a cell with only one move must be an end of the tour, and there are not \
                 enough free ends for {}.",
                list(cells)
            ),
            Self::Overloaded(cells) => format!(
                "{} have only two moves each, so they need both. All of them need {}, which \
                 has room for only two.",
                list(&cells[1..]),
                name(&cells[0])
            ),
            Self::ShortRing(cells) => format!(
                "a cell with only two moves needs both, and these forced moves close a ring of \
                 just {} cells: {}.",
                cells.len(),
                list(cells)
            ),
            Self::Bottleneck(cell) => format!(
                "part of the board is connected to the rest only through {}, which the tour \
                 would have to visit twice.",
                name(cell)
            ),
            Self::NoCover => String::from(
                "each cell needs one move in and one move out, and there is no way to share \
                 out the moves like that, even with several separate rings allowed. Some group \
                 of cells has too few neighbours.",
            ),
            Self::CoversFallApart => String::from(
                "each cell needs one move in and one move out. Some moves fit into no such \
                 sharing, and without them the board is in pieces: it can be covered by \
                 several rings, but never by one line.",
            ),
            Self::Lopsided => "the board itself does not have that symmetry.".to_owned(),
            Self::NoSymmetricForm => String::from(
                "the turn would have to move the tour along itself or reverse it. The colours \
                 of the cells, and the cells and moves at the centre, allow neither.",
            ),
            Self::WrongLetters(letters) => letters.words(),
            Self::Exhausted => "an exhaustive search has ruled out every possibility.".to_owned(),
        }
    }
}

/// The names of the first few.
pub fn listed(board: &Board, cells: &[Cell]) -> String {
    const MOST_NAMED: usize = 6;
    let name = |cell: &Cell| board.name(*cell);
    match cells {
        [others @ .., last] if (2..=MOST_NAMED).contains(&cells.len()) => {
            format!("{} and {}", others.iter().map(name).join(", "), name(last))
        }
        _ => {
            let more = (cells.len() > MOST_NAMED).then(|| "...".to_owned());
            cells.iter().take(MOST_NAMED).map(name).chain(more).join(", ")
        }
    }
}

fn narrow(width: u64) -> &'static str {
    match width {
        1 => "on a board 1 wide the knight has no moves at all.",
        2 => {
            "on a board 2 wide every move goes two cells along it. Colour the cross-lines \
             by turns: the knight never changes colour, so the board is in pieces, and a \
             corner has one move at most."
        }
        _ => {
            "the board is 4 wide. Colour its two outer lines red and its two inner lines \
             blue. Every move from red lands on blue, and half the cells are red, so a \
             closed tour would be red and blue by turns. It is also light and dark by \
             turns, so all red cells would have one chessboard colour; but they have both."
        }
    }
}

fn three_wide(length: u64) -> &'static str {
    match length {
        6 => {
            "on 3x6, colour the two outer cells of the third cross-line. Two cells of the \
             middle line have no moves but to those two, so they need both, and that \
             closes a ring of just 4 cells."
        }
        _ => {
            "on 3x8, colour the cells that have only two moves. They need both, and these \
             forced moves make six pieces of line. Every way to join the pieces and the \
             two cells left over closes a ring too early."
        }
    }
}
