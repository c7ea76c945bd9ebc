//! The file in which solved positions and checkpoints outlive the process.

use std::path::Path;
use std::sync::{Arc, Weak};

use super::{Error, Session};
use crate::budget::Budget;
use crate::engines::spots::Solver;
use crate::host::{Shelves, StoreError, StoreFile};
use crate::runtime::{Cause, Fault, Outcome, Wording};

impl Session {
    /// Must come before any code runs.
    pub(crate) fn open_store(&mut self, path: &Path) -> Result<(), Error> {
        let shelves = self.step(|machine| {
            let (solver, shelves) = open(path, machine.meter.budget())?;
            *machine.state() = solver;
            Ok(shelves)
        })?;
        self.limits.shelves = Some(shelves);
        Ok(())
    }

    /// For the end of the process: freeing large tables one by one would only delay it.
    pub(crate) fn abandon(mut self) {
        self.machine.state::<Solver>().set_store(None);
        std::mem::forget(self);
    }
}

/// The solver keeps the file open. It is not written to unless all of it has been read.
fn open(path: &Path, budget: &Budget) -> Outcome<(Solver, Weak<dyn Shelves>)> {
    let file = StoreFile::lock(path)?;
    budget.reserve(file.size() as f64, || format!("reading the store {}", path.display()))?;

    let mut solver = Solver::default();
    file.read(|batch| {
        let makes_sense = solver.load(batch, budget)?;
        if makes_sense { Ok(()) } else { Err(Fault::from(file.damaged())) }
    })?;

    let store = Arc::new(file.open_for_writing()?);
    let shelves = Arc::downgrade(&store);
    solver.set_store(Some(store));
    Ok((solver, shelves))
}

impl Cause for StoreError {
    fn wording(&self) -> Wording {
        Wording::io(self.to_string())
    }
}
