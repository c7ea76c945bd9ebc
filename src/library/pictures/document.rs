//! Documents as values. Their figures are drawn when they are saved or shown.

use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::faults::PictureFault;
use super::{PageOptions, PictureFormat, Width, fonts_for, scene};
use crate::common::wrap::wrap;
use crate::library::prelude::*;
use crate::library::puzzles::counted;
use crate::output::{self, Cell, OutputError};
use crate::picture::document::{Block, Document, Figure, Grid, Paper, Table, typeset};
use crate::picture::font::Shaper;
use crate::picture::formats::{article, pdf};
use crate::picture::layout::Room;
use crate::picture::{Element, Look, Medium, Scene, View, layout};

/// A figure that is yet to be drawn.
#[derive(Clone)]
pub struct Subject {
    pub value: Value,
    pub look: Option<Look>,
    pub width: Option<Width>,
    pub caption: Option<Rc<str>>,
}

pub struct DocumentValue(pub Document<Subject>);

/// What `heading`, `figure` and their like give.
pub struct Part {
    type_name: &'static str,
    pub blocks: Vec<Block<Subject>>,
}

impl Part {
    pub fn value(type_name: &'static str, blocks: Vec<Block<Subject>>) -> Value {
        Value::object(Self { type_name, blocks })
    }
}

impl Object for DocumentValue {
    fn type_name(&self) -> &'static str {
        "document"
    }

    fn describe(&self) -> String {
        let items = counted(self.0.blocks.len(), "item");
        match &self.0.title {
            Some(title) => format!("document {title:?} with {items}"),
            None => format!("document with {items}"),
        }
    }
}

impl Object for Part {
    fn type_name(&self) -> &'static str {
        self.type_name
    }

    fn describe(&self) -> String {
        match &self.blocks[..] {
            [Block::Heading(text) | Block::Figure(Subject { caption: Some(text), .. })] => {
                format!("{} {text:?}", self.type_name)
            }
            _ => self.type_name.to_owned(),
        }
    }
}

/// What is in the value, if that is a `figure`.
pub fn lone_figure(value: &Value) -> Option<&Subject> {
    match &value.downcast::<Part>()?.blocks[..] {
        [Block::Figure(subject)] => Some(subject),
        _ => None,
    }
}

/// A part on its own is a document too.
pub fn of(value: &Value) -> Option<Document<Subject>> {
    if let Some(DocumentValue(document)) = value.downcast() {
        return Some(document.clone());
    }
    let blocks = value.downcast::<Part>()?.blocks.clone();
    Some(Document { title: None, paper: Paper::default(), blocks })
}

pub fn as_file(
    machine: &mut Machine,
    document: Document<Subject>,
    format: PictureFormat,
    page: &PageOptions,
) -> Outcome<Vec<u8>> {
    if !matches!(format, PictureFormat::Pdf | PictureFormat::Html) {
        return Err(Fault::from(PictureFault::DocumentFormat).at("path"));
    }
    if page.width.is_some() {
        return Err(Fault::from(PictureFault::DocumentOption { name: "width" }).at("width"));
    }

    let room = document.paper.text_size();
    let blocks = drawn(machine, &document.blocks, room, page.colour == Some(false))?;
    let document = Document { title: document.title, paper: document.paper, blocks };
    if format == PictureFormat::Html {
        return Ok(article::write(&document, &mut machine.meter)?.into());
    }

    let fonts = fonts_for(machine, document.texts())?;
    let shaper = Shaper::new(&fonts);
    let (pages, bookmarks) = typeset(&document, &shaper, &mut machine.meter)?;
    Ok(pdf::write(&pages, document.title.as_deref(), &bookmarks, &shaper, &mut machine.meter)?)
}

