//! Documents: text, tables and pictures on pages.

mod faults;
mod items;
mod tables;

use std::rc::Rc;

use super::pictures::{self, DocumentValue, Part, ShowOptions, Subject, Width};
use super::prelude::*;
use super::puzzles::Topic;
use crate::picture::document::{Block, Document, Paper};
use faults::DocumentFault;

pub static TOPIC: Topic =
    Topic { sections: &[("Documents", BUILTINS)], kinds: &[], declarations: &[], formats: &[] };

const MOST_COLUMNS: usize = 12;

/// A title, heading or caption: a string, or a number as it is printed.
struct Words(Rc<str>);

impl FromValue for Words {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        Ok(Self(pictures::words(&value, "a string", meter)?.into()))
    }
}

impl Words {
    fn unless_blank(self) -> Option<Rc<str>> {
        (!self.0.trim().is_empty()).then_some(self.0)
    }
}

choices!(Paper, "paper", {
    "a4" => Paper::A4,
    "letter" => Paper::Letter,
});

options!(
    struct DocumentOptions {
        /// It heads the first page, and names the file in a viewer.
        title: Option<Words>,
        /// The size of the pages; by default `"a4"`.
        paper: Option<Paper>,
    }
);

options!(
    struct FigureOptions {
        /// The text below the picture.
        caption: Option<Words>,
        /// The width of the picture in millimetres, if the page or column has room for that.
        width: Option<Width>,
    }
);

builtins!(
    /// Pages that `save` writes as `.pdf` or `.html`. An item is a string (a paragraph), a
    /// `heading`, a `page_break`, any value that can be drawn, a `figure`, `columns`, a list of maps
    /// or of rows with numbers (a table), or a list of further items.
    ///
    /// ```puz
    /// let sheet = document(["Visit every cell once.", board(5)], title: "Knight's tour")
    /// save(sheet, "sheet.pdf")
    /// ```
    fn document(machine: &mut Machine, items: Value, options: DocumentOptions) -> Outcome<Value> {
        let blocks =
            items::blocks(&items, &mut machine.meter).map_err(|fault| fault.at("items"))?;
        Ok(Value::object(DocumentValue(Document {
            title: options.title.and_then(Words::unless_blank),
            paper: options.paper.unwrap_or_default(),
            blocks,
        })))
    }

    /// A heading in a document. It stays on the page of what follows it.
    ///
    /// ```puz
    /// save(document([heading("Rules"), "Move one disc at a time."]), "rules.html")
    /// ```
    fn heading(_: &mut Machine, text: Words) -> Outcome<Value> {
        Ok(Part::value("heading", vec![Block::Heading(text.0)]))
    }

    /// Starts a new page of a document, unless the page is still empty.
    ///
    /// ```puz
    /// save(document([board(5), page_break(), solve(board(5))]), "tour.pdf")
    /// ```
    fn page_break(_: &mut Machine) -> Outcome<Value> {
        Ok(Part::value("page_break", vec![Block::PageBreak]))
    }

    /// A picture in a document, with its options. It shrinks to fit its page or column, and is never
    /// split.
    ///
    /// ```puz
    /// let key = figure(solve(board(5)), caption: "One solution", style: "line", width: 60)
    /// save(document([key]), "key.pdf")
    /// ```
    fn figure(
        _: &mut Machine,
        x: Value,
        options: FigureOptions,
        look: ShowOptions,
    ) -> Outcome<Value> {
        pictures::drawable(&x, look.style).map_err(|fault| fault.at("x"))?;
        let subject = Subject {
            value: x,
            look: look.style,
            width: options.width,
            caption: options.caption.and_then(Words::unless_blank),
        };
        Ok(Part::value("figure", vec![Block::Figure(subject)]))
    }

    /// Items of a document in rows of `n`, from left to right. An inner list that has text and
    /// something else, such as a heading and a board, stays together in one cell.
    ///
    /// ```puz
    /// let towers = [figure(pegs(discs: n), caption: "{n} discs") for n in 1..4]
    /// save(document([columns(towers, 2)]), "towers.pdf")
    /// ```
    fn columns(machine: &mut Machine, items: Value, n: Count) -> Outcome<Value> {
        if !(1..=MOST_COLUMNS).contains(&n.0) {
            return Err(Fault::from(DocumentFault::ColumnCount { most: MOST_COLUMNS }).at("n"));
        }
        let blocks = items::columns(&items, n.0, &mut machine.meter);
        Ok(Part::value("columns", blocks.map_err(|fault| fault.at("items"))?))
    }
);
