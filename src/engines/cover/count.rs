//! Counting solutions: the search finds them one by one, while the sweep adds them up.

use std::rc::Rc;

use dashu_int::UBig;

use super::errors::Limit;
use super::matrix::Matrix;
use super::search::Search;
use super::solutions::Solutions;
use super::sweep::{self, Counter};
use super::turn::{Event, Lister, Turn, USUAL_WORK, head_start};
use crate::budget::{Meter, Stop};

/// Up to this limit, the solutions are listed.
const MOST_LISTED: u64 = 100;

/// The method that is ahead gets so many times the work of the other.
const LEAD: i64 = 16;

/// The sweep is ahead once each of its states stands for so many partial solutions.
const GOOD_SAVING: f64 = 8.0;

/// A search that has done less than this share of its tree will never end.
const HOPELESS: f64 = 1e-15;

/// The solutions that a search may find before it is judged by that share.
const PATIENCE: u64 = 20_000_000;

struct Enumeration {
    search: Search,
    found: u64,
    limit: u64,
}

/// The number of solutions, or `limit` if that is less.
pub fn count(matrix: Rc<Matrix>, limit: Option<&UBig>, meter: &mut Meter) -> Result<UBig, Stop> {
    let small_limit = limit.and_then(|limit| u64::try_from(limit).ok()).unwrap_or(u64::MAX);
    if small_limit <= MOST_LISTED {
        return listed(matrix, small_limit, meter);
    }

    matrix.reserve(meter.budget())?;
    let search = Search::new(matrix.clone());
    let mut enumeration = Enumeration { search, found: 0, limit: small_limit };
    if enumeration.advance(head_start(matrix.size()), meter)? {
        return Ok(enumeration.found.into());
    }

    if let Some(counter) = sweep::counter(&matrix, meter.budget())?
        && let Some(count) = race(&matrix, &mut enumeration, counter, meter)?
    {
        return Ok(limit.filter(|&limit| *limit < count).cloned().unwrap_or(count));
    }

    while !enumeration.advance(LEAD * USUAL_WORK, meter)? {
        if enumeration.found > PATIENCE && enumeration.is_hopeless() {
            return Err(Stop::limit(Limit::Countless { found: enumeration.found }));
        }
        meter.budget().set_fraction(enumeration.search.fraction());
    }
    Ok(enumeration.found.into())
}

fn listed(matrix: Rc<Matrix>, limit: u64, meter: &mut Meter) -> Result<UBig, Stop> {
    let mut solutions = Solutions::new(matrix);
    let mut found = 0;
    while found < limit && solutions.next(meter)?.is_some() {
        found += 1;
    }
    Ok(found.into())
}

/// `None` if the search has to go on alone.
fn race(
    matrix: &Matrix,
    enumeration: &mut Enumeration,
    mut counter: Box<dyn Counter>,
    meter: &mut Meter,
) -> Result<Option<UBig>, Stop> {
    while !counter.has_outgrown_memory() {
        let [sweep_share, search_share] = match counter.saving() {
            GOOD_SAVING.. => [LEAD, 1],
            _ if matrix.is_along_board => [LEAD / 2, 1],
            _ => [1, LEAD],
        };

        meter.budget().set_method("frontier");
        if let Some(count) = counter.advance(&mut Turn::new(sweep_share * USUAL_WORK, meter))? {
            return Ok(Some(count));
        }
        if enumeration.advance(search_share * USUAL_WORK, meter)? {
            return Ok(Some(enumeration.found.into()));
        }
        let sweep_leads = sweep_share > search_share;
        let fraction = if sweep_leads { counter.fraction() } else { enumeration.search.fraction() };
        meter.budget().set_fraction(fraction);
    }

    if enumeration.is_hopeless() && enumeration.found > 0 {
        return Err(meter.budget().out_of_memory("the states of this count"));
    }
    Ok(None)
}

impl Enumeration {
    /// Whether it has come to its end, or to the limit.
    fn advance(&mut self, work: i64, meter: &mut Meter) -> Result<bool, Stop> {
        meter.budget().set_method(self.search.name());
        let turn = &mut Turn::new(work, meter);
        while self.found < self.limit {
            match self.search.advance(turn)? {
                Event::Found => self.found += 1,
                Event::Exhausted => break,
                Event::Paused => return Ok(false),
            }
        }
        Ok(true)
    }

    fn is_hopeless(&self) -> bool {
        self.limit == u64::MAX && self.search.fraction() < HOPELESS
    }
}
