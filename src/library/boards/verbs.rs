//! The shared verbs on a board.

use dashu_int::UBig;
use rustc_hash::FxHashSet;

use super::disproof::DisproofValue;
use super::pins::Pins;
use super::position::Position;
use super::request::{Answer, Request};
use super::{answers, clue_puzzles, data, gestures, layout, numbered_moves, picture};
use crate::engines::board::{self, Board, Cell, Demand, Reason, Route, WrongLetters};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::layout::{Gesture, Gestured, Guidance, Layout};
use crate::library::puzzles::{
    Deduced, GraphValue, Listing, PlayMode, Puzzle, Query, Search, plain_move_text,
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

    fn disproof(&self, query: &mut Query) -> Outcome<Value> {
        let request = Request::new(self, query)?;
        if let Answer::Tour(_) = request.solve(query)? {
            return Ok(Value::None);
        }
        DisproofValue::prove(&self.stage, &request.demand, &mut query.budget.meter())
            .map(Value::object)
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
        let board = &self.stage.board;
        let labels = self.walk.iter().filter_map(|cell| board.labels.get(cell));
        let is_spelt = |text: &String| {
            board::fold_case(&labels.cloned().collect::<String>()) == board::fold_case(text)
        };
        Ok(self.walk.len() as u64 == board.cell_count()
            && board.spelling.as_ref().is_none_or(is_spelt))
    }

    fn move_text(&self, step: &Value, meter: &mut Meter) -> String {
        match self.stage.place(step, meter) {
            Ok(Some(cell)) => self.stage.board.name(cell),
            _ => plain_move_text(step),
        }
    }

    fn read_move(&self, typed: &str) -> Option<Value> {
        let labelled = self.next_cell_labelled(typed).map(|cell| self.stage.value(cell));
        labelled.or_else(|| numbered_moves::read(&self.stage, typed))
    }

    fn how_to_move(&self) -> Option<&'static str> {
        let has_clues = !self.stage.board.clues.is_empty();
        has_clues.then_some("A cell gets the next number. For any other, type both, as in: 10 a2")
    }

    fn next_deduction(&self, query: &mut Query) -> Outcome<Option<Deduced>> {
        let board = &self.stage.board;
        if board.clues.is_empty() {
            return Ok(None);
        }
        let made = clue_puzzles::deduced(self, &mut query.budget.meter())?;
        let next_clue = board.clues.get(&(self.walk.len() as u64));
        let lead =
            next_clue.map(|&cell| format!("{} is next, by its clue. Then ", board.name(cell)));
        Ok(made.into_iter().next().map(|first| Deduced {
            typed: format!("{} {}", first.number, board.name(first.cell)),
            reason: lead.unwrap_or_default() + &first.reason,
        }))
    }

    fn layout(&self, start: &Value, query: &mut Query) -> Outcome<Option<Layout>> {
        layout::layout(self, same_kind(start), &mut query.machine.meter).map(Some)
    }

    fn gesture(
        &self,
        start: &Value,
        gesture: Gesture,
        query: &mut Query,
    ) -> Outcome<Option<Gestured>> {
        gestures::make(self, same_kind(start), gesture, &mut query.machine.meter)
    }

    fn guidance(
        &self,
        start: &Value,
        best: &Value,
        query: &mut Query,
    ) -> Outcome<Option<Guidance>> {
        gestures::guidance(self, same_kind(start), best, query)
    }

    /// Every tour fills the same cells, so any tour is the best.
    fn least_effort(&self, seconds: f64, query: &mut Query) -> Outcome<Option<Value>> {
        let is_solvable = query.within_patience(seconds, |query| self.solvable(query))?;
        let given = Pins::new(&self.stage, &self.walk).cells.len() as u64;
        let free = Value::from(self.stage.board.cell_count() - given);
        Ok(is_solvable.map(|is_solvable| if is_solvable { free } else { Value::None }))
    }

    fn steps_to(&self, solved: &Value) -> Option<Vec<Value>> {
        Some(same_kind(solved).walk.iter().map(|&cell| self.stage.value(cell)).collect())
    }

    fn has_moves(&self, query: &mut Query) -> Outcome<bool> {
        let is_blank = self.walk.is_empty() && self.stage.board.clues.is_empty();
        Ok(is_blank || !self.moves(query)?.is_empty())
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
        numbered_moves::play(self, moves, &mut query.machine.meter).map(Value::object)
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        let Answer::Tour(route) = Request::new(self, query)?.solve(query)? else {
            return Ok(Value::None);
        };
        Ok(route.get(self.walk.len() as u64).map(|cell| self.stage.value(cell)).into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        let demand = Request::new(self, query)?.demand;
        let meter = &mut query.budget.meter();
        match answer.downcast::<DisproofValue>() {
            Some(disproof) => disproof.judge(&self.stage, &demand, meter),
            None => answers::judge(self, &demand, answer, meter),
        }
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        let request = Request::new(self, query)?;
        let board = &self.stage.board;
        let (such, kind) = request.demand.words();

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

/// Another position of the same play.
fn same_kind(position: &Value) -> &Position {
    position.downcast().expect("moves on a board lead to boards")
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
