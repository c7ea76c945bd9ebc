//! Blocks as strips.

use super::columns::{CAPTION_GAP, Grid, ROW_GAP};
use super::lines::{Align, Type};
use super::strip::{self, Content, Strip};
use super::{Block, Document, Figure, bands, table};
use crate::budget::{Meter, Stop};
use crate::picture::drawing::{Drawing, Point};
use crate::picture::font::Shaper;

/// The space that each kind wants above and below it. Between two blocks the larger counts, except
/// that a heading stays close to what follows.
const AROUND_TITLE: [f64; 2] = [0.0, 7.0];
const AROUND_HEADING: [f64; 2] = [8.0, 3.0];
const AROUND_PARAGRAPH: [f64; 2] = [3.0, 3.0];
const AROUND_FIGURE: [f64; 2] = [6.0, 6.0];

/// So many lines between a heading and a figure stay with both.
const LONGEST_INTRODUCTION: usize = 4;

pub fn strips(document: &Document, shaper: &Shaper, meter: &mut Meter) -> Result<Vec<Strip>, Stop> {
    let mut flow = Flow::new(document.paper.text_size(), shaper, meter);
    if let Some(title) = &document.title {
        let lines = flow.lines(title, Type::TITLE, Align::Centre)?;
        flow.add(sticky(lines), AROUND_TITLE);
    }
    flow.blocks(&document.blocks)?;
    Ok(flow.strips)
}

struct Flow<'a> {
    /// The width of the flow, and the height of a page.
    room: Point,
    tallest_picture: f64,
    shaper: &'a Shaper<'a>,
    meter: &'a mut Meter,
    strips: Vec<Strip>,
    /// What the last block wants below it.
    space_below: f64,
    is_after_heading: bool,
}

fn sticky(mut strips: Vec<Strip>) -> Vec<Strip> {
    for strip in &mut strips {
        strip.is_sticky = true;
    }
    strips
}

impl<'a> Flow<'a> {
    fn new(room: Point, shaper: &'a Shaper<'a>, meter: &'a mut Meter) -> Self {
        Self {
            room,
            tallest_picture: room[1],
            shaper,
            meter,
            strips: Vec::new(),
            space_below: 0.0,
            is_after_heading: false,
        }
    }

