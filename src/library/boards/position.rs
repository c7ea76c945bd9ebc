//! A board as a value, with the walk that has been played on it.

use std::any::Any;
use std::rc::Rc;

use itertools::Itertools;

use super::cells::Stage;
use super::faults::TourFault;
use super::pieces::piece_name;
use crate::engines::board::{Board, Cell, Checker, fold_case};
use crate::library::prelude::*;
use crate::library::puzzles::parameter_type;
use crate::runtime::values::Contents;
use crate::runtime::values::compare::hash_of;

#[derive(Clone)]
pub struct Position {
    pub stage: Stage,
    pub walk: Rc<[Cell]>,
}

parameter_type!(Position, "a board");

impl Position {
    pub fn new(stage: Stage) -> Self {
        Self { stage, walk: Rc::default() }
    }

    /// An illegal step is an error that blames that item of `moves`.
    pub fn after(&self, moves: &[Value], meter: &mut Meter) -> Outcome<Self> {
        let places = self.stage.places(moves, meter)?;

        // The checker must see the walk from its start.
        let mut checker = Checker::new(&self.stage.board);
        let mut walk = Vec::with_capacity(self.walk.len() + places.len());
        for place in self.walk.iter().copied().map(Some).chain(places) {
            let cell = checker.step(place).map_err(|rule| {
                let index = walk.len() - self.walk.len();
                Fault::from(TourFault::IllegalStep(Rc::new(rule))).at_item(index)
            })?;
            walk.push(cell);
        }
        Ok(Self { stage: self.stage.clone(), walk: walk.into() })
    }

    /// The only one of the next cells that has this label, in this letter case or else in any.
    pub fn next_cell_labelled(&self, typed: &str) -> Option<Cell> {
        let board = &self.stage.board;
        let is_next = |cell: Cell| {
            !self.walk.contains(&cell)
                && self.walk.last().is_none_or(|&head| board.is_move(head, cell))
        };
        let only = |fits: &dyn Fn(&str) -> bool| {
            let named = board.labels.iter().filter(|&(&cell, label)| fits(label) && is_next(cell));
            named.exactly_one().ok().map(|(&cell, _)| cell)
        };
        only(&|label| label == typed)
            .or_else(|| only(&|label| fold_case(label) == fold_case(typed)))
    }
}

impl Object for Position {
    fn type_name(&self) -> &'static str {
        "board"
    }

    fn describe(&self) -> String {
        let board = &self.stage.board;
        let mut text = self.stage.name();
        if board.network.is_none() {
            text += &format!(" for the {}", piece_name(&board.leaps));
        }
        if let Some(&head) = self.walk.last() {
            text += &format!(", at step {} on {}", self.walk.len(), board.name(head));
        }
        text
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| {
            self.walk == other.walk && are_alike(&self.stage.board, &other.stage.board)
        })
    }

    fn hash(&self) -> u64 {
        hash_of((&self.stage.board.size, &self.walk))
    }

    /// The board of a graph knows only how its cells print, in which `1` and `"1"` are alike.
    fn contents(&self) -> Contents {
        Contents {
            setting: self.stage.vertices.iter().cloned().map(Value::Map).collect(),
            state: Vec::new(),
        }
    }
}

/// Equal cells of a graph may print differently, as `1..2` and `[1, 2]` do, so its names are left
/// out.
fn are_alike(a: &Board, b: &Board) -> bool {
    match (&a.network, &b.network) {
        (Some(first), Some(second)) => {
            first.graph == second.graph
                && (&a.labels, &a.spelling, &a.clues) == (&b.labels, &b.spelling, &b.clues)
        }
        _ => a == b,
    }
}
