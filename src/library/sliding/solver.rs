//! Searches that share the session's pattern databases.

use std::cell::RefCell;
use std::rc::Rc;

use dashu_int::UBig;

use super::plan::SlidingPlan;
use super::position::Sliding;
use crate::budget::Budget;
use crate::engines::sliding::{Plans, Store, Tile};
use crate::library::prelude::*;
use crate::library::puzzles::Search;
use crate::runtime::values::Cursor;

/// The shortest plans of one position.
#[derive(Clone)]
pub struct Solver {
    start: Rc<Sliding>,
    store: Rc<RefCell<Store>>,
}

impl Solver {
    pub fn new(start: &Sliding, machine: &mut Machine) -> Self {
        Self { start: Rc::new(start.clone()), store: machine.state::<Rc<RefCell<Store>>>().clone() }
    }

    /// `None` is proved.
    pub fn first(&self, meter: &mut Meter) -> Outcome<Option<Vec<Tile>>> {
        self.next(&mut Plans::of(&self.start.position, meter)?, meter)
    }

    pub fn count_up_to(&self, limit: u64, meter: &mut Meter) -> Outcome<u64> {
        let mut plans = Plans::of(&self.start.position, meter)?;
        let mut count = 0;
        while count < limit && self.next(&mut plans, meter)?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    pub fn plan(&self, moves: Vec<Tile>) -> Value {
        SlidingPlan::value(self.start.clone(), moves)
    }

    fn next(&self, plans: &mut Option<Plans>, meter: &mut Meter) -> Outcome<Option<Vec<Tile>>> {
        let Some(plans) = plans else { return Ok(None) };
        Ok(plans.next(&mut self.store.borrow_mut(), meter)?)
    }
}

impl Search for Solver {
    fn start_at(&self, _: &UBig) -> (Cursor, UBig) {
        let solver = self.clone();
        let mut begun = None;
        let cursor = move |meter: &mut Meter| {
            let plans = match &mut begun {
                Some(plans) => plans,
                None => begun.insert(Plans::of(&solver.start.position, meter)?),
            };
            Ok(solver.next(plans, meter)?.map(|moves| solver.plan(moves)))
        };
        (Box::new(cursor), UBig::ZERO)
    }

    fn count(&self, budget: &Budget) -> Outcome<UBig> {
        Ok(self.count_up_to(u64::MAX, &mut budget.meter())?.into())
    }
}
