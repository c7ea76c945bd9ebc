//! The shared verbs on an exact cover.

use std::rc::Rc;

use dashu_int::UBig;

use super::choice::Choice;
use super::position::{Checker, Position};
use super::{answers, reasons};
use crate::budget::Budget;
use crate::engines::cover::{self, Matrix, Solutions};
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Verdict, tidy};
use crate::library::puzzles::{Listing, PlayMode, Puzzle, Query, Search, counted};
use crate::picture::{Scene, View};
use crate::runtime::values::Cursor;
use crate::runtime::values::display::brief;

/// What is left of a position, as the solvers take it.
#[derive(Clone)]
struct Remainder {
    position: Position,
    matrix: Rc<Matrix>,
    /// The option of the problem that each of the matrix is.
    options: Rc<[u32]>,
}

impl Remainder {
    fn of(position: &Position, budget: &Budget) -> Outcome<Self> {
        let problem = &position.problem;
        let checker = Checker::new(position);
        let optional = problem.required as u32..problem.items.len() as u32;
        let mut matrix = Matrix::new(checker.open_items().count(), optional.len());
        let mut numbers = vec![u32::MAX; problem.items.len()];
        for (item, number) in checker.open_items().chain(optional).zip(0..) {
            numbers[item as usize] = number;
        }

        let meter = &mut budget.meter();
        let options: Rc<[u32]> = checker.legal().collect();
        let mut items = Vec::new();
        for &option in options.iter() {
            meter.poll()?;
            items.clear();
            items.extend(problem.options.get(option).iter().map(|&item| numbers[item as usize]));
            matrix.add(&items);
        }
        Ok(Self { position: position.clone(), matrix: Rc::new(matrix), options })
    }

    /// The options that complete the next solution.
    fn next(&self, solutions: &mut Solutions, meter: &mut Meter) -> Outcome<Option<Vec<u32>>> {
        let found = solutions.next(meter)?;
        Ok(found.map(|all| all.iter().map(|&option| self.options[option as usize]).collect()))
    }
}

impl Search for Remainder {
    fn start_at(&self, _: &UBig) -> (Cursor, UBig) {
        let remainder = self.clone();
        let mut solutions = Solutions::new(self.matrix.clone());
        let cursor: Cursor = Box::new(move |meter| {
            let found = remainder.next(&mut solutions, meter)?;
            Ok(found.map(|options| Choice::value(remainder.position.with(options))))
        });
        (cursor, UBig::ZERO)
    }

    fn count(&self, budget: &Budget) -> Outcome<UBig> {
        Ok(cover::count(self.matrix.clone(), None, &mut budget.meter())?)
    }
}

impl Position {
    /// The options that complete one solution.
    fn completion(&self, budget: &Budget) -> Outcome<Option<Vec<u32>>> {
        let remainder = Remainder::of(self, budget)?;
        remainder.next(&mut Solutions::new(remainder.matrix.clone()), &mut budget.meter())
    }
}

impl Puzzle for Position {
    fn figure(&self, _: &mut Machine, _: View) -> Outcome<Scene> {
        Ok(self.scene(self.describe()))
    }

    fn data(&self) -> Option<Value> {
        Some(self.record())
    }

    fn state(&self) -> Option<Value> {
        Some(self.problem.keys(&self.chosen))
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Puzzle)
    }

    fn read_move(&self, typed: &str) -> Option<Value> {
        let option = answers::names(&self.problem).whole(&tidy(typed))?;
        Some(self.problem.key(option as u32))
    }

    /// Any solution is as good as another.
    fn least_effort(&self, seconds: f64, query: &mut Query) -> Outcome<Option<Value>> {
        let is_solvable = query.within_patience(seconds, |query| self.solvable(query))?;
        Ok((is_solvable == Some(false)).then_some(Value::None))
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.completion(&query.budget)?.map(|options| Choice::value(self.with(options))).into())
    }

    fn count(&self, query: &mut Query) -> Outcome<Value> {
        Ok(Remainder::of(self, &query.budget)?.count(&query.budget)?.into())
    }

    fn count_up_to(&self, query: &mut Query, limit: UBig) -> Outcome<Value> {
        let matrix = Remainder::of(self, &query.budget)?.matrix;
        Ok(cover::count(matrix, Some(&limit), &mut query.budget.meter())?.into())
    }

    fn solutions(&self, query: &mut Query) -> Outcome<Value> {
        let remainder = Remainder::of(self, &query.budget)?;
        let description = format!("solutions of the {}", self.describe());
        Ok(Value::object(Listing::new(remainder, description, query)))
    }

    fn moves(&self, _: &mut Query) -> Outcome<Vec<Value>> {
        Ok(Checker::new(self).legal().map(|option| self.problem.key(option)).collect())
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        self.after(moves, &mut query.machine.meter).map(Value::object)
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        let first = self.completion(&query.budget)?.and_then(|options| options.first().copied());
        Ok(first.map(|option| self.problem.key(option)).into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        answers::judge(self, answer, &mut query.budget.meter())
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        if let Some(reason) = reasons::obstacle(self, &mut query.budget.meter())? {
            query.budget.set_method("theorem");
            return Ok(format!("There is no solution: {reason}."));
        }
        let Some(options) = self.completion(&query.budget)? else {
            return Ok("There is no solution: an exhaustive search finds none.".to_owned());
        };

        let chosen = self.with(options).chosen;
        let size = counted(chosen.len(), "option");
        Ok(format!("There is a solution, of {size}: {}.", brief(&self.problem.keys(&chosen))))
    }
}
