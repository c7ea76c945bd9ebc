//! Proofs that a board has no tour, as values and as files.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use super::cells::Stage;
use crate::engines::board::Demand;
use crate::engines::board::disproof::{self, Argument, CheckError, Disproof, FileError};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{FileFormat, Guest, Puzzle, PuzzleFault, Query, Warned, counted};
use crate::picture::{Element, Scene, View, figures};

pub const FORMAT: FileFormat = FileFormat {
    extension: ".proof",
    read,
    write,
    guest: Some(Guest {
        is_text: Disproof::has_header,
        is_value: |value| value.downcast::<DisproofValue>().is_some(),
    }),
};

const UNCHECKED: &str = "A file does not hold the board, so nothing is known of this disproof \
    until `verify(b, proof)` or `explain(b, proof)` has checked it.";

pub struct DisproofValue {
    disproof: Disproof,
    /// What the last check that it passed has shown.
    checked: RefCell<Option<Checked>>,
}

struct Checked {
    stage: Stage,
    claim: Demand,
    argument: Argument,
}

fn read(text: &str, meter: &mut Meter) -> Outcome<Warned<Value>> {
    match Disproof::read(text, meter) {
        Ok(disproof) => Ok(Value::object(DisproofValue { disproof, checked: None.into() }).into()),
        Err(FileError::Line(line, problem)) => {
            Err(PuzzleFault::MalformedFile { line, problem: Rc::new(problem) }.into())
        }
        Err(FileError::Stopped(stop)) => Err(stop.into()),
    }
}

fn write(value: &Value, _: &str, _: &mut Meter) -> Outcome<Warned<String>> {
    let value: &DisproofValue = value.downcast().expect("a guest gets only its own values");
    Ok(value.disproof.write().into())
}

impl DisproofValue {
    /// For a demand that no tour meets. It is checked like any other before it is given out.
    pub fn prove(stage: &Stage, demand: &Demand, meter: &mut Meter) -> Outcome<Self> {
        let (disproof, argument, claim) = disproof::prove_and_check(&stage.board, demand, meter)?;
        Ok(Self {
            disproof,
            checked: Some(Checked { stage: stage.clone(), claim, argument }).into(),
        })
    }

    pub fn judge(&self, stage: &Stage, demand: &Demand, meter: &mut Meter) -> Outcome<Verdict> {
        match disproof::check(&self.disproof, &stage.board, demand, meter) {
            Ok((argument, claim)) => {
                let checked = Checked { stage: stage.clone(), claim, argument };
                let reason = format!("The disproof is correct. {}", checked.words());
                self.checked.replace(Some(checked));
                Ok(Verdict::correct_since(reason))
            }
            Err(CheckError::Line(line, wrong)) => Ok(Verdict::wrong(
                line as u64,
                format!("The disproof fails at line {line}: {wrong}."),
            )),
            Err(CheckError::Stopped(stop)) => Err(stop.into()),
        }
    }
}

impl Checked {
    fn words(&self) -> String {
        let (such, kind) = self.claim.words();
        let why = self.argument.words(&self.stage.board, self.claim.closed == Some(true));
        format!("There is no {such}{kind}: {why}")
    }
}

impl Object for DisproofValue {
    fn type_name(&self) -> &'static str {
        "disproof"
    }

    fn describe(&self) -> String {
        let lines = counted(self.disproof.line_count(), "line");
        match &*self.checked.borrow() {
            Some(Checked { stage, claim, .. }) => {
                let (such, kind) = claim.words();
                format!("proof that the {} has no {such}{kind}, in {lines}", stage.name())
            }
            None => format!("unchecked proof that a board has no tour, in {lines}"),
        }
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.disproof == other.disproof)
    }

    fn size(&self) -> Option<usize> {
        Some(self.disproof.line_count())
    }
}

impl Puzzle for DisproofValue {
    fn figure(&self, machine: &mut Machine, view: View) -> Outcome<Scene> {
        let caption = self.describe();
        let Some(checked @ Checked { stage, argument, .. }) = &*self.checked.borrow() else {
            return Ok(Scene {
                caption,
                elements: vec![Element::Prose(vec![UNCHECKED.to_owned()])],
            });
        };
        let (words, meter) = (checked.words(), &mut machine.meter);
        Ok(figures::board::disproof(&stage.board, argument, view, words, caption, meter)?)
    }

    fn data(&self) -> Option<Value> {
        let (kind, lines) = (self.disproof.kind(), self.disproof.line_count());
        Some(Value::record([("kind", kind.map(Value::from).into()), ("size", lines.into())]))
    }

    fn explain(&self, _: &mut Query) -> Outcome<String> {
        Ok(self.checked.borrow().as_ref().map_or_else(|| UNCHECKED.to_owned(), Checked::words))
    }
}
