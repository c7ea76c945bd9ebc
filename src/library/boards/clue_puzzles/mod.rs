//! Solving clue puzzles by rules, grading them and making them.

mod faults;
mod grades;

use std::rc::Rc;

use super::cells::Stage;
use super::faults::TourFault;
use super::pins::Pins;
use super::position::Position;
use crate::engines::board::deduce::{self, Difficulty, Explained};
use crate::engines::board::{Board, Demand, Made, Maker};
use crate::library::chance::Chance;
use crate::library::console::Console;
use crate::library::prelude::*;
use crate::library::puzzles::TimeOption;
use crate::runtime::values::compare::hash_of;
use faults::ClueFault;

/// After so many puzzles that were all given before, a small board is taken to have no more.
const TRIES_FOR_A_NEW_ONE: usize = 50;

const REPEATED: &str = "`clue_puzzle` found no new puzzle on this small board, and repeats one";

options!(
    struct PuzzleOptions {
        /// The grade that `difficulty` will give it; by default `"easy"`.
        difficulty: Option<Difficulty>,
        /// Whether its tour must end a move away from its start, or must not.
        closed: Option<bool>,
    }
);

builtins!(
    /// The board with clues that leave exactly one tour, and none to spare for that difficulty. Each
    /// call gives another puzzle, and `seed` repeats them.
    ///
    /// ```puz
    /// let hidato = clue_puzzle(board(6, piece: "king"), difficulty: "medium")
    /// assert count(hidato) == 1 and difficulty(hidato) == "medium"
    /// ```
    fn clue_puzzle(
        machine: &mut Machine,
        b: Position,
        options: PuzzleOptions,
        time: TimeOption,
    ) -> Outcome<Value> {
        let demand = Demand { closed: options.closed, ..numbers_placed(&b) };
        let wanted = options.difficulty.unwrap_or(Difficulty::Easy);

        let (puzzle, is_new) = time.solve(machine, |machine, budget| {
            let meter = &mut budget.meter();
            let chance = machine.state::<Chance>();
            let mut maker = Maker::new(&b.stage.board, &demand, chance.word(), meter)?;

            let mut tries = 0;
            loop {
                let puzzle = make(&mut maker, &b, wanted, options.closed, meter)?;
                tries += 1;
                let is_new = chance.is_new(fingerprint(&puzzle));
                if is_new || tries == TRIES_FOR_A_NEW_ONE {
                    return Ok((puzzle, is_new));
                }
            }
        })?;
        if !is_new {
            machine.state::<Console>().warn(REPEATED);
        }
        Ok(Value::object(Position::new(Stage { board: Rc::new(puzzle), ..b.stage })))
    }

    /// How a person would fill in a board with clues, as far as the rules go: a list of
    /// `{step, cell, rule, reason}`, each a move number that is placed.
    ///
    /// ```puz
    /// let b = board(shape: ["1 . 3", ". . ."], piece: "wazir", clues: true)
    /// let first = deductions(b)[0]
    /// assert [first.step, first.cell, first.rule] == [2, [0, 1], "between"]
    /// ```
    fn deductions(machine: &mut Machine, b: Position, time: TimeOption) -> Outcome<Vec<Value>> {
        let made = time.solve(machine, |_, budget| deduced(&b, &mut budget.meter()))?;
        let record = |Explained { number, cell, rule, reason }: Explained| {
            Value::record([
                ("step", number.into()),
                ("cell", b.stage.value(cell)),
                ("rule", rule.into()),
                ("reason", reason.into()),
            ])
        };
        Ok(made.into_iter().map(record).collect())
    }

    /// The highest tier of rules that `deductions` needs to fill the board: `"easy"`, `"medium"` or
    /// `"hard"`. It is `"search"` if they stall, as they do wherever there are two tours.
    ///
    /// ```puz
    /// assert difficulty(board(shape: ["1 . 3", ". . ."], piece: "wazir", clues: true)) == "easy"
    /// assert difficulty(board(8)) == "search"
    /// ```
    fn difficulty(machine: &mut Machine, b: Position, time: TimeOption) -> Outcome<&'static str> {
        let verdict = time.solve(machine, |_, budget| {
            Ok(deduce::difficulty(&b.stage.board, &numbers_placed(&b), &mut budget.meter())?)
        })?;
        verdict.map(grades::name_of).map_err(|clash| Fault::from(ClueFault::Clash(clash)).at("b"))
    }
);

pub fn deduced(position: &Position, meter: &mut Meter) -> Outcome<Vec<Explained>> {
    deduce::deductions(&position.stage.board, &numbers_placed(position), meter)?
        .map_err(|clash| Fault::from(ClueFault::Clash(clash)).at("b"))
}

/// The clues, and the walk that has been played.
fn numbers_placed(position: &Position) -> Demand {
    Demand { pins: Pins::new(&position.stage, &position.walk).cells, ..Demand::default() }
}

fn fingerprint(puzzle: &Board) -> u64 {
    let edges = puzzle.network.as_ref().map(|network| network.graph.edges().collect::<Vec<_>>());
    hash_of((edges, &puzzle.size, &puzzle.holes, &puzzle.leaps, puzzle.wrap as u8, &puzzle.clues))
}

fn make(
    maker: &mut Maker,
    blank: &Position,
    wanted: Difficulty,
    closed: Option<bool>,
    meter: &mut Meter,
) -> Outcome<Board> {
    let is_proved = match maker.make(wanted, meter)? {
        Made::Puzzle(puzzle) => return Ok(puzzle),
        Made::NoTour(reason) => {
            let board = blank.stage.board.clone();
            return Err(Fault::from(TourFault::NoTour { board, closed, reason }).at("b"));
        }
        Made::Impossible => true,
        Made::NotFound => false,
    };

    let mut possible = Vec::new();
    for other in Difficulty::ALL.into_iter().filter(|&other| other != wanted) {
        if let Made::Puzzle(_) = maker.make(other, meter)? {
            possible.push(other);
        }
    }
    Err(Fault::from(ClueFault::NoSuchPuzzle { wanted, possible, is_proved }).at("difficulty"))
}
