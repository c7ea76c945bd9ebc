//! Text, tables and drawings on pages. `flow` sets the blocks as strips, such as a line or a
//! figure, and `pages` fills the pages with those. Lengths are in millimetres.

mod bands;
mod columns;
mod flow;
mod lines;
mod pages;
mod strip;
mod table;

use std::rc::Rc;

use super::drawing::{Drawing, Point};
pub use bands::{Band, bands};
pub use columns::Grid;
pub use pages::{Bookmark, typeset};

/// Around the text of a page.
pub const MARGIN: f64 = 20.0;

/// `F` stands for a figure, which is a [`Figure`] once it has been drawn.
#[derive(Clone)]
pub struct Document<F = Figure> {
    pub title: Option<Rc<str>>,
    pub paper: Paper,
    pub blocks: Vec<Block<F>>,
}

#[derive(Clone, Copy, Default)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone)]
pub enum Block<F = Figure> {
    Paragraph(Rc<str>),
    Heading(Rc<str>),
    /// It is never in a cell of columns.
    PageBreak,
    Figure(F),
    Table(Rc<Table>),
    /// Cells that fill rows of so many, from left to right.
    Columns(Rc<[Vec<Block<F>>]>, usize),
}

pub struct Figure {
    /// At the size that it should have if there is room.
    pub drawing: Drawing,
    /// Whether that size was asked for.
    pub is_sized: bool,
    /// What it shows, for those who cannot see it.
    pub description: String,
    pub caption: Option<Rc<str>>,
}

/// Every row has a cell for each column.
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
}

pub struct Column {
    pub title: String,
    pub has_numbers: bool,
}

impl Table {
    pub fn has_titles(&self) -> bool {
        self.columns.iter().any(|column| !column.title.is_empty())
    }
}

impl Paper {
    pub fn size(self) -> Point {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }

    /// What the margins leave.
    pub fn text_size(self) -> Point {
        self.size().map(|length| length - 2.0 * MARGIN)
    }
}

impl<F> Block<F> {
    /// The block itself, or for columns all that is in their cells.
    pub fn leaves(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        match self {
            Self::Columns(cells, _) => Box::new(cells.iter().flatten().flat_map(Self::leaves)),
            _ => Box::new(std::iter::once(self)),
        }
    }
}

impl Document {
    /// All that is written anywhere in it.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = Vec::from_iter(self.title.as_deref());
        for block in self.blocks.iter().flat_map(Block::leaves) {
            match block {
                Block::Paragraph(text) | Block::Heading(text) => texts.push(text),
                Block::Figure(figure) => {
                    texts.extend(figure.drawing.texts().chain(figure.caption.as_deref()));
                }
                Block::Table(table) => {
                    texts.extend(table.columns.iter().map(|column| &column.title[..]));
                    texts.extend(table.rows.iter().flatten().map(String::as_str));
                }
                Block::PageBreak | Block::Columns(..) => {}
            }
        }
        texts
    }
}
