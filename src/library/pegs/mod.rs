//! Pegs and plans.

mod answers;
mod discs;
mod faults;
mod fields;
mod layout;
mod moves;
mod names;
mod plan;
mod position;
mod reasons;
mod saved;
mod spelling;
mod stacks;
mod verbs;

use std::rc::Rc;

use dashu_int::UBig;

use super::prelude::*;
use super::puzzles::{Kind, Topic};
use crate::engines::pegs;
use faults::PegsFault;
use fields::PegsFields;
use plan::PegsPlan;
use position::Position;
use verbs::PegsOptions;

pub static TOPIC: Topic = Topic {
    sections: &[("Pegs", BUILTINS)],
    kinds: &[
        Kind::puzzle::<Position>("pegs").with_options::<PegsOptions>(),
        Kind::solution::<PegsPlan>("plan"),
    ],
    declarations: &["pegs"],
    formats: &[],
};

/// The argument of `pegs` that has no name.
enum CountOrData {
    Count(Count),
    Data(Rc<Map>),
}

impl FromValue for CountOrData {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        match value {
            Value::Map(data) => Ok(Self::Data(data)),
            _ => Count::from_value(value, meter).map(Self::Count),
        }
    }
}

builtins!(
    /// Discs on pegs, to be moved one at a time from a start to a goal. `count` is the number of
    /// pegs. In its place, what `load` reads from a JSON file of pegs gives those pegs again.
    ///
    /// ```puz
    /// assert distance(pegs(discs: 3)) == 7 and distance(pegs(4, discs: 10)) == 49
    /// let line = pegs(start: [[3], [2, 1], []], goal: {B: [3, 2, 1]}, routes: "linear")
    /// assert distance(line) == 9
    /// ```
    fn pegs(
        machine: &mut Machine,
        count: Option<CountOrData>,
        fields: PegsFields,
    ) -> Outcome<Value> {
        Ok(Position::value(match count {
            Some(CountOrData::Data(data)) => saved::open(&data, &fields, machine)?,
            Some(CountOrData::Count(count)) => fields.pegs(Some(count), &mut machine.meter)?,
            None => fields.pegs(None, &mut machine.meter)?,
        }))
    }

    /// The discs on each peg, bottom first.
    ///
    /// ```puz
    /// assert stacks(pegs(discs: 2)) == [[2, 1], [], []]
    /// ```
    fn stacks(_: &mut Machine, p: Position) -> Outcome<Value> {
        Ok(discs::stacks_value(&p.0.rules, &p.0.stacks))
    }

    /// The length of Frame and Stewart's plan for a tower. It is proved shortest for three and four
    /// pegs.
    ///
    /// ```puz
    /// assert frame_stewart(64, 4) == 18433
    /// ```
    fn frame_stewart(_: &mut Machine, discs: Count, pegs: Count) -> Outcome<UBig> {
        const MOST_DISCS: usize = 1 << 26;
        if pegs.0 < 3 {
            return Err(Fault::from(PegsFault::FormulaNeedsPegs).at("pegs"));
        }
        if discs.0 > MOST_DISCS {
            return Err(Fault::from(PegsFault::FormulaTooLarge { most: MOST_DISCS }).at("discs"));
        }
        Ok(pegs::frame_stewart(discs.0, pegs.0))
    }
);
