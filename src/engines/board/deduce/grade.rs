//! Applies the rules, always from the lowest tier that has something to say.

use std::rc::Rc;

use super::deduction::{Deduction, Explained};
use super::filling::{Clash, Filling, Step};
use super::reach::Ruler;
use super::rules;
use crate::budget::{Meter, Stop};
use crate::engines::board::errors::Limit;
use crate::engines::board::problem::Problem;
use crate::engines::board::{Board, Demand};

/// The rules take time with the square of the cells.
const MOST_CELLS: u64 = 10_000;

/// On a larger board with few clues, the rules would only keep the solvers waiting.
const MOST_CELLS_FOR_SOLVERS: usize = 1_000;

/// The highest tier of rules that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    /// The rules stall.
    Search,
}

/// What the rules come to, unless they show that there is no tour.
pub type Verdict<T> = Result<T, Clash>;

pub struct Grader<'a> {
    pub filling: Filling<'a>,
    ruler: Ruler,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Search];

    pub fn below(self) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&other| other < self)
    }
}

impl<'a> Grader<'a> {
    pub fn new(filling: Filling<'a>) -> Self {
        Self { ruler: Ruler::new(&filling), filling }
    }

    /// All that the lowest useful tier finds, up to the tier `most`. `None` if they all stall.
    fn findings(&mut self, most: Difficulty) -> Verdict<Option<(Difficulty, Vec<Deduction>)>> {
        let Self { filling, ruler } = self;
        let is_blank = filling.missing() == filling.len();

        for tier in Difficulty::ALL.into_iter().filter(|&tier| tier <= most) {
            let found = match tier {
                Difficulty::Easy => rules::easy(filling)?,
                // Distances are counted from placed numbers.
                _ if is_blank => break,
                Difficulty::Medium => rules::medium(filling, ruler)?,
                Difficulty::Hard => rules::hard(filling, ruler)?,
                Difficulty::Search => break,
            };
            if !found.is_empty() {
                return Ok(Some((tier, found)));
            }
        }
        Ok(None)
    }

    /// Places all findings at once. Gives their tier.
    fn place_all(&mut self, most: Difficulty) -> Verdict<Option<Difficulty>> {
        let Some((tier, found)) = self.findings(most)? else { return Ok(None) };
        for Deduction { step, cell, .. } in found {
            self.filling.place(step, cell)?;
        }
        Ok(Some(tier))
    }

    /// Places the lowest number that can be found.
    fn place_next(&mut self, problem: &Problem) -> Verdict<Option<Explained>> {
        let found = self.findings(Difficulty::Hard)?.into_iter().flat_map(|(_, found)| found);
        let Some(next) = found.min_by_key(|deduction| deduction.step) else { return Ok(None) };

        let explained = next.explain(problem, &self.filling);
        self.filling.place(next.step, next.cell)?;
        Ok(Some(explained))
    }

    /// Goes on until the board is full or the tiers up to `most` stall, which is graded `Search`.
    pub fn run(
        &mut self,
        most: Difficulty,
        meter: &mut Meter,
    ) -> Result<Verdict<Difficulty>, Stop> {
        self.run_until(|filling| filling.missing() == 0, most, meter)
    }

    /// Whether the tiers up to `most` find this number.
    pub fn finds(&mut self, step: Step, most: Difficulty, meter: &mut Meter) -> Result<bool, Stop> {
        let verdict = self.run_until(|filling| filling.cell(step).is_some(), most, meter)?;
        Ok(verdict.is_ok_and(|needed| needed != Difficulty::Search))
    }

    fn run_until(
        &mut self,
        is_done: impl Fn(&Filling) -> bool,
        most: Difficulty,
        meter: &mut Meter,
    ) -> Result<Verdict<Difficulty>, Stop> {
        let mut needed = Difficulty::Easy;
        while !is_done(&self.filling) {
            meter.tick()?;
            match self.place_all(most) {
                Ok(Some(tier)) => needed = needed.max(tier),
                Ok(None) => return Ok(Ok(Difficulty::Search)),
                Err(clash) => return Ok(Err(clash)),
            }
        }
        Ok(Ok(needed))
    }
}

/// The problem for the rules, unless the board is too large for them.
pub fn puzzle(board: &Rc<Board>, demand: &Demand, meter: &mut Meter) -> Result<Problem, Stop> {
    if board.cell_count() > MOST_CELLS {
        return Err(Stop::limit(Limit::DeducedCells { most: MOST_CELLS }));
    }
    Problem::new(board, demand, meter)
}

/// The deductions from the demand's pins, as far as the rules go.
pub fn deductions(
    board: &Rc<Board>,
    demand: &Demand,
    meter: &mut Meter,
) -> Result<Verdict<Vec<Explained>>, Stop> {
    let problem = puzzle(board, demand, meter)?;
    meter.budget().set_method("deduction");
    let mut grader = match Filling::of_pins(&problem) {
        Ok(filling) => Grader::new(filling),
        Err(clash) => return Ok(Err(clash)),
    };

    let mut made = Vec::new();
    loop {
        meter.tick()?;
        match grader.place_next(&problem) {
            Ok(Some(deduction)) => made.push(deduction),
            Ok(None) => return Ok(Ok(made)),
            Err(clash) => return Ok(Err(clash)),
        }
    }
}

pub fn difficulty(
    board: &Rc<Board>,
    demand: &Demand,
    meter: &mut Meter,
) -> Result<Verdict<Difficulty>, Stop> {
    let problem = puzzle(board, demand, meter)?;
    meter.budget().set_method("deduction");
    match Filling::of_pins(&problem) {
        Ok(filling) => Grader::new(filling).run(Difficulty::Hard, meter),
        Err(clash) => Ok(Err(clash)),
    }
}

/// The same problem with all the pins that the rules add, so with the same tours. A clash is left
/// for the solvers to find and explain.
pub fn with_deduced_pins(problem: &Problem, meter: &mut Meter) -> Result<Problem, Stop> {
    let mut deduced = problem.clone();
    if problem.len() <= MOST_CELLS_FOR_SOLVERS
        && let Ok(filling) = Filling::of_pins(problem)
    {
        let mut grader = Grader::new(filling);
        if grader.run(Difficulty::Hard, meter)?.is_ok() {
            deduced.demand.pins = problem.pins_of(grader.filling.placed());
        }
    }
    Ok(deduced)
}
