//! What a picture shows, whatever its format.

use std::sync::Arc;

use super::chart::Chart;
use super::drawing::Point;
use super::mosaic::Mosaic;
use super::tiles::Tiles;

/// What kind of picture is wanted.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub medium: Medium,
    pub look: Option<Look>,
}

/// What a picture is made for, which decides how much it shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// Characters.
    #[default]
    Terminal,
    /// A page.
    Still,
    /// A screen that can show the moves one after the other.
    Film,
}

/// What a board's picture brings out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Line,
    Numbers,
    Both,
    Degrees,
    Explain,
}

pub struct Scene {
    /// A title in files, and the first line in a terminal.
    pub caption: String,
    pub elements: Vec<Element>,
}

pub enum Element {
    Grid(Grid),
    /// With the moves that a film goes through, each from one stack to another and with the disc as
    /// it arrives.
    Stacks(Vec<Stack>, Vec<([usize; 2], Disc)>),
    /// Lines in a monospaced font, with their spaces kept.
    Text(Vec<String>),
    /// Paragraphs, which wrap.
    Prose(Vec<String>),
    Graph(Arc<Graph>),
    Tiles(Arc<Tiles>),
    Mosaic(Mosaic),
    Chart(Arc<Chart>),
    /// A game of Sprouts after each move, and the spots' names by number.
    Sheets(Vec<Sheet>, Vec<String>),
    Regions(Vec<Region>),
    /// Titled pictures: side by side in a still, and one after the other in a film.
    Panels(Vec<(String, Element)>),
}

#[derive(Default)]
pub struct Grid {
    pub layers: Vec<Layer>,
    pub row_names: Vec<String>,
    pub column_names: Vec<String>,
    /// The moves that are drawn as a line.
    pub leaps: Vec<Leap>,
    /// The number of steps of the walk, and whether the tiles show theirs.
    pub steps: usize,
    pub has_numbers: bool,
    /// Black on white, with the text foremost.
    pub is_for_print: bool,
}

pub struct Layer {
    pub title: Option<String>,
    /// `None` is a hole.
    pub rows: Vec<Vec<Option<Tile>>>,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub text: String,
    /// From 1.
    pub step: Option<usize>,
    /// The step that the puzzle gives away.
    pub clue: Option<usize>,
    pub is_dark: bool,
    pub tint: Option<Tint>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Red,
    Blue,
}

pub struct Leap {
    /// Layer, row and column.
    pub ends: [[usize; 3]; 2],
    /// The rows and columns that the piece travels, which on a wrapped board may lead off the edge.
    pub shift: [i64; 2],
}

pub struct Stack {
    pub name: String,
    /// Bottom first.
    pub discs: Vec<Disc>,
    pub capacity: Option<usize>,
}

#[derive(Clone)]
pub struct Disc {
    /// The rank of its size, from 1.
    pub width: usize,
    pub label: String,
    pub hue: Hue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hue {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
    White,
    Black,
}

impl Hue {
    /// As `0xRRGGBB`.
    pub fn rgb(self) -> u32 {
        match self {
            Self::Red => 0xec7063,
            Self::Orange => 0xf5a65b,
            Self::Yellow => 0xf4d35e,
            Self::Green => 0x7cc47f,
            Self::Cyan => 0x68c5cf,
            Self::Blue => 0x74a3e3,
            Self::Purple => 0xb894d6,
            Self::White => 0xfafafa,
            Self::Black => 0x3a3d44,
        }
    }
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

pub struct Node {
    pub name: String,
    /// What is drawn in place of the name, unless it is empty.
    pub label: String,
    /// Where the subject has a layout of its own. Neighbours are about 1 apart.
    pub place: Option<[f64; 2]>,
    pub tint: Option<Tint>,
}

pub struct Edge {
    pub ends: [usize; 2],
    pub is_one_way: bool,
    pub is_marked: bool,
}

/// One state of a game of Sprouts, in the unit square. Marks and curves keep their indices from
/// sheet to sheet.
pub struct Sheet {
    pub marks: Vec<Mark>,
    /// From spot to spot. After a move, the last is that move's.
    pub curves: Vec<Curve>,
    /// If the sides of the square are glued: whether the left and the right are so in opposite
    /// directions, and whether the top and the bottom are.
    pub twists: Option<[bool; 2]>,
}

/// Dense polylines. Each but the last ends on a side of the square, and the next starts at the
/// point that is glued to that one.
pub type Curve = Vec<Vec<Point>>;

/// A spot or a cross.
#[derive(Clone)]
pub struct Mark {
    /// 0 for a dead spot that has no name.
    pub number: u32,
    pub at: Point,
    pub lives: u8,
    /// The tips of a cross's free arms.
    pub arms: Vec<Point>,
}

/// A region of a game of Sprouts, as the spots along each of its boundaries.
pub struct Region {
    pub title: String,
    pub boundaries: Vec<Vec<String>>,
}
