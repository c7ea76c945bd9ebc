//! Moves as scripts write them.

use std::rc::Rc;

use super::discs::{WrittenDisc, disc_value};
use super::faults::WrongDisc;
use super::names::find_peg;
use crate::engines::pegs::{Move, Peg, Pegs, Rules};
use crate::library::prelude::*;
use crate::library::puzzles::Problem;

/// A move that is well formed, and may yet be illegal.
pub struct WrittenMove {
    pub hop: [Peg; 2],
    /// The disc that it claims to take.
    pub disc: Option<WrittenDisc>,
}

/// What came of such a move.
pub enum Attempt {
    Made,
    /// With the rule that it breaks.
    Illegal(Rc<dyn Problem>),
}

/// The two pegs of a move or route, which is `what`.
pub fn ends(names: &[String], written: &Value, what: &str) -> Outcome<[Peg; 2]> {
    let ends: Vec<Value> = match written {
        Value::Text(text) => text.replace('→', "->").split("->").map(Value::from).collect(),
        Value::Map(map) => {
            ["from", "to"].iter().filter_map(|end| map.field(end).cloned()).collect()
        }
        Value::List(list) => list.to_vec(),
        _ => Vec::new(),
    };
    let [from, to] = &ends[..] else {
        let wanted =
            format!("a {what} such as \"A->C\", [\"A\", \"C\"] or {{from: \"A\", to: \"C\"}}");
        return Err(Fault::expected(&wanted, written));
    };
    Ok([
        find_peg(names, from).map_err(|fault| fault.at_item(0))?,
        find_peg(names, to).map_err(|fault| fault.at_item(1))?,
    ])
}

pub fn move_value(rules: &Rules, step: Move) -> Value {
    Value::record([
        ("disc", disc_value(rules, step.disc)),
        ("from", rules.name(step.from).into()),
        ("to", rules.name(step.to).into()),
    ])
}

impl WrittenMove {
    pub fn read(names: &[String], written: &Value, meter: &mut Meter) -> Outcome<Self> {
        let hop = ends(names, written, "move")?;
        let named = match written {
            Value::Map(map) => map.field("disc").or_else(|| map.field("disk")),
            _ => None,
        };
        let disc = named.map(|disc| WrittenDisc::from_value(disc.clone(), meter)).transpose()?;
        Ok(Self { hop, disc })
    }

    /// Makes the move if it is legal.
    pub fn attempt(self, pegs: &mut Pegs) -> Attempt {
        if let Some(rule) = self.disc.and_then(|named| wrong_disc(pegs, self.hop[0], named)) {
            return Attempt::Illegal(Rc::new(rule));
        }
        if let Err(rule) = pegs.legal_move(self.hop) {
            return Attempt::Illegal(Rc::new(rule));
        }
        pegs.make(self.hop);
        Attempt::Made
    }
}

/// `None` if the named disc is on top of the peg, or if the peg is empty. Its colour may be left
/// out.
#[inline]
fn wrong_disc(pegs: &Pegs, peg: Peg, named: WrittenDisc) -> Option<WrongDisc> {
    let rules = &pegs.rules;
    let top = *pegs.stacks[usize::from(peg)].last()?;
    let WrittenDisc { size, colour } = named;
    if size == top.size && (colour.is_empty() || colour == rules.colours[usize::from(top.colour)]) {
        return None;
    }
    Some(WrongDisc { size, colour, top: rules.label(top), peg: rules.name(peg).to_owned() })
}
