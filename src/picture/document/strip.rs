//! What pages are filled with.

use std::rc::Rc;

use crate::picture::drawing::Drawing;

/// A part of the flow that no page break divides, unless it is a row that no page can hold.
pub struct Strip {
    pub content: Content,
    pub height: f64,
    /// It is left out at the top of a page.
    pub space_above: f64,
    /// Whether it should be on the same page as the next.
    pub is_sticky: bool,
    /// What is repeated above it, if it begins a page.
    pub header: Option<Rc<Drawing>>,
    /// The heading that it begins.
    pub bookmark: Option<Rc<str>>,
}

pub enum Content {
    Drawing(Drawing),
    /// Flows side by side, each with its distance from the left.
    Row(Vec<(f64, Vec<Strip>)>),
    PageBreak,
}

impl Strip {
    pub fn new(content: Content) -> Self {
        let height = match &content {
            Content::Drawing(drawing) => drawing.size[1],
            Content::Row(cells) => cells.iter().map(|(_, cell)| height(cell)).fold(0.0, f64::max),
            Content::PageBreak => 0.0,
        };
        Self { content, height, space_above: 0.0, is_sticky: false, header: None, bookmark: None }
    }

    pub fn of(drawing: Drawing) -> Self {
        Self::new(Content::Drawing(drawing))
    }

    pub fn is_blank(&self) -> bool {
        match &self.content {
            Content::Drawing(drawing) => drawing.items.is_empty(),
            Content::Row(cells) => cells.iter().flat_map(|(_, cell)| cell).all(Self::is_blank),
            Content::PageBreak => false,
        }
    }
}

/// Of the strips one below the other.
pub fn height(strips: &[Strip]) -> f64 {
    let spaces: f64 = strips.iter().skip(1).map(|strip| strip.space_above).sum();
    spaces + strips.iter().map(|strip| strip.height).sum::<f64>()
}
