//! Strips on numbered pages.

use std::rc::Rc;

use super::lines::{Align, Type};
use super::strip::{Content, Strip};
use super::{Document, MARGIN, Paper, flow};
use crate::budget::{Meter, Stop};
use crate::picture::drawing::Drawing;
use crate::picture::errors::TooLarge;
use crate::picture::font::Shaper;

const MOST_PAGES: usize = 5_000;

/// What was scaled to fit must not be moved on for an error of rounding.
const SLACK: f64 = 1e-6;

/// Where a heading is.
pub struct Bookmark {
    pub text: Rc<str>,
    /// From 0.
    pub page: usize,
    pub top: f64,
}

/// There is at least one page, and no other that is blank.
pub fn typeset(
    document: &Document,
    shaper: &Shaper,
    meter: &mut Meter,
) -> Result<(Vec<Drawing>, Vec<Bookmark>), Stop> {
    let strips = flow::strips(document, shaper, meter)?;
    let paper = document.paper;
    let mut book = Book { paper, pages: vec![Drawing::new(paper.size())], bookmarks: Vec::new() };
    book.fill(strips, MARGIN, Cursor::default(), meter)?;

    let count = book.pages.len();
    let corner = [MARGIN, paper.size()[1] - 0.7 * MARGIN];
    for (page, number) in book.pages.iter_mut().zip(1..) {
        let text = format!("{number} / {count}");
        page.add(Type::SMALL.shape(text, corner, paper.text_size()[0], Align::Centre, shaper));
    }
    Ok((book.pages, book.bookmarks))
}

/// How far the pages are filled.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Cursor {
    page: usize,
    /// From the top margin.
    depth: f64,
}

impl Cursor {
    fn is_at_top(self) -> bool {
        self.depth == 0.0
    }

    fn on_fresh_page(self) -> Self {
        if self.is_at_top() { self } else { Self { page: self.page + 1, depth: 0.0 } }
    }
}

struct Book {
    paper: Paper,
    pages: Vec<Drawing>,
    bookmarks: Vec<Bookmark>,
}

impl Book {
    /// Gives where the strips end.
    fn fill(
        &mut self,
        strips: Vec<Strip>,
        left: f64,
        mut cursor: Cursor,
        meter: &mut Meter,
    ) -> Result<Cursor, Stop> {
        let page_height = self.paper.text_size()[1] + SLACK;
        let needs = needs(&strips, page_height);
        for (index, (strip, need)) in strips.into_iter().zip(needs).enumerate() {
            meter.poll()?;
            let space = if index == 0 || cursor.is_at_top() { 0.0 } else { strip.space_above };
            let fits = cursor.depth + space + need <= page_height;
            if strip.is_blank() && (cursor.is_at_top() || !fits) {
                continue;
            }

            if fits {
                cursor.depth += space;
            } else {
                cursor = cursor.on_fresh_page();
                if let Some(header) = &strip.header {
                    cursor = self.draw(Drawing::clone(header), left, cursor)?;
                }
            }
            if let Some(text) = strip.bookmark {
                let top = MARGIN + cursor.depth;
                self.bookmarks.push(Bookmark { text, page: cursor.page, top });
            }
            cursor = self.place(strip.content, left, cursor, meter)?;
        }
        Ok(cursor)
    }

    fn place(
        &mut self,
        content: Content,
        left: f64,
        cursor: Cursor,
        meter: &mut Meter,
    ) -> Result<Cursor, Stop> {
        match content {
            Content::Drawing(drawing) => self.draw(drawing, left, cursor),
            Content::PageBreak => Ok(cursor.on_fresh_page()),
            Content::Row(cells) => {
                let mut lowest = cursor;
                for (indent, cell) in cells {
                    let end = self.fill(cell, left + indent, cursor, meter)?;
                    if end > lowest {
                        lowest = end;
                    }
                }
                Ok(lowest)
            }
        }
    }

    fn draw(&mut self, drawing: Drawing, left: f64, cursor: Cursor) -> Result<Cursor, Stop> {
        if cursor.page >= MOST_PAGES {
            return Err(Stop::limit(TooLarge::Document { most: MOST_PAGES }));
        }
        while self.pages.len() <= cursor.page {
            self.pages.push(Drawing::new(self.paper.size()));
        }

        let depth = cursor.depth + drawing.size[1];
        self.pages[cursor.page].place(drawing, [left, MARGIN + cursor.depth], 1.0);
        Ok(Cursor { depth, ..cursor })
    }
}

/// For each strip, the height that must be left on a page for it and all that sticks to it.
fn needs(strips: &[Strip], page_height: f64) -> Vec<f64> {
    let mut needs = vec![0.0; strips.len()];
    let mut below = 0.0;
    for (strip, need) in strips.iter().zip(&mut needs).rev() {
        let whole = strip.height + if strip.is_sticky { below } else { 0.0 };
        *need = match &strip.content {
            _ if whole <= page_height => whole,
            // It will be divided, so it needs only room to begin.
            Content::Row(cells) if strip.height > page_height => {
                let start =
                    |(_, cell): &(f64, Vec<Strip>)| self::needs(cell, page_height).first().copied();
                cells.iter().filter_map(start).fold(0.0, f64::max)
            }
            _ => strip.height,
        };
        below = strip.space_above + *need;
    }
    needs
}