    fn blocks(&mut self, blocks: &[Block]) -> Result<(), Stop> {
        for (index, block) in blocks.iter().enumerate() {
            self.meter.poll()?;
            match block {
                Block::Paragraph(text) => self.paragraph(text, blocks.get(index + 1))?,
                Block::Heading(text) => {
                    let mut lines = self.lines(text, Type::HEADING, Align::Left)?;
                    lines[0].bookmark = Some(text.clone());
                    self.add(sticky(lines), AROUND_HEADING);
                    self.is_after_heading = true;
                }
                Block::PageBreak => self.add(vec![Strip::new(Content::PageBreak)], [0.0; 2]),
                Block::Figure(figure) => self.figure(figure)?,
                Block::Table(table) => {
                    for band in bands(table, self.room[0], self.shaper, self.meter)? {
                        let rows = table::strips(table, &band, self.shaper, self.meter)?;
                        self.add(rows, AROUND_FIGURE);
                    }
                }
                Block::Columns(cells, count) => {
                    let grid = Grid::new(cells, *count, self.room, self.height_left(ROW_GAP));
                    for row in cells.chunks(*count) {
                        self.row(row, grid)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn space_before(&self, wanted: f64) -> f64 {
        if self.is_after_heading { self.space_below } else { wanted.max(self.space_below) }
    }

    fn add(&mut self, mut strips: Vec<Strip>, [above, below]: [f64; 2]) {
        if let Some(first) = strips.first_mut() {
            first.space_above = self.space_before(above);
            self.strips.append(&mut strips);
            self.space_below = below;
            self.is_after_heading = false;
        }
    }

    /// The height that a page has for the next block, below what must stay with that.
    fn height_left(&self, space_above: f64) -> f64 {
        let page = self.room[1];
        let mut left = page;
        let mut space = self.space_before(space_above);
        for strip in self.strips.iter().rev().take_while(|strip| strip.is_sticky) {
            left -= strip.height + std::mem::replace(&mut space, strip.space_above);
            if left < page / 2.0 {
                return page;
            }
        }
        left
    }

    /// At least one strip.
    fn lines(&mut self, text: &str, style: Type, align: Align) -> Result<Vec<Strip>, Stop> {
        let width = self.room[0];
        let mut strips = Vec::new();
        for line in style.lines(text, width, self.shaper, self.meter)? {
            self.meter.poll()?;
            let mut drawing = Drawing::new([width, style.line_height()]);
            if !line.is_empty() {
                drawing.add(style.shape(line, [0.0; 2], width, align, self.shaper));
            }
            strips.push(Strip::of(drawing));
        }
        Ok(strips)
    }

    /// Neither its first nor its last line is alone on a page.
    fn paragraph(&mut self, text: &str, next: Option<&Block>) -> Result<(), Stop> {
        let mut lines = self.lines(text, Type::BODY, Align::Left)?;
        let count = lines.len();
        if count > 1 {
            lines[0].is_sticky = true;
            lines[count - 2].is_sticky = true;
        }

        let follows_heading = self.strips.last().is_some_and(|strip| strip.is_sticky);
        let leads_on =
            matches!(next, Some(Block::Figure(_) | Block::Table(_) | Block::Columns(..)));
        let is_introduction = leads_on && count <= LONGEST_INTRODUCTION;
        if follows_heading && (is_introduction || text.trim().is_empty()) {
            lines = sticky(lines);
        }
        self.add(lines, AROUND_PARAGRAPH);
        Ok(())
    }

    /// It shrinks until it fits on a page with its caption.
    fn figure(&mut self, figure: &Figure) -> Result<(), Stop> {
        let mut caption = Vec::new();
        if let Some(text) = &figure.caption {
            caption = self.lines(text, Type::SMALL, Align::Centre)?;
            caption[0].space_above = CAPTION_GAP;
        }

        let left = self.height_left(AROUND_FIGURE[0]);
        let most_height = (left - strip::height(&caption) - CAPTION_GAP)
            .max(left / 2.0)
            .min(self.tallest_picture);
        let [width, height] = figure.drawing.size;
        let scale = (self.room[0] / width).min(most_height / height).min(1.0);
        let mut drawing = Drawing::new([self.room[0], height * scale]);
        drawing.place(figure.drawing.clone(), [(self.room[0] - width * scale) / 2.0, 0.0], scale);

        let mut strips = sticky([Strip::of(drawing)].into_iter().chain(caption).collect());
        strips.last_mut().expect("the picture is there").is_sticky = false;
        self.add(strips, AROUND_FIGURE);
        Ok(())
    }

    fn row(
        &mut self,
        cells: &[Vec<Block>],
        Grid { cell: [width, tallest], gap }: Grid,
    ) -> Result<(), Stop> {
        let is_text = |block: &Block| matches!(block, Block::Paragraph(_));
        let space = if cells.iter().flatten().all(is_text) { AROUND_PARAGRAPH[0] } else { ROW_GAP };
        let height = self.height_left(space);

        let mut flows = Vec::new();
        for (cell, index) in cells.iter().zip(0..) {
            let mut flow = Flow::new([width, height], self.shaper, self.meter);
            flow.tallest_picture = tallest;
            flow.blocks(cell)?;
            flows.push((f64::from(index) * (width + gap), flow.strips));
        }

        // A row of headings is a heading.
        let is_heading = cells.iter().all(|cell| matches!(cell.last(), Some(Block::Heading(_))));
        let row = Strip { is_sticky: is_heading, ..Strip::new(Content::Row(flows)) };
        self.add(vec![row], if is_heading { AROUND_HEADING } else { [space; 2] });
        self.is_after_heading = is_heading;
        Ok(())
    }
}
