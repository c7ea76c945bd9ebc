//! Listing solutions. The methods race for the first, and the winner finds the rest.

use std::rc::Rc;

use super::matrix::Matrix;
use super::restarts::Restarts;
use super::search::Search;
use super::sweep;
use super::turn::{Event, Lister, Turn, USUAL_WORK, head_start};
use crate::budget::{Meter, Stop};

pub struct Solutions {
    matrix: Rc<Matrix>,
    winner: Option<Box<dyn Lister>>,
}

impl Solutions {
    pub fn new(matrix: Rc<Matrix>) -> Self {
        Self { matrix, winner: None }
    }

    /// The options of the next solution, in ascending order.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>, Stop> {
        let (winner, event) = match self.winner.take() {
            Some(winner) => finish(winner, meter)?,
            None => race(&self.matrix, meter)?,
        };
        meter.budget().set_method(winner.name());

        let mut solution = (event == Event::Found).then(|| winner.solution());
        if let Some(options) = &mut solution {
            options.sort_unstable();
        }
        self.winner = Some(winner);
        Ok(solution)
    }
}

/// A method, with the solution that it has found or with the proof that there is no more.
type Finish = (Box<dyn Lister>, Event);

fn finish(mut lister: Box<dyn Lister>, meter: &mut Meter) -> Result<Finish, Stop> {
    let event = lister.advance(&mut Turn::new(i64::MAX, meter))?;
    Ok((lister, event))
}

fn race(matrix: &Rc<Matrix>, meter: &mut Meter) -> Result<Finish, Stop> {
    matrix.reserve(meter.budget())?;
    let mut search: Box<dyn Lister> = Box::new(Search::new(matrix.clone()));
    meter.budget().set_method(search.name());
    let event = search.advance(&mut Turn::new(head_start(matrix.size()), meter))?;
    if event != Event::Paused {
        return Ok((search, event));
    }

    // Each with its share. Only the search and the sweep are good at proving that there is none.
    let sweep_share = if matrix.is_along_board { 4 } else { 1 };
    let descent = sweep::lister(matrix, meter.budget())?;
    matrix.reserve(meter.budget())?;
    let mut entrants = Vec::from_iter(descent.map(|descent| (descent, sweep_share)));
    entrants.extend([(Box::new(Restarts::new(matrix.clone())) as _, 1), (search, 4)]);
    loop {
        for index in 0..entrants.len() {
            let (lister, share) = &mut entrants[index];
            let event = lister.advance(&mut Turn::new(*share * USUAL_WORK, meter))?;
            if event != Event::Paused {
                return Ok((entrants.swap_remove(index).0, event));
            }
        }
    }
}
