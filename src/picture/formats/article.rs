//! A document as one HTML page that needs nothing else. The browser breaks its lines and pages.

use itertools::Itertools;

use super::svg::{self, escaped};
use crate::budget::{Meter, Stop};
use crate::picture::document::{Block, Document, Figure, MARGIN, Paper, Table};

/// What a printed page keeps free beside its highest figure, for headings and a caption.
const BESIDE_FIGURE: f64 = 45.0;

/// A cell with a longer word may break it, so that its table stays on the page.
const LONGEST_WORD: usize = 24;

pub fn write(document: &Document, meter: &mut Meter) -> Result<String, Stop> {
    let mut page = Page { html: head(document), meter };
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
        page.blocks(blocks)?;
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
            "body {{ max-width: {width:.0}mm; }}\nsvg {{ max-height: {height:.0}mm; }}\n",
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
    meter: &'a mut Meter,
}

impl Page<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> Result<(), Stop> {
        for block in blocks {
            self.meter.poll()?;
            match block {
                Block::Paragraph(text) => self.text("p", text),
                Block::Heading(text) => self.text("h2", text),
                Block::Figure(figure) => self.figure(figure)?,
                Block::Table(table) => self.table(table)?,
                Block::Columns(cells, count) => self.columns(cells, *count)?,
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

    fn columns(&mut self, cells: &[Vec<Block>], count: usize) -> Result<(), Stop> {
        for row in cells.chunks(count) {
            let tracks = format!("grid-template-columns: repeat({count}, minmax(0, 1fr))");
            self.html += &format!("<div class=\"row\" style=\"{tracks}\">\n");
            for cell in row {
                self.html += "<div>\n";
                self.blocks(cell)?;
                self.html += "</div>\n";
            }
            self.html += "</div>\n";
        }
        Ok(())
    }

    fn table(&mut self, table: &Table) -> Result<(), Stop> {
        let class = |column: usize| {
            let mut texts = table.rows.iter().map(|row| &row[column]);
            let is_long = |word: &str| word.chars().count() > LONGEST_WORD;
            let classes = [
                ("number", table.columns[column].has_numbers),
                ("blank", texts.clone().all(|text| text.trim().is_empty())),
                ("long", texts.any(|text| text.split_whitespace().any(is_long))),
            ];
            let names =
                classes.iter().filter(|(_, applies)| *applies).map(|(name, _)| name).join(" ");
            if names.is_empty() { names } else { format!(" class=\"{names}\"") }
        };
        let classes = (0..table.columns.len()).map(class).collect_vec();
        let row = |tag: &str, texts: &mut dyn Iterator<Item = &String>| {
            let cell = |(text, class): (&String, &String)| {
                format!("<{tag}{class}>{}</{tag}>", escaped_lines(text))
            };
            format!("<tr>{}</tr>\n", texts.zip(&classes).map(cell).join(""))
        };

        self.html += "<table>\n<thead>\n";
        self.html += &row("th", &mut table.columns.iter().map(|column| &column.title));
        self.html += "</thead>\n<tbody>\n";
        for texts in &table.rows {
            self.meter.poll()?;
            self.html += &row("td", &mut texts.iter());
        }
        self.html += "</tbody>\n</table>\n";
        Ok(())
    }
}
