//! A board from the data that was saved for it.

use std::rc::Rc;

use super::cells::Stage;
use super::fields::BoardFields;
use super::position::Position;
use super::tags;
use crate::library::prelude::*;
use crate::library::puzzles::Saved;

options!(
    struct SavedFields {
        /// Pairs of a cell and its label.
        labels: Option<Vec<Vec<Value>>>,
        /// The text that the labels hide.
        spelling: Option<Str>,
        /// The cells that have been played.
        walk: Option<Vec<Value>>,
    }
);

/// The fields that are `given` beside the data take the place of its own.
pub fn open(data: &Map, given: BoardFields, machine: &mut Machine) -> Outcome<Position> {
    Saved::open("board", data, machine, |mut saved, machine| {
        if !saved.is_first_version {
            for value in saved.values_mut() {
                *value = tags::take_off(value, machine)?;
            }
        }

        let (fields, SavedFields { labels, spelling, walk }) = saved.read(&mut machine.meter)?;
        let mut stage = given.or(fields).build(Vec::new(), machine)?;
        add_labels(&mut stage, labels.unwrap_or_default(), &mut machine.meter)?;
        if let Some(text) = spelling {
            Rc::make_mut(&mut stage.board).spelling = Some(text.to_string());
        }
        Position::new(stage).after(&walk.unwrap_or_default(), &mut machine.meter)
    })
}

fn add_labels(stage: &mut Stage, labels: Vec<Vec<Value>>, meter: &mut Meter) -> Outcome<()> {
    for pair in labels {
        meter.poll()?;
        let [cell, Value::Text(label)] = &pair[..] else {
            return Err(Fault::expected("a cell and its label", &pair.into()));
        };
        let cell = stage.cell(cell, meter)?;
        Rc::make_mut(&mut stage.board).labels.insert(cell, label.to_string());
    }
    Ok(())
}
