//! A script's values as the blocks of a document.

use std::rc::Rc;

use super::faults::{DocumentFault, Found};
use super::tables;
use crate::library::pictures::{DocumentValue, Part, Subject};
use crate::library::prelude::*;
use crate::library::puzzles::view;
use crate::picture::document;
use crate::runtime::values::descend;
use crate::runtime::values::display::mention;

type Block = document::Block<Subject>;

/// Of columns within columns.
const MOST_LEVELS: usize = 4;

/// The items in order, however their lists are nested.
pub fn blocks(items: &Value, meter: &mut Meter) -> Outcome<Vec<Block>> {
    Ok(groups(items, meter)?.into_iter().flatten().collect())
}

/// A page break among the items ends the row, so it stands between two blocks of columns.
pub fn columns(items: &Value, count: usize, meter: &mut Meter) -> Outcome<Vec<Block>> {
    let mut blocks = Vec::new();
    let mut cells = Vec::new();
    let close = |cells: &mut Vec<Vec<Block>>| {
        (!cells.is_empty()).then(|| Block::Columns(std::mem::take(cells).into(), count))
    };
    for group in groups(items, meter)? {
        if levels(&group, meter)? >= MOST_LEVELS {
            return Err(DocumentFault::ColumnsTooDeep { most: MOST_LEVELS }.into());
        }
        for (index, cell) in group.split(|block| matches!(block, Block::PageBreak)).enumerate() {
            if index > 0 {
                blocks.extend(close(&mut cells).into_iter().chain([Block::PageBreak]));
            }
            cells.extend((!cell.is_empty()).then(|| cell.to_vec()));
        }
    }
    blocks.extend(close(&mut cells));
    Ok(blocks)
}

fn levels(blocks: &[Block], meter: &mut Meter) -> Outcome<usize> {
    let mut most = 0;
    for block in blocks {
        meter.poll()?;
        if let Block::Columns(cells, _) = block {
            for cell in cells.iter() {
                most = most.max(1 + levels(cell, meter)?);
            }
        }
    }
    Ok(most)
}

/// The blocks, in the groups that would each fill a cell of columns.
fn groups(items: &Value, meter: &mut Meter) -> Outcome<Vec<Vec<Block>>> {
    let mut reader = Reader { groups: Vec::new(), place: Vec::new(), meter };
    reader.item(items, 0)?;
    Ok(reader.groups)
}

struct Reader<'a> {
    groups: Vec<Vec<Block>>,
    /// The index of the present item in each list around it.
    place: Vec<usize>,
    meter: &'a mut Meter,
}

impl Reader<'_> {
    fn item(&mut self, value: &Value, depth: usize) -> Outcome<()> {
        self.meter.poll()?;
        let blocks = if let Some(text) = value.as_str() {
            vec![Block::Paragraph(text.into())]
        } else if let Some(part) = value.downcast::<Part>() {
            part.blocks.clone()
        } else if let Some(DocumentValue(inner)) = value.downcast() {
            let heading = inner.title.clone().map(Block::Heading);
            heading.into_iter().chain(inner.blocks.iter().cloned()).collect()
        } else if view(value).is_some() {
            let subject = Subject { value: value.clone(), look: None, width: None, caption: None };
            vec![Block::Figure(subject)]
        } else if value.is_listlike() {
            let items = Items::from_value(value.clone(), self.meter)?;
            return descend(depth, |depth| self.list(&items, depth));
        } else {
            return Err(self.no_item(value));
        };
        self.groups.push(blocks);
        Ok(())
    }

    fn list(&mut self, items: &[Value], depth: usize) -> Outcome<()> {
        if let Some(table) = tables::of(items, self.meter)? {
            self.groups.push(vec![Block::Table(Rc::new(table))]);
            return Ok(());
        }

        let first = self.groups.len();
        for (index, item) in items.iter().enumerate() {
            self.place.push(index);
            self.item(item, depth).map_err(|fault| fault.at_item(index))?;
            self.place.pop();
        }

        if !self.place.is_empty() && belong_together(items) {
            let joined = self.groups.drain(first..).flatten().collect();
            self.groups.push(joined);
        }
        Ok(())
    }

    fn no_item(&self, value: &Value) -> Fault {
        let found = match value {
            Value::None => Found::None,
            Value::Map(_) => Found::Map,
            _ if value.is_function() => Found::Function,
            _ => Found::Other,
        };
        DocumentFault::NoItem { place: self.place.clone(), subject: mention(value), found }.into()
    }
}

/// Whether there is a heading, or a paragraph beside something else. A list of only pictures or only
/// strings is a series, whose members each take a cell.
fn belong_together(items: &[Value]) -> bool {
    let is_heading = |item: &Value| {
        item.downcast::<Part>().is_some_and(|part| matches!(part.blocks[..], [Block::Heading(_)]))
    };
    let headings = items.iter().filter(|item| is_heading(item)).count();
    let paragraphs = items.iter().filter(|item| item.as_str().is_some()).count();
    [headings, paragraphs].iter().any(|count| (1..items.len()).contains(count))
}
