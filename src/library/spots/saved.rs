//! A game from the data that was saved for it.

use std::rc::Rc;

use super::faults::SpotsFault;
use super::fields::SpotsFields;
use super::position::Position;
use crate::common::stack::with_stack;
use crate::library::prelude::*;
use crate::library::puzzles::Saved;
use crate::runtime::values::display::brief;

options!(
    struct SavedFields {
        /// The fields that the game was declared with.
        start: Option<Rc<Map>>,
        /// What has been done to it since.
        steps: Option<Vec<Value>>,
    }
);

pub fn open(data: &Map, given: &SpotsFields, machine: &mut Machine) -> Outcome<Position> {
    if given.data().len() > 0 {
        return Err(SpotsFault::FieldsBesideSaved.into());
    }
    Saved::open("spots", data, machine, |saved, machine| follow(saved, &mut machine.meter))
}

fn follow(saved: Saved, meter: &mut Meter) -> Outcome<Position> {
    let (fields, SavedFields { start, steps }): (SpotsFields, _) = saved.read(meter)?;
    let stated = fields.position.clone().filter(|_| start.is_some());
    let mut game = match start {
        Some(start) => with_stack(|| follow(Saved::new("spots", &start, meter)?, meter))?,
        None => Position::declared(fields, None, meter)?,
    };
    for step in steps.unwrap_or_default() {
        meter.poll()?;
        game = take_step(&game, &step, meter)?;
    }

    if let Some(stated) = stated {
        check_position(&game, &stated, meter)?;
    }
    Ok(game)
}

fn take_step(game: &Position, step: &Value, meter: &mut Meter) -> Outcome<Position> {
    let Value::Map(map) = step else { return game.after(std::slice::from_ref(step), meter) };
    if let Some(Value::Map(other)) = map.field("plus") {
        return game.beside(&with_stack(|| follow(Saved::new("spots", other, meter)?, meter))?);
    }

    let index = map.field("part").and_then(Value::as_integer);
    let part = index.and_then(|index| game.parts().nth(index.try_into().ok()?));
    part.ok_or_else(|| SpotsFault::UnknownStep { step: brief(step) }.into())
}

/// An edit to the position must not be passed over. It may be spelt in any way.
fn check_position(game: &Position, stated: &Str, meter: &mut Meter) -> Outcome<()> {
    let reached = game.game.notation();
    if reached == stated[..] {
        return Ok(());
    }

    let mut data = Map::default();
    data.set_field("position", Value::Text(stated.clone()));
    let other = follow(Saved::new("spots", &data, meter)?, meter)?;
    if other.game.notation() == reached {
        return Ok(());
    }
    Err(SpotsFault::OtherPosition { reached }.into())
}
