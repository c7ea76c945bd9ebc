//! A document as one HTML page that needs nothing else. The browser breaks its lines and pages.

use itertools::Itertools;

use super::svg::{self, escaped};
use crate::budget::{Meter, Stop};
use crate::picture::document::{Band, Block, Document, Figure, Grid, MARGIN, Paper, Table, bands};
use crate::picture::drawing::Point;
use crate::picture::font::{FontFiles, Shaper};

/// What a printed page keeps free beside its highest figure, for headings and a caption.
const BESIDE_FIGURE: f64 = 45.0;

/// A cell with a longer word may break it, so that its table stays on the page.
const LONGEST_WORD: usize = 24;

pub fn write(document: &Document, meter: &mut Meter) -> Result<String, Stop> {
    let fonts = FontFiles::built_in(meter.budget().host())?;
    let mut page = Page { html: head(document), shaper: Shaper::new(&fonts), meter };
    if let Some(title) = &document.title {
        page.text("h1", title);
    }

    // A break that has nothing before or after it would print a blank page.
    let mut is_begun = document.title.is_some();
    let is_blank =
        |block: &Block| matches!(block, Block::Paragraph(text) if text.trim().is_empty());
    for (blocks, index) in document.blocks.split(|block| matches!(block, Block::PageBreak)).zip(0..)
    {
        if blocks.iter().all(is_blank) {
            continue;
        }
        if is_begun && index > 0 {
            page.html += "<hr>\n";
        }
        page.blocks(blocks, document.paper.text_size())?;
        is_begun = true;
    }
    Ok(page.html + "</body>\n</html>\n")
}

fn head(document: &Document) -> String {
    let first_heading = document.blocks.iter().find_map(|block| match block {
        Block::Heading(text) => Some(text),
        _ => None,
    });
    let [width, height] = document.paper.text_size();
    format!(
        concat!(
            "<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n",
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
            "<title>{title}</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n{style}",
            "@page {{ size: {paper}; margin: {margin}mm; }}\n",
            "body {{ max-width: {width:.0}mm; }}\nsvg {{ max-height: min({height:.0}mm, var(--tallest, {height:.0}mm)); }}\n",
            "</style>\n</head>\n<body>\n",
        ),
        title = escaped(document.title.as_ref().or(first_heading).map_or("Document", |text| text)),
        style = include_str!("article.css"),
        paper = match document.paper {
            Paper::A4 => "A4",
            Paper::Letter => "letter",
        },
        margin = MARGIN,
        width = width,
        height = height - BESIDE_FIGURE,
    )
}

/// With its line ends kept.
fn escaped_lines(text: &str) -> String {
    text.lines().map(escaped).join("<br>")
}

struct Page<'a> {
    html: String,
    /// For an estimate of how wide tables are.
    shaper: Shaper<'a>,
    meter: &'a mut Meter,
}

impl Page<'_> {
    /// `room` has the width that they get in print, and the height of a page.
    fn blocks(&mut self, blocks: &[Block], room: Point) -> Result<(), Stop> {
        for block in blocks {
            self.meter.poll()?;
            match block {
                Block::Paragraph(text) => self.text("p", text),
                Block::Heading(text) => self.text("h2", text),
                Block::Figure(figure) => self.figure(figure)?,
                Block::Table(table) => {
                    for band in bands(table, room[0], &self.shaper, self.meter)? {
                        self.table(table, &band)?;
                    }
                }
                Block::Columns(cells, count) => self.columns(cells, *count, room)?,
                Block::PageBreak => {}
            }
        }
        Ok(())
    }

    fn text(&mut self, tag: &str, text: &str) {
        self.html += &format!("<{tag}>{}</{tag}>\n", escaped_lines(text));
    }

    fn figure(&mut self, figure: &Figure) -> Result<(), Stop> {
        self.html += "<figure>\n";
        self.html += &svg::write(&figure.drawing, &figure.description, self.meter)?;
        if let Some(caption) = &figure.caption {
            self.text("figcaption", caption);
        }
        self.html += "</figure>\n";
        Ok(())
    }

    fn columns(&mut self, cells: &[Vec<Block>], count: usize, room: Point) -> Result<(), Stop> {
        let Grid { cell: [width, tallest], gap } = Grid::new(cells, count, room, room[1]);
        let style = format!("--count: {count}; --gap: {gap:.1}mm; --tallest: {tallest:.1}mm");
        for row in cells.chunks(count) {
            self.html += &format!("<div class=\"row\" style=\"{style}\">\n");
            for cell in row {
                self.html += "<div>\n";
                self.blocks(cell, [width, room[1]])?;
                self.html += "</div>\n";
            }
            self.html += "</div>\n";
        }
        Ok(())
    }

    fn table(&mut self, table: &Table, band: &Band) -> Result<(), Stop> {
        let classes = band.columns.iter().map(|&column| class(table, column)).collect_vec();
        let row = |tag: &str, texts: &[String]| {
            let cell = |(&column, class): (&usize, &String)| {
                format!("<{tag}{class}>{}</{tag}>", escaped_lines(&texts[column]))
            };
            format!("<tr>{}</tr>\n", band.columns.iter().zip(&classes).map(cell).join(""))
        };

        // A browser counts the rules too, and must not round a column down.
        let column = |width: &f64| format!("<col style=\"width: {:.1}mm\">", width + 0.5);
        self.html += &format!("<table style=\"zoom: {:.2}\">\n", band.scale);
        self.html += &format!("<colgroup>{}</colgroup>\n", band.widths.iter().map(column).join(""));

        if table.has_titles() {
            let titles = table.columns.iter().map(|column| column.title.clone()).collect_vec();
            self.html += &format!("<thead>\n{}</thead>\n", row("th", &titles));
        }
        self.html += "<tbody>\n";
        for texts in &table.rows {
            self.meter.poll()?;
            self.html += &row("td", texts);
        }
        self.html += "</tbody>\n</table>\n";
        Ok(())
    }
}

/// The attribute for the cells of a column, if they need one.
fn class(table: &Table, column: usize) -> String {
    let mut words = table.rows.iter().flat_map(|row| row[column].split_whitespace());
    let has_long_word = words.any(|word| word.chars().count() > LONGEST_WORD);
    let names =
        [table.columns[column].has_numbers.then_some("number"), has_long_word.then_some("long")];
    match names.iter().flatten().join(" ") {
        names if names.is_empty() => names,
        names => format!(" class=\"{names}\""),
    }
}