/// `room` has the width that the blocks get, and the height of a page.
fn drawn(
    machine: &mut Machine,
    blocks: &[Block<Subject>],
    room: [f64; 2],
    is_grey: bool,
) -> Outcome<Vec<Block>> {
    let block = |block: &Block<Subject>| {
        machine.meter.poll()?;
        Ok(match block {
            Block::Paragraph(text) => Block::Paragraph(text.clone()),
            Block::Heading(text) => Block::Heading(text.clone()),
            Block::PageBreak => Block::PageBreak,
            Block::Table(table) => Block::Table(table.clone()),
            Block::Figure(subject) => Block::Figure(figure(machine, subject, room, is_grey)?),
            Block::Columns(cells, count) => {
                let room = [Grid::cell_width(*count, room[0]), room[1]];
                let cells = cells.iter().map(|cell| drawn(machine, cell, room, is_grey));
                Block::Columns(cells.collect::<Outcome<_>>()?, *count)
            }
        })
    };
    blocks.iter().map(block).collect()
}

fn figure(
    machine: &mut Machine,
    subject: &Subject,
    room: [f64; 2],
    is_grey: bool,
) -> Outcome<Figure> {
    let scene = scene(machine, &subject.value, View { medium: Medium::Still, look: subject.look })?;
    let width = subject.width.map_or(room[0], |Width(width)| width.min(room[0]));
    let room = Room { size: [width, room[1]], is_filled: subject.width.is_some() };
    let mut drawing = layout::content(&scene, Medium::Still, room, &mut machine.meter)?;
    if let Some(Width(width)) = subject.width.filter(|_| drawing.size[0] > 0.0) {
        drawing = drawing.with_width(width);
    }
    if is_grey {
        drawing = drawing.in_greys();
    }
    Ok(Figure {
        drawing,
        is_sized: subject.width.is_some(),
        description: scene.caption,
        caption: subject.caption.clone(),
    })
}

/// The items one below the other, with no pages or columns.
pub fn as_scene(
    machine: &mut Machine,
    document: &Document<Subject>,
    medium: Medium,
) -> Outcome<Scene> {
    let medium = if medium == Medium::Terminal { medium } else { Medium::Still };
    let mut elements = Vec::new();
    for block in document.blocks.iter().flat_map(Block::leaves) {
        machine.meter.poll()?;
        let own = match block {
            Block::Paragraph(text) => vec![prose(text)],
            Block::Heading(text) => vec![underlined(text)],
            Block::Table(table) => vec![Element::Text(table_lines(table, &machine.meter)?)],
            Block::Figure(Subject { value, look, caption, .. }) => {
                let scene = scene(machine, value, View { medium, look: *look })?;
                let caption = caption
                    .as_deref()
                    .or(scene.elements.is_empty().then_some(&scene.caption))
                    .map(prose);
                scene.elements.into_iter().chain(caption).collect()
            }
            Block::PageBreak | Block::Columns(..) => continue,
        };
        elements.push(Element::Prose(vec![String::new()]));
        elements.extend(own);
    }
    Ok(Scene { caption: document.title.as_deref().unwrap_or("document").to_owned(), elements })
}

fn prose(text: &str) -> Element {
    const COLUMNS: f64 = 80.0;
    let broken = |line: &str| {
        wrap(&Vec::from_iter(line.split(' ')), " ", COLUMNS, |word| word.width() as f64)
    };
    Element::Prose(text.lines().flat_map(broken).collect())
}

fn underlined(text: &str) -> Element {
    let width = text.lines().map(str::width).max().unwrap_or(0);
    Element::Prose(text.lines().map(str::to_owned).chain(["─".repeat(width)]).collect())
}

fn table_lines(table: &Table, meter: &Meter) -> Outcome<Vec<String>> {
    let cells = |texts: &mut dyn Iterator<Item = &String>| {
        let cells = texts.zip(&table.columns);
        cells
            .map(|(text, column)| Cell { text: text.clone(), is_number: column.has_numbers })
            .collect()
    };
    let shown = output::Table {
        header: table
            .has_titles()
            .then(|| cells(&mut table.columns.iter().map(|column| &column.title))),
        rows: table.rows.iter().map(|row| cells(&mut row.iter())).collect(),
        caveat: None,
        budget: meter.budget().silent(),
    };
    shown.into_lines().map_err(OutputError::into_fault)
}
