//! The shared verbs on a board.

use dashu_int::UBig;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::position::Position;
use super::request::{Answer, Request};
use super::{answers, clue_puzzles, data, picture};
use crate::engines::board::{self, Board, Cell, Demand, Reason, Route, WrongLetters};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{
    GraphValue, Listing, PlayMode, Puzzle, Query, Search, plain_move_text,
};
use crate::picture::{Scene, View, figures};

impl Puzzle for Position {
    fn figure(&self, machine: &mut Machine, view: View) -> Outcome<Scene> {
        let route = Route::Stored(self.walk.clone());
        picture::figure(&self.stage.board, &route, view, self.describe(), &mut machine.meter)
    }

    fn has_styles(&self) -> bool {
        true
    }

    fn data(&self) -> Option<Value> {
        Some(data::record(&self.stage, &self.walk))
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        let request = Request::new(self, query)?;
        Ok(match request.solve(query)? {
            Answer::Tour(route) => request.tour(route),
            Answer::NoTour(_) => Value::None,
        })
    }

    fn count(&self, query: &mut Query) -> Outcome<Value> {
        Ok(Request::new(self, query)?.complete()?.count(&query.budget)?.into())
    }

    fn count_up_to(&self, query: &mut Query, limit: UBig) -> Outcome<Value> {
        Ok(Request::new(self, query)?.complete()?.count_up_to(&limit, &query.budget)?.into())
    }

    fn solutions(&self, query: &mut Query) -> Outcome<Value> {
        let description = format!("tours of the {}", self.stage.name());
        Ok(Value::object(Listing::new(Request::new(self, query)?.complete()?, description, query)))
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Puzzle)
    }

    fn is_solved(&self, _: &mut Query) -> Outcome<bool> {
        Ok(self.walk.len() as u64 == self.stage.board.cell_count())
    }

    fn move_text(&self, step: &Value, meter: &mut Meter) -> String {
        match self.stage.place(step, meter) {
            Ok(Some(cell)) => self.stage.board.name(cell),
            _ => plain_move_text(step),
        }
    }

    /// A label that only one of the next cells has.
    fn read_move(&self, typed: &str) -> Option<Value> {
        let board = &self.stage.board;
        let head = self.walk.last();
        let is_next = |cell: Cell| {
            !self.walk.contains(&cell) && head.is_none_or(|&head| board.is_move(head, cell))
        };
        let named = board.labels.iter().filter(|&(&cell, label)| {
            board::fold_case(label) == board::fold_case(typed) && is_next(cell)
        });
        named.exactly_one().ok().map(|(&cell, _)| self.stage.value(cell))
    }

    fn deductions(&self, query: &mut Query) -> Outcome<Vec<(usize, String)>> {
        if self.stage.board.clues.is_empty() {
            return Ok(Vec::new());
        }
        let made = clue_puzzles::deduce(self, &mut query.budget.meter())?;
        Ok(made.into_iter().map(|it| (it.number - self.walk.len(), it.reason)).collect())
    }

    fn moves(&self, query: &mut Query) -> Outcome<Vec<Value>> {
        let board = &self.stage.board;
        let head = self.walk.last().copied();
        if let Some(&clue) = board.clues.get(&(self.walk.len() as u64)) {
            let is_reached = head.is_none_or(|head| board.is_move(head, clue));
            return Ok(is_reached.then(|| self.stage.value(clue)).into_iter().collect());
        }

        let taken: FxHashSet<&Cell> = self.walk.iter().chain(board.clues.values()).collect();
        let Some(head) = head else {
            let all =
                self.stage.all_cells(&mut query.machine.meter)?.into_iter().zip(board.cells());
            return Ok(all
                .filter(|(_, cell)| !taken.contains(cell))
                .map(|(value, _)| value)
                .collect());
        };
        let next = board.mover().neighbours(head).into_iter().filter(|cell| !taken.contains(cell));
        Ok(next.map(|cell| self.stage.value(cell)).collect())
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        self.after(moves, &mut query.machine.meter).map(Value::object)
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        let Answer::Tour(route) = Request::new(self, query)?.solve(query)? else {
            return Ok(Value::None);
        };
        Ok(route.get(self.walk.len() as u64).map(|cell| self.stage.value(cell)).into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        let demand = Request::new(self, query)?.demand;
        answers::judge(self, &demand, answer, &mut query.budget.meter())
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        let request = Request::new(self, query)?;
        let board = &self.stage.board;
        let Demand { closed, pins, symmetry, texts, .. } = &request.demand;
        let is_special =
            *closed == Some(false) || !pins.is_empty() || symmetry.is_some() || !texts.is_empty();
        let such = if is_special { "such " } else { "" };
        let kind = if *closed == Some(true) { "closed tour" } else { "tour" };

        Ok(match request.solve(query)? {
            Answer::Tour(route) => {
                let ends = route.ends().expect("a board has a cell, so its tours have ends");
                let [first, last] = ends.map(|end| board.name(end));
                format!("There is {such}a {kind}: `solve` gives one from {first} to {last}.")
            }
            Answer::NoTour(reason) => {
                format!("There is no {such}{kind}: {}", why_not(board, &request.demand, &reason))
            }
        })
    }

    fn state_graph(&self, query: &mut Query) -> Outcome<Value> {
        let graph = figures::board::graph(&self.stage.board, &mut query.budget.meter())?;
        let nodes = self.stage.all_cells(&mut query.machine.meter)?;
        let subject = format!("moves of the {}", self.describe());
        Ok(Value::object(GraphValue::new(subject, graph, nodes)))
    }
}

/// The reason in words, and what else is wrong with the labels.
fn why_not(board: &Board, demand: &Demand, reason: &Reason) -> String {
    let mut words = reason.words(board, demand.closed == Some(true));
    if !matches!(reason, Reason::WrongLetters(_))
        && let Some(letters) = WrongLetters::find(board, &demand.texts)
    {
        words += &format!(" Besides, {}", letters.words());
    }
    words
}
