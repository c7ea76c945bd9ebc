//! The shared verbs on a tiling puzzle.

use dashu_int::UBig;
use itertools::Itertools;

use super::moves::{self, Laid};
use super::position::Position;
use super::tiled::Tiled;
use super::{answers, reasons};
use crate::budget::Budget;
use crate::engines::cover::tiling::{self, Outlook, Placement, Task, Tilings};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{Listing, PlayMode, Puzzle, Query, Search, counted, plain_move_text};
use crate::picture::{Scene, View};
use crate::runtime::values::Cursor;

options!(
    pub struct TilingOptions {
        /// Count and list one tiling of each class under the board's rotations and reflections.
        distinct: Option<bool>,
    }
);

/// The tilings that are counted or listed.
#[derive(Clone)]
struct Request {
    position: Position,
    is_distinct: bool,
}

impl Position {
    fn request(&self, query: &Query) -> Outcome<Request> {
        let options: TilingOptions = query.options()?;
        let is_distinct = options.distinct.unwrap_or(self.setup.is_distinct);
        Ok(Request { position: self.clone(), is_distinct })
    }

    fn outlook(&self, meter: &mut Meter) -> Outcome<Outlook> {
        Ok(tiling::outlook(self.setup.rules.clone(), self.placements(), meter)?)
    }

    /// `None` if an argument shows that there are none.
    fn tilings(&self, is_distinct: bool, meter: &mut Meter) -> Outcome<Option<Tilings>> {
        let Outlook::Open(task) = self.outlook(meter)? else { return Ok(None) };
        Ok(Some(Tilings::new(*task, is_distinct, meter)?))
    }

    /// The pieces that complete one tiling.
    fn completion(&self, query: &Query) -> Outcome<Option<Vec<Laid>>> {
        // The first tiling is the first of its class, but a wrong option is still an error.
        query.options::<TilingOptions>()?;
        let meter = &mut query.budget.meter();
        let Some(mut tilings) = self.tilings(false, meter)? else { return Ok(None) };
        Ok(tilings.next(meter)?.map(|placements| self.pieces_for(placements)))
    }

    fn task(&self, query: &Query) -> Outcome<Task> {
        Ok(Task::new(self.setup.rules.clone(), self.placements(), &mut query.budget.meter())?)
    }
}

impl Request {
    fn count_up_to(&self, limit: Option<&UBig>, budget: &Budget) -> Outcome<UBig> {
        let meter = &mut budget.meter();
        Ok(match self.position.outlook(meter)? {
            Outlook::Open(task) => tiling::count(&task, self.is_distinct, limit, meter)?,
            Outlook::Blocked(_) => UBig::ZERO,
        })
    }
}

impl Search for Request {
    fn start_at(&self, _: &UBig) -> (Cursor, UBig) {
        let Self { position, is_distinct } = self.clone();
        let mut has_begun = false;
        let mut tilings = None;
        let cursor: Cursor = Box::new(move |meter| {
            if !has_begun {
                tilings = position.tilings(is_distinct, meter)?;
                has_begun = true;
            }
            let Some(tilings) = &mut tilings else { return Ok(None) };
            let more = tilings.next(meter)?.map(|placements| position.pieces_for(placements));
            Ok(more.map(|more| Value::object(Tiled(position.with(more)))))
        });
        (cursor, UBig::ZERO)
    }

    fn count(&self, budget: &Budget) -> Outcome<UBig> {
        self.count_up_to(None, budget)
    }
}

impl Puzzle for Position {
    fn figure(&self, _: &mut Machine, view: View) -> Outcome<Scene> {
        self.scene(view, self.describe())
    }

    fn data(&self) -> Option<Value> {
        Some(self.record())
    }

    fn state(&self) -> Option<Value> {
        Some(self.laid_values())
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Puzzle)
    }

    fn move_text(&self, step: &Value, meter: &mut Meter) -> String {
        match moves::read(&self.setup, step, meter) {
            Ok(Ok(attempt)) => attempt.text(&self.setup),
            _ => plain_move_text(step),
        }
    }

    fn how_to_move(&self) -> Option<&'static str> {
        Some("To lay a piece, type the cells that it covers, as in: a1 a2 b1")
    }

    /// It is known where every tiling has as many pieces.
    fn least_effort(&self, seconds: f64, query: &mut Query) -> Outcome<Option<Value>> {
        let found = query.within_patience(seconds, |query| self.completion(query))?;
        let setup = &self.setup;
        let has_one_area = setup.pieces.iter().map(|piece| piece.shape.area()).all_equal();
        let uses_all =
            |more: usize| !setup.rules.repeats && self.laid.len() + more == setup.pieces.len();
        Ok(match found {
            Some(None) => Some(Value::None),
            Some(Some(pieces)) if has_one_area || uses_all(pieces.len()) => {
                Some(pieces.len().into())
            }
            _ => None,
        })
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.completion(query)?.map(|more| Value::object(Tiled(self.with(more)))).into())
    }

    fn count(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.request(query)?.count(&query.budget)?.into())
    }

    fn count_up_to(&self, query: &mut Query, limit: UBig) -> Outcome<Value> {
        Ok(self.request(query)?.count_up_to(Some(&limit), &query.budget)?.into())
    }

    fn solutions(&self, query: &mut Query) -> Outcome<Value> {
        let description = format!("tilings of the {}", self.setup.floor.name());
        Ok(Value::object(Listing::new(self.request(query)?, description, query)))
    }

    /// Those that cover the first free cell come first.
    fn moves(&self, query: &mut Query) -> Outcome<Vec<Value>> {
        // A cell is a list of its own, which takes the memory of several values.
        const VALUES_PER_CELL: usize = 12;
        let task = self.task(query)?;
        let meter = &mut query.machine.meter;
        List::reserve(VALUES_PER_CELL as f64 * task.covered_cells() as f64, meter)?;

        let mut checker = self.checker();
        let all = (0..task.placement_count() as u32).map(|index| task.placement(index));
        let mut moves = Vec::new();
        for Placement { cells, kind } in all.sorted_by_key(|it| (it.cells[0], it.kind)) {
            meter.poll()?;
            moves.extend(
                checker.unused_of(kind).map(|piece| Laid { cells, piece }.value(&self.setup)),
            );
        }
        Ok(moves)
    }

    fn has_moves(&self, query: &mut Query) -> Outcome<bool> {
        Ok(self.task(query)?.placement_count() > 0)
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        self.after(moves, &mut query.machine.meter).map(Value::object)
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        let pieces = self.completion(query)?.unwrap_or_default();
        Ok(pieces.first().map(|first| first.value(&self.setup)).into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        answers::judge(self, answer, &mut query.budget.meter())
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        let meter = &mut query.budget.meter();
        let task = match self.outlook(meter)? {
            Outlook::Open(task) => *task,
            Outlook::Blocked(obstacle) => return Ok(reasons::explanation(self, &obstacle)),
        };

        let places = counted(task.placement_count(), "way");
        Ok(match Tilings::new(task, false, meter)?.next(meter)? {
            Some(more) => {
                let pieces = counted(self.laid.len() + more.len(), "piece");
                if more.is_empty() {
                    format!("There is a tiling: the board is full already, with {pieces}.")
                } else {
                    format!("There is a tiling with {pieces}, which `solve` gives.")
                }
            }
            None => format!(
                "There is no tiling: an exhaustive search of the {places} to lay a piece finds none."
            ),
        })
    }
}
