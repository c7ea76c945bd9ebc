//! Proofs as values and as files.

use std::any::Any;
use std::rc::Rc;

use super::faults::{SpotsFault, text_fault};
use crate::budget::Budget;
use crate::engines::games::Score;
use crate::engines::spots::proof::{self, Evidence, nimber_file};
use crate::engines::spots::{Game, Variant, text};
use crate::library::prelude::*;
use crate::library::puzzles::{FileFormat, Puzzle, Query, Warned, counted};
use crate::picture::{Element, Scene, View};

pub struct Proof(pub proof::Proof);

pub const FORMATS: &[FileFormat] = &[
    FileFormat { extension: ".proof", read: read_proof, write: write_proof, guest: None },
    FileFormat { extension: ".spr", read: refuse_nimbers, write: write_nimbers, guest: None },
];

/// Until it has been checked, what a proof from a file says is only a claim.
fn read_proof(text: &str, meter: &mut Meter) -> Outcome<Warned<Value>> {
    Ok(Value::object(Proof(proof::Proof::read(text, meter)?)).into())
}

fn write_proof(value: &Value, _: &str, _: &mut Meter) -> Outcome<Warned<String>> {
    Ok(proof_in(value)?.write().into())
}

fn refuse_nimbers(_: &str, _: &mut Meter) -> Outcome<Warned<Value>> {
    Err(SpotsFault::LoadedNimbers.into())
}

fn write_nimbers(value: &Value, _: &str, meter: &mut Meter) -> Outcome<Warned<String>> {
    let text = nimber_file::write(proof_in(value)?, meter)?;
    Ok(text.ok_or(SpotsFault::NotForNimberFile)?.into())
}

fn proof_in(value: &Value) -> Outcome<&proof::Proof> {
    let proof = value.downcast::<Proof>().map(|proof| &proof.0);
    proof.ok_or_else(|| {
        Fault::expected("a proof", value)
            .hint("`solve(spots(n))` makes one, and `disproof(b)` if the board has no tour")
    })
}

impl Proof {
    fn winner(&self) -> &'static str {
        if self.0.first_wins { "first" } else { "second" }
    }

    /// Holds the proof against the position that it claims to be about.
    fn check(&self, budget: &Budget) -> Outcome<()> {
        let notation = &self.0.notation;
        let position =
            text::read_unchecked(notation).map_err(|error| text_fault(notation, error))?;
        let misere = matches!(self.0.evidence, Evidence::Misere(_));
        let game = Game::new(position, Variant { misere, ..Variant::default() }, Vec::new());

        match proof::flaw(&self.0, &game, budget)? {
            Some(flaw) => Err(Fault::from(SpotsFault::FalseProof(Rc::new(flaw))).at_position(0)),
            None => Ok(()),
        }
    }
}

impl Object for Proof {
    fn type_name(&self) -> &'static str {
        "proof"
    }

    fn describe(&self) -> String {
        let kind = if self.0.is_trusted.get() { "proof" } else { "unchecked proof" };
        format!(
            "{kind} that the {} player wins {}, in {}",
            self.winner(),
            self.0.notation,
            counted(self.0.len(), "position")
        )
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| {
            self.0.first_wins == other.0.first_wins
                && self.0.notation == other.0.notation
                && self.0.evidence == other.0.evidence
                && self.0.uses_equivalents == other.0.uses_equivalents
        })
    }

    fn size(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

impl Puzzle for Proof {
    fn figure(&self, _: &mut Machine, _: View) -> Outcome<Scene> {
        const MOST_LINES: usize = 12;
        let mut lines: Vec<String> = match &self.0.evidence {
            Evidence::Nimbers(lands) => lands
                .iter()
                .take(MOST_LINES)
                .map(|(land, nimber)| format!("nimber {nimber}: {land}"))
                .collect(),
            Evidence::Misere(evidence) => evidence
                .losses
                .iter()
                .take(MOST_LINES)
                .map(|loss| format!("lost: {loss}"))
                .collect(),
        };
        if self.0.len() > MOST_LINES {
            lines.push("...".to_owned());
        }
        Ok(Scene { caption: self.describe(), elements: vec![Element::Text(lines)] })
    }

    fn data(&self) -> Option<Value> {
        Some(Value::record([
            ("position", self.0.notation.as_str().into()),
            ("winner", self.winner().into()),
            ("size", self.0.len().into()),
        ]))
    }

    fn solvable(&self, query: &mut Query) -> Outcome<bool> {
        Err(query.unsupported())
    }

    /// A proof from a file is checked before it is believed.
    fn score(&self, query: &mut Query) -> Outcome<Score> {
        if !self.0.is_trusted.get() {
            self.check(&query.budget)?;
        }
        Ok(Score::win_if(self.0.first_wins))
    }
}
