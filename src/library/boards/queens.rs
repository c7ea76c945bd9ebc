//! The queens problem.

use std::any::Any;
use std::rc::Rc;

use dashu_int::UBig;

use super::answers;
use super::faults::BoardFault;
use crate::budget::Budget;
use crate::engines::board::queens::{self, Placements};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{Listing, Puzzle, Query, Search, counted};
use crate::picture::{Scene, View, figures};
use crate::runtime::values::{Cursor, Sequence};

const MOST_QUEENS: usize = 10_000_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Queens(usize);

options!(
    pub struct QueensOptions {
        /// Count and list one placement of each class under rotation and reflection.
        distinct: Option<bool>,
    }
);

/// The placements that are counted or listed.
#[derive(Clone, Copy)]
struct Request {
    n: usize,
    is_distinct: bool,
}

/// Each row's column.
pub struct Placement(Rc<[usize]>);

builtins!(
    /// The problem of placing n queens on an n by n board so that none attacks another. A solution
    /// is the sequence of their cells; `verify` also takes each row's column.
    ///
    /// ```puz
    /// assert count(queens(8)) == 92 and count(queens(8), distinct: true) == 12
    /// assert verify(queens(4), [1, 3, 0, 2])
    /// show(solve(queens(8)))
    /// ```
    fn queens(_: &mut Machine, n: Count) -> Outcome<Value> {
        match n.0 {
            0 => Err(Fault::from(BoardFault::NoCells).at("n")),
            1..=MOST_QUEENS => Ok(Value::object(Queens(n.0))),
            _ => Err(Fault::from(BoardFault::TooManyQueens { most: MOST_QUEENS }).at("n")),
        }
    }
);

impl Object for Queens {
    fn type_name(&self) -> &'static str {
        "queens"
    }

    fn describe(&self) -> String {
        format!("{} to place on the {1}x{1} board", counted(self.0, "queen"), self.0)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Queens {
    fn request(self, query: &Query) -> Outcome<Request> {
        let options: QueensOptions = query.options()?;
        Ok(Request { n: self.0, is_distinct: options.distinct == Some(true) })
    }
}

impl Search for Request {
    fn start_at(&self, _: &UBig) -> (Cursor, UBig) {
        let mut placements = Placements::new(self.n);
        let is_distinct = self.is_distinct;
        let cursor: Cursor = Box::new(move |meter| {
            meter.budget().set_method("backtrack");
            while let Some(columns) = placements.next(meter)? {
                if !is_distinct || queens::is_first_of_class(&columns) {
                    return Ok(Some(Value::object(Placement(columns.into()))));
                }
            }
            Ok(None)
        });
        (cursor, UBig::ZERO)
    }

    fn count(&self, budget: &Budget) -> Outcome<UBig> {
        budget.set_method("backtrack");
        let count = if self.is_distinct { queens::count_classes } else { queens::count };
        Ok(count(self.n, budget)?.into())
    }
}

impl Puzzle for Queens {
    fn figure(&self, _: &mut Machine, view: View) -> Outcome<Scene> {
        Ok(figures::board::queens(self.0, &[], view, self.describe())?)
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        query.budget.set_method("construction");
        Ok(queens::place(self.0).map(|columns| Value::object(Placement(columns.into()))).into())
    }

    fn count(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.request(query)?.count(&query.budget)?.into())
    }

    fn count_up_to(&self, query: &mut Query, limit: UBig) -> Outcome<Value> {
        // The construction gives one class of placements: itself and its mirror image at least.
        let request = self.request(query)?;
        let constructed: u8 = if request.is_distinct { 1 } else { 2 };
        if self.0 >= 4 && limit <= constructed.into() {
            return Ok(limit.into());
        }

        let (mut placements, mut found) = request.start_at(&UBig::ZERO);
        let meter = &mut query.budget.meter();
        while found < limit && placements(meter)?.is_some() {
            found += 1u8;
        }
        Ok(found.into())
    }

    fn solutions(&self, query: &mut Query) -> Outcome<Value> {
        let description = format!("placements of {}", counted(self.0, "queen"));
        Ok(Value::object(Listing::new(self.request(query)?, description, query)))
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        answers::queens::judge(self.0, answer, &mut query.budget.meter())
    }

    fn explain(&self, _: &mut Query) -> Outcome<String> {
        let reason = match self.0 {
            1 => "There is a solution: one queen has nobody to attack.",
            2 => {
                "There is no solution: any two cells of this board share a row, a column or a \
                 diagonal."
            }
            3 => {
                "There is no solution: each row needs a queen. In the middle row, one at the \
                 centre attacks every cell, and one at the side leaves only the two far corners, \
                 which share a column."
            }
            _ => {
                "There is a solution: two staircases of knight's moves, slightly rearranged, work \
                 for every size but 2 and 3."
            }
        };
        Ok(reason.to_owned())
    }
}

impl Object for Placement {
    fn type_name(&self) -> &'static str {
        "placement"
    }

    fn describe(&self) -> String {
        format!("placement of {}", counted(self.0.len(), "queen"))
    }

    fn as_sequence(&self) -> Option<&dyn Sequence> {
        Some(self)
    }
}

impl Sequence for Placement {
    fn cursor(&self, start: &UBig) -> Cursor {
        let columns = self.0.clone();
        let mut rows = usize::try_from(start).unwrap_or(usize::MAX)..columns.len();
        Box::new(move |_| Ok(rows.next().map(|row| vec![row, columns[row]].into())))
    }

    fn known_length(&self) -> Option<UBig> {
        Some(self.0.len().into())
    }
}

impl Puzzle for Placement {
    fn figure(&self, _: &mut Machine, view: View) -> Outcome<Scene> {
        Ok(figures::board::queens(self.0.len(), &self.0, view, self.describe())?)
    }
}
