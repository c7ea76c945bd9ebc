//! A board with some of its move numbers written in.

use crate::engines::board::graph::{Graph, Vertex};
use crate::engines::board::problem::Problem;

/// A move number, counted from 0.
pub type Step = usize;

#[derive(Clone)]
pub struct Filling<'a> {
    pub graph: &'a Graph,
    /// Whether every move changes colour, so that a cell's colour settles its number's parity.
    pub is_two_coloured: bool,
    cells: Vec<Option<Vertex>>,
    steps: Vec<Option<Step>>,
    missing: usize,
}

/// A run of missing numbers, with the placed ones around it. An end of the tour has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub before: Option<Step>,
    pub after: Option<Step>,
    pub first: Step,
    pub last: Step,
}

/// Proof that the numbers belong to no tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Clash {
    #[error("{} and {} would not be a move apart", .0 + 1, .0 + 2)]
    NoMoveAfter(Step),
    #[error("no cell is left for {}", .0 + 1)]
    NoCellFor(Step),
}

impl<'a> Filling<'a> {
    pub fn empty(problem: &'a Problem) -> Self {
        Self {
            graph: &problem.graph,
            is_two_coloured: problem.colours.is_some(),
            cells: vec![None; problem.len()],
            steps: vec![None; problem.len()],
            missing: problem.len(),
        }
    }

    pub fn of_pins(problem: &'a Problem) -> Result<Self, Clash> {
        let mut filling = Self::empty(problem);
        for (step, cell) in problem.pins() {
            filling.place(step, cell)?;
        }
        Ok(filling)
    }

    /// These steps of a tour.
    pub fn of_tour(
        problem: &'a Problem,
        tour: &[Vertex],
        steps: impl IntoIterator<Item = Step>,
    ) -> Self {
        let mut filling = Self::empty(problem);
        for step in steps {
            filling.place(step, tour[step]).expect("the steps of a tour agree");
        }
        filling
    }

    /// To place a number again changes nothing.
    pub fn place(&mut self, step: Step, cell: Vertex) -> Result<(), Clash> {
        if self.cells[step] == Some(cell) {
            return Ok(());
        }
        if self.cells[step].is_some() || !self.is_empty(cell) {
            return Err(Clash::NoCellFor(step));
        }
        for other in self.beside(step) {
            if self.cells[other].is_some_and(|known| !self.graph.has_edge(known, cell)) {
                return Err(Clash::NoMoveAfter(step.min(other)));
            }
        }

        self.cells[step] = Some(cell);
        self.steps[cell as usize] = Some(step);
        self.missing -= 1;
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn missing(&self) -> usize {
        self.missing
    }

    pub fn cell(&self, step: Step) -> Option<Vertex> {
        self.cells[step]
    }

    pub fn step(&self, cell: Vertex) -> Option<Step> {
        self.steps[cell as usize]
    }

    pub fn is_empty(&self, cell: Vertex) -> bool {
        self.step(cell).is_none()
    }

    pub fn placed(&self) -> impl Iterator<Item = (Step, Vertex)> {
        self.cells.iter().enumerate().filter_map(|(step, &cell)| Some((step, cell?)))
    }

    pub fn missing_steps(&self) -> impl Iterator<Item = Step> {
        (0..self.len()).filter(|&step| self.cells[step].is_none())
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Vertex> {
        self.graph.vertices().filter(|&cell| self.is_empty(cell))
    }

    pub fn empty_neighbours(&self, cell: Vertex) -> impl Iterator<Item = Vertex> {
        self.graph.neighbours(cell).iter().copied().filter(|&next| self.is_empty(next))
    }

    /// The numbers just before and after this one.
    pub fn beside(&self, step: Step) -> impl Iterator<Item = Step> + use<> {
        let after = (step + 1 < self.len()).then_some(step + 1);
        step.checked_sub(1).into_iter().chain(after)
    }

    /// Those of them that are missing.
    pub fn open_sides(&self, step: Step) -> impl Iterator<Item = Step> {
        self.beside(step).filter(|&other| self.cells[other].is_none())
    }

    /// The neighbours by which the tour could still enter or leave an empty cell.
    pub fn ways_in(&self, cell: Vertex) -> impl Iterator<Item = Vertex> {
        let is_open =
            |&next: &Vertex| self.step(next).is_none_or(|at| self.open_sides(at).next().is_some());
        self.graph.neighbours(cell).iter().copied().filter(is_open)
    }

    /// In order.
    pub fn gaps(&self) -> impl Iterator<Item = Gap> {
        let starts_gap = |&step: &Step| step == 0 || self.cells[step - 1].is_some();
        self.missing_steps().filter(starts_gap).map(|first| self.gap_of(first))
    }

    /// The gap of a missing number.
    pub fn gap_of(&self, step: Step) -> Gap {
        let is_placed = |&other: &Step| self.cells[other].is_some();
        let before = (0..step).rfind(is_placed);
        let after = (step..self.len()).find(is_placed);
        Gap {
            before,
            after,
            first: before.map_or(0, |before| before + 1),
            last: after.unwrap_or(self.len()) - 1,
        }
    }
}

impl Gap {
    pub fn len(self) -> usize {
        self.last - self.first + 1
    }
}
