//! An exact cover as a value, with the options that have been chosen.

use std::any::Any;
use std::rc::Rc;

use super::faults::WrongChoice;
use super::problem::{CoverFields, Problem};
use crate::library::cover::saved::{VERSION, named};
use crate::library::prelude::*;
use crate::library::puzzles::{IllegalMove, Saved, counted, plain_move_text};
use crate::picture::{Scene, figures};
use crate::runtime::values::Contents;
use crate::runtime::values::compare::hash_of;
use crate::runtime::values::display::brief;

options!(
    struct SavedFields {
        /// The items of each option.
        options: Option<Vec<Value>>,
        /// The name of each option.
        names: Option<Vec<Value>>,
        /// The options that have been played.
        chosen: Option<Vec<Value>>,
    }
);

#[derive(Clone)]
pub struct Position {
    pub problem: Rc<Problem>,
    /// In ascending order.
    pub chosen: Rc<[u32]>,
}

/// Checks one choice after the other. It shares no code with the solvers.
pub struct Checker<'a> {
    problem: &'a Problem,
    /// The option that covers each item.
    coverers: Vec<Option<u32>>,
}

impl<'a> Checker<'a> {
    pub fn new(position: &'a Position) -> Self {
        let problem = &*position.problem;
        let mut checker = Self { problem, coverers: vec![None; problem.items.len()] };
        for &option in position.chosen.iter() {
            checker.mark(option);
        }
        checker
    }

    /// The option that a key stands for, if it may be chosen.
    pub fn choose(&mut self, key: &Value, meter: &mut Meter) -> Outcome<Result<u32, WrongChoice>> {
        let problem = self.problem;
        let Some(index) = problem.option_with_key(key, meter)? else {
            let written = brief(key);
            return Ok(Err(match problem.names {
                Some(_) => WrongChoice::UnknownName { written },
                None => WrongChoice::UnknownIndex { written, options: problem.options.len() },
            }));
        };

        let option = || problem.option_text(index);
        Ok(match self.clash(index) {
            _ if !problem.is_useful(index) => Err(WrongChoice::Idle { option: option() }),
            Some((_, earlier)) if earlier == index => Err(WrongChoice::Again { option: option() }),
            Some((item, earlier)) => Err(WrongChoice::Clash {
                option: option(),
                item: problem.item_text(item),
                earlier: problem.option_text(earlier),
            }),
            None => {
                self.mark(index);
                Ok(index)
            }
        })
    }

    /// The options that may be chosen.
    pub fn legal(&self) -> impl Iterator<Item = u32> {
        let is_legal =
            |&option: &u32| self.problem.is_useful(option) && self.clash(option).is_none();
        (0..self.problem.options.len() as u32).filter(is_legal)
    }

    /// The required items that are not covered.
    pub fn open_items(&self) -> impl Iterator<Item = u32> {
        (0..self.problem.required as u32).filter(|&item| self.coverers[item as usize].is_none())
    }

    /// An item of the option that is covered, and by which.
    fn clash(&self, option: u32) -> Option<(u32, u32)> {
        let items = self.problem.options.get(option);
        items.iter().find_map(|&item| Some((item, self.coverers[item as usize]?)))
    }

    fn mark(&mut self, option: u32) {
        for &item in self.problem.options.get(option) {
            self.coverers[item as usize] = Some(option);
        }
    }
}

impl Position {
    pub fn new(problem: Problem) -> Self {
        Self { problem: Rc::new(problem), chosen: Rc::default() }
    }

    pub fn with(&self, options: impl IntoIterator<Item = u32>) -> Self {
        let mut chosen = Vec::from_iter(self.chosen.iter().copied().chain(options));
        chosen.sort_unstable();
        Self { problem: self.problem.clone(), chosen: chosen.into() }
    }

    /// An illegal choice is an error that blames that item of `moves`.
    pub fn after(&self, moves: &[Value], meter: &mut Meter) -> Outcome<Self> {
        let mut checker = Checker::new(self);
        let mut options = Vec::new();
        for (index, key) in moves.iter().enumerate() {
            meter.poll()?;
            options.push(checker.choose(key, meter)?.map_err(|rule| IllegalMove::at(index, rule))?);
        }
        Ok(self.with(options))
    }

    pub fn scene(&self, caption: String) -> Scene {
        let problem = &self.problem;
        let cover = figures::cover::Cover {
            options: &problem.options,
            items: problem.items.len(),
            required: problem.required,
            chosen: &self.chosen,
            option_name: &|option| plain_move_text(&problem.key(option)),
            item_name: &|item| plain_move_text(&problem.items[item as usize]),
        };
        figures::cover::figure(&cover, caption)
    }

    pub fn record(&self) -> Value {
        let problem = &self.problem;
        let (required, optional) = problem.items.split_at(problem.required);
        let values = |items: &[u32]| -> Value {
            items.iter().map(|&item| problem.items[item as usize].clone()).collect()
        };
        Value::record([
            VERSION,
            ("options", problem.options.iter().map(values).collect()),
            ("names", self.names()),
            ("items", required.to_vec().into()),
            ("optional", optional.to_vec().into()),
            ("chosen", problem.keys(&self.chosen)),
        ])
    }

    pub fn open(data: &Map, machine: &mut Machine) -> Outcome<Self> {
        Saved::open("exact_cover", data, machine, |saved, machine| {
            let meter = &mut machine.meter;
            let (fields, own): (CoverFields, SavedFields) = saved.read(meter)?;
            let options = named(own.options.unwrap_or_default(), own.names, meter)?;
            Self::new(Problem::new(&options, fields, meter)?)
                .after(&own.chosen.unwrap_or_default(), meter)
        })
    }

    fn names(&self) -> Value {
        let keys =
            |names: &Rc<Map>| -> Value { names.iter().map(|(key, _)| key.clone()).collect() };
        self.problem.names.as_ref().map(keys).into()
    }
}

impl Object for Position {
    fn type_name(&self) -> &'static str {
        "exact_cover"
    }

    fn describe(&self) -> String {
        let Problem { items, required, options, .. } = &*self.problem;
        let mut text = format!("exact cover of {}", counted(*required, "item"));
        if items.len() > *required {
            text += &format!(" and {}", counted(items.len() - required, "optional item"));
        }
        text += &format!(" with {}", counted(options.len(), "option"));
        if !self.chosen.is_empty() {
            text += &format!(", {} chosen", self.chosen.len());
        }
        text
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| {
            self.chosen == other.chosen
                && self.problem.required == other.problem.required
                && self.problem.options == other.problem.options
        })
    }

    fn hash(&self) -> u64 {
        hash_of((self.problem.options.len(), &self.chosen))
    }

    fn contents(&self) -> Contents {
        Contents {
            setting: vec![self.problem.items.clone().into(), self.names()],
            state: Vec::new(),
        }
    }
}
