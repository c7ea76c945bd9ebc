//! Cells that are prescribed for steps: by a board's clues, by its walk, and by options.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cells::Stage;
use super::faults::BoardFault;
use crate::engines::board::Cell;
use crate::library::prelude::*;

/// Steps, counted from 0, and cells that must not contradict each other.
pub struct Pins<'a> {
    stage: &'a Stage,
    pub cells: BTreeMap<u64, Cell>,
    steps: FxHashMap<Cell, u64>,
}

impl<'a> Pins<'a> {
    /// The board's clues, and a walk that keeps to them.
    pub fn new(stage: &'a Stage, walk: &[Cell]) -> Self {
        let mut cells = stage.board.clues.clone();
        cells.extend((0..).zip(walk.iter().copied()));
        let steps = cells.iter().map(|(&step, &cell)| (cell, step)).collect();
        Self { stage, cells, steps }
    }

    pub fn add(&mut self, step: u64, value: &Value, meter: &mut Meter) -> Outcome<()> {
        let board = &self.stage.board;
        let cell = self.stage.cell(value, meter)?;

        if let Some(other) = self.cells.insert(step, cell).filter(|&other| other != cell) {
            let cells = [board.name(other), board.name(cell)];
            return Err(BoardFault::TwoCellsForStep { step: step + 1, cells }.into());
        }
        if let Some(other) = self.steps.insert(cell, step).filter(|&other| other != step) {
            let steps = [other + 1, step + 1];
            return Err(BoardFault::TwoStepsForCell { cell: board.name(cell), steps }.into());
        }
        Ok(())
    }

    /// The move number counts from 1. Gives its step.
    pub fn add_numbered(
        &mut self,
        number: &Value,
        cell: &Value,
        meter: &mut Meter,
    ) -> Outcome<u64> {
        let last = self.stage.board.cell_count();
        // The keys of a map come back from JSON as strings.
        let given = number.as_integer().and_then(|number| u64::try_from(number).ok());
        match given.or_else(|| number.as_str()?.parse().ok()) {
            Some(number) if (1..=last).contains(&number) => {
                self.add(number - 1, cell, meter).map(|()| number - 1)
            }
            _ => Err(Fault::expected(&format!("a move number from 1 to {last}"), number)),
        }
    }

    /// From move numbers to cells. An error points at its entry.
    pub fn add_all(&mut self, clues: &Map, meter: &mut Meter) -> Outcome<()> {
        for (index, (number, cell)) in clues.iter().enumerate() {
            meter.poll()?;
            self.add_numbered(number, cell, meter).map_err(|fault| fault.at_item(index))?;
        }
        Ok(())
    }
}
