//! Short searches in random orders, for a problem whose own order leads into a barren subtree.
//!
//! Their lengths follow Luby, Sinclair and Zuckerman (1993): 1, 1, 2, 1, 1, 2, 4, ... Each is a
//! whole search from its start, so the one that finds a solution can go on to list them all.

use std::rc::Rc;

use fastrand::Rng;

use super::matrix::Matrix;
use super::search::Search;
use super::turn::{Event, Lister, Turn, head_start};
use crate::budget::Stop;
use crate::common::random::Draw;

pub struct Restarts {
    matrix: Rc<Matrix>,
    /// The seed is fixed, so that solutions always come in the same order.
    random: Rng,
    /// Knuth's "reluctant doubling", whose second number is the length of this attempt.
    schedule: (i64, i64),
    attempt: Option<Attempt>,
    has_found: bool,
}

struct Attempt {
    search: Search,
    /// The option of the problem that each of the search is.
    options: Vec<u32>,
    work_left: i64,
}

impl Restarts {
    pub fn new(matrix: Rc<Matrix>) -> Self {
        Self {
            matrix,
            random: Rng::with_seed(0),
            schedule: (1, 1),
            attempt: None,
            has_found: false,
        }
    }

    fn begin(&mut self) -> Attempt {
        let matrix = &self.matrix;
        let mut options = Vec::from_iter(0..matrix.options.len() as u32);
        self.random.mix(&mut options);

        // Along a board, the order of the items keeps the covered part in one piece.
        let mut items = Vec::from_iter(0..matrix.items as u32);
        if !matrix.is_along_board && self.random.bool() {
            self.random.mix(&mut items[..matrix.required]);
        }

        let (count, length) = self.schedule;
        let is_longest = count & -count == length;
        self.schedule = if is_longest { (count + 1, 1) } else { (count, 2 * length) };

        let search = Search::new(Rc::new(matrix.reordered(&options, &items)));
        Attempt { search, options, work_left: length * head_start(matrix.size()) }
    }
}

impl Lister for Restarts {
    fn advance(&mut self, turn: &mut Turn) -> Result<Event, Stop> {
        let mut attempt = match self.attempt.take() {
            Some(attempt) if attempt.work_left > 0 || self.has_found => attempt,
            _ => self.begin(),
        };

        let before = turn.work_left();
        let event = attempt.search.advance(turn)?;
        attempt.work_left = attempt.work_left.saturating_sub(before - turn.work_left());
        self.has_found |= event != Event::Paused;
        self.attempt = Some(attempt);
        Ok(event)
    }

    fn solution(&self) -> Vec<u32> {
        let Attempt { search, options, .. } = self.attempt.as_ref().expect("an attempt found it");
        search.solution().into_iter().map(|option| options[option as usize]).collect()
    }

    fn name(&self) -> &'static str {
        "restarts"
    }
}
