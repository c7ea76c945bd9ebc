//! A grid that a script fills itself, which `draw` may return.

mod colours;
mod faults;

use std::any::Any;
use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use crate::library::prelude::*;
use crate::library::puzzles::{Puzzle, counted};
use crate::picture::{Element, PaintedTile, Scene, Tiles, View};
use crate::runtime::values::compare::hash_of;
use crate::runtime::values::display::{mention, plain};
pub use colours::Palette;
use faults::TilesFault;

/// Holes count too.
const MOST_TILES: usize = 250_000;

pub struct TilesValue(Arc<Tiles>);

impl TilesValue {
    /// `rows` is a list of lists or strings, or one string with a line for each row.
    pub fn new(rows: &Value, palette: &Palette, meter: &mut Meter) -> Outcome<Self> {
        let rows: Vec<Value> = match rows.as_str() {
            Some(text) => text.lines().take(MOST_TILES + 1).map(Value::from).collect(),
            None if rows.is_listlike() => Elements::of(rows)?.take(MOST_TILES + 1, meter)?,
            None => return Err(Fault::expected("a list of rows", rows)),
        };

        let mut tiles = Tiles { rows: Vec::new() };
        let mut columns = 1;
        for (index, row) in rows.iter().enumerate() {
            let values = values(row, meter).map_err(|fault| fault.at_item(index))?;
            columns = columns.max(values.len());
            if columns.saturating_mul(rows.len()) > MOST_TILES {
                return Err(TilesFault::TooMany { most: MOST_TILES }.into());
            }
            let row = values.iter().map(|value| tile(value, palette, meter));
            tiles.rows.push(row.collect::<Outcome<_>>()?);
        }
        Ok(Self(Arc::new(tiles)))
    }

    pub fn element(&self) -> Element {
        Element::Tiles(self.0.clone())
    }
}

fn values(row: &Value, meter: &mut Meter) -> Outcome<Vec<Value>> {
    match row.as_str() {
        Some(text) => Ok(characters(text).into_iter().map(Value::from).collect()),
        None if row.is_listlike() => Elements::of(row)?.take(MOST_TILES + 1, meter),
        None => Err(TilesFault::NoRow { found: mention(row) }.into()),
    }
}

/// As a reader sees them: accents, and the parts of an emoji, stay with their character.
fn characters(text: &str) -> Vec<String> {
    const JOINER: char = '\u{200d}';
    let is_skin_tone = |c: char| ('\u{1f3fb}'..='\u{1f3ff}').contains(&c);

    let mut characters: Vec<String> = Vec::new();
    for c in text.chars() {
        let is_part = c.width() == Some(0) || is_skin_tone(c);
        match characters.last_mut() {
            Some(last) if is_part || last.ends_with(JOINER) => last.push(c),
            _ => characters.push(c.into()),
        }
        if characters.len() > MOST_TILES {
            break;
        }
    }
    characters
}

fn tile(value: &Value, palette: &Palette, meter: &mut Meter) -> Outcome<Option<PaintedTile>> {
    if matches!(value, Value::None) {
        return Ok(None);
    }
    let text = plain(value, meter)?;
    Ok(Some(PaintedTile { fill: palette.colour(&text), text }))
}

impl Object for TilesValue {
    fn type_name(&self) -> &'static str {
        "tiles"
    }

    fn describe(&self) -> String {
        let [rows, columns] = [self.0.rows.len(), self.0.columns()];
        format!("tiles in {} and {}", counted(rows, "row"), counted(columns, "column"))
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.0 == other.0)
    }

    fn hash(&self) -> u64 {
        hash_of(&self.0)
    }
}

impl Puzzle for TilesValue {
    fn figure(&self, _: &mut Machine, _: View) -> Outcome<Scene> {
        Ok(Scene { caption: self.describe(), elements: vec![self.element()] })
    }
}
