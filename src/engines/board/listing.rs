//! All tours, one after another.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::backtrack::{Halt, Search};
use super::find::Lister;
use super::graph::Vertex;
use super::problem::{Permutation, Problem};
use super::{Board, Cell, Demand, Method, solve};
use crate::budget::{Meter, Stop};

pub struct Tours {
    problem: Problem,
    /// `None` if there is known to be no tour.
    search: Option<Search>,
    /// For a clue puzzle, unless plain backtracking was asked for.
    lister: Option<Lister>,
    /// For distinct tours: the symmetries, and the least image of each tour so far.
    symmetries: Vec<Permutation>,
    classes: FxHashSet<Box<[Vertex]>>,
    passed: u64,
}

impl Tours {
    /// The automatic method starts from a tour that the solver finds, which backtracking alone
    /// might never.
    pub fn new(
        board: &Rc<Board>,
        demand: &Demand,
        method: Method,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let problem = Problem::new(board, demand, meter)?;
        let guide = match method {
            Method::Auto | Method::Frontier if demand.texts.is_empty() => {
                solve(board, demand, Method::Auto, meter)?
                    .ok()
                    .map(|route| route.cells_from(0).map(|cell| problem.vertex(cell)).collect())
            }
            _ => Some(Vec::new()),
        };
        Self::guided(&problem, method, guide, meter)
    }

    pub(super) fn guided(
        problem: &Problem,
        method: Method,
        guide: Option<Vec<Vertex>>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let symmetries =
            if problem.demand.distinct { problem.symmetries(meter)? } else { Vec::new() };
        let search = guide.map(|mut guide| {
            if problem.demand.as_cycles && guide.get(1) > guide.last() {
                guide[1..].reverse();
            }
            meter.budget().set_method(method.style().1);
            Search::new(problem, method.style().0, guide, meter)
        });
        let search = search.transpose()?;
        let is_automatic = matches!(method, Method::Auto | Method::Frontier);
        let lister = if is_automatic { Lister::new(problem, meter)? } else { None };
        Ok(Self {
            problem: problem.clone(),
            search,
            lister,
            symmetries,
            classes: FxHashSet::default(),
            passed: 0,
        })
    }

    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<Cell>>, Stop> {
        self.advance(meter, |problem, tour| problem.cells_of(tour))
    }

    /// All tours, those that have been passed included.
    pub(super) fn count(mut self, meter: &mut Meter) -> Result<u64, Stop> {
        while self.advance(meter, |_, _| ())?.is_some() {}
        Ok(self.passed)
    }

    /// `None` unless this is a clue puzzle with few tours, whose count no estimate of backtracking
    /// can foretell.
    pub(super) fn count_few(&mut self, meter: &mut Meter) -> Result<Option<u64>, Stop> {
        while self.lister.as_ref().is_some_and(Lister::is_helping) {
            if self.advance(meter, |_, _| ())?.is_none() {
                return Ok(Some(self.passed));
            }
        }
        Ok(None)
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(super) fn passed(&self) -> u64 {
        self.passed
    }

    /// Moves on until `wanted` tours are passed, unless backtracking takes more steps than these. A
    /// clue puzzle gets all that it needs.
    pub(super) fn pass_up_to(
        &mut self,
        wanted: u64,
        steps: u64,
        meter: &mut Meter,
    ) -> Result<Halt, Stop> {
        let last_step = self.search.as_ref().map_or(0, Search::steps).saturating_add(steps);
        while self.passed < wanted {
            if let Err(halt) = self.advance_until(last_step, meter, |_, _| ())? {
                return Ok(halt);
            }
        }
        Ok(Halt::Found)
    }

    /// Moves on to the next tour, and gives what `read` makes of it.
    fn advance<T>(
        &mut self,
        meter: &mut Meter,
        read: impl Fn(&Problem, &[Vertex]) -> T,
    ) -> Result<Option<T>, Stop> {
        Ok(self.advance_until(u64::MAX, meter, read)?.ok())
    }

    /// The same, or else why backtracking halted by its step of this number.
    fn advance_until<T>(
        &mut self,
        last_step: u64,
        meter: &mut Meter,
        read: impl Fn(&Problem, &[Vertex]) -> T,
    ) -> Result<Result<T, Halt>, Stop> {
        let Some(search) = &mut self.search else { return Ok(Err(Halt::Exhausted)) };
        loop {
            let tour = match &mut self.lister {
                Some(lister) => match lister.next(&self.problem, search, meter)? {
                    Some(tour) => Cow::Owned(tour),
                    None => return Ok(Err(Halt::Exhausted)),
                },
                None => match search.advance(last_step - search.steps(), meter)? {
                    Halt::Found => Cow::Borrowed(search.path()),
                    halt => return Ok(Err(halt)),
                },
            };

            let images = self
                .symmetries
                .iter()
                .map(|image| tour.iter().map(|&at| image[at as usize]).collect());
            let least = images.map(|tour| least_listing(tour, self.problem.demand.as_cycles)).min();
            if least.is_none_or(|least| self.classes.insert(least)) {
                self.passed += 1;
                return Ok(Ok(read(&self.problem, &tour)));
            }
        }
    }
}

/// The same line from the start and in the direction that come first.
fn least_listing(mut tour: Box<[Vertex]>, is_cycle: bool) -> Box<[Vertex]> {
    if is_cycle {
        let start = tour.iter().position(|&vertex| vertex == 0).expect("a tour has every vertex");
        tour.rotate_left(start);
    }
    let rest = &mut tour[usize::from(is_cycle)..];
    if rest.first() > rest.last() {
        rest.reverse();
    }
    tour
}
