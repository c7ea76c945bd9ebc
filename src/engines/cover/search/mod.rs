//! Knuth's Algorithm X (TAOCP 7.2.2.1): cover the item that has the fewest options left.
//!
//! The live options are the front of a sparse set, so a choice is undone by moving its border back.
//! Invariant: an option is live if it clashes with no chosen one, and an item's size is the number
//! of its live options. Nearly all nodes of a search have few live options. From there on `packed`
//! takes over, where a set of options is a few words.

mod packed;

use std::rc::Rc;

use super::lists::Lists;
use super::matrix::Matrix;
use super::turn::{Event, Lister, Turn};
use crate::budget::Stop;
use packed::Packed;

/// The most items that are compared for one branch, so that a huge problem takes linear time.
const MOST_COMPARED: usize = 4096;

pub struct Search {
    matrix: Rc<Matrix>,
    columns: Lists,
    /// The options that draw on each stock, and what is left of it.
    users: Lists,
    stocks: Vec<u32>,

    /// All options, the `live` ones first, and where each stands among them.
    options: Vec<u32>,
    places: Vec<u32>,
    live: usize,
    sizes: Vec<u32>,

    /// Whether an item is required and not yet covered.
    is_open: Vec<bool>,
    /// The open items as a ring, whose head comes after the required items.
    ring: Vec<Link>,
    /// Holds every open item that has one option or none.
    forced: Vec<u32>,

    branches: Vec<Branch>,
    /// The options to try, of all branches.
    candidates: Vec<u32>,
    packed: Packed,
    phase: Phase,
}

#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
}

/// Its candidates are `start..end`, and the one before `next` is chosen.
#[derive(Clone, Copy)]
struct Branch {
    start: usize,
    next: usize,
    end: usize,
    live: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Entering,
    Trying,
    Packed,
}

impl Search {
    pub fn new(matrix: Rc<Matrix>) -> Self {
        let columns = matrix.columns();
        let all = 0..matrix.options.len() as u32;
        let draws = all.clone().filter_map(|option| Some((matrix.draw(option)?.stock, option)));
        let sizes: Vec<u32> = columns.iter().map(|column| column.len() as u32).collect();

        let head = matrix.required as u32;
        let link =
            |item| Link { previous: (item + head) % (head + 1), next: (item + 1) % (head + 1) };
        let of_size = |size| (0..head).rev().filter(|&it| sizes[it as usize] == size).collect();
        let forced: [Vec<u32>; 2] = [of_size(1), of_size(0)];
        Self {
            users: Lists::grouped(matrix.stocks.len(), draws),
            stocks: matrix.stocks.clone(),
            options: all.clone().collect(),
            places: all.collect(),
            live: matrix.options.len(),
            is_open: (0..matrix.items as u32).map(|item| matrix.is_required(item)).collect(),
            ring: (0..=head).map(link).collect(),
            forced: forced.concat(),
            branches: Vec::new(),
            candidates: Vec::new(),
            packed: Packed::new(matrix.items),
            phase: Phase::Entering,
            sizes,
            columns,
            matrix,
        }
    }

    /// The share of the tree that lies behind, if all branches of a node were of one size.
    pub fn fraction(&self) -> f64 {
        let own = self.branches.iter().map(|it| (it.next - it.start, it.end - it.start));
        let mut share = 1.0;
        let mut fraction = 0.0;
        for (tried, width) in own.chain(self.packed.progress()) {
            share /= width as f64;
            fraction += share * tried.saturating_sub(1) as f64;
        }
        fraction
    }

    /// The open item with the fewest options, and the work of finding it.
    fn tightest_item(&mut self) -> (Option<u32>, usize) {
        while let Some(item) = self.forced.pop() {
            if self.is_open[item as usize] {
                return (Some(item), 1);
            }
        }

        let head = self.matrix.required as u32;
        let mut item = self.ring[head as usize].next;
        let mut best = None;
        let mut fewest = u32::MAX;
        let mut compared = 0;
        while item != head && fewest > 2 && compared < MOST_COMPARED {
            if self.sizes[item as usize] < fewest {
                fewest = self.sizes[item as usize];
                best = Some(item);
            }
            item = self.ring[item as usize].next;
            compared += 1;
        }
        (best, compared)
    }

    /// Gives the work that it took.
    fn branch_on(&mut self, item: u32) -> usize {
        let size = self.sizes[item as usize];
        if size > 1 && self.live <= Packed::CAPACITY {
            self.phase = Phase::Packed;
            return self.packed.load(&self.matrix, &self.options[..self.live], &self.stocks);
        }
        if size == 0 {
            return 1;
        }

        let start = self.candidates.len();
        let column = self.columns.get(item);
        let is_live = |option: &&u32| (self.places[**option as usize] as usize) < self.live;
        self.candidates.extend(column.iter().filter(is_live));
        self.branches.push(Branch {
            start,
            next: start,
            end: self.candidates.len(),
            live: self.live,
        });
        column.len()
    }

    /// Takes back the deepest choice and makes the next. Gives the work, unless no choice is left.
    fn try_next(&mut self) -> Option<usize> {
        let branch = *self.branches.last()?;
        let mut work = 1;
        if branch.next > branch.start {
            work += self.take_back(self.candidates[branch.next - 1], branch.live);
        }

        if branch.next == branch.end {
            self.candidates.truncate(branch.start);
            self.branches.pop();
        } else {
            self.branches.last_mut()?.next += 1;
            if self.choose(self.candidates[branch.next]) {
                self.phase = Phase::Entering;
            }
        }
        Some(work)
    }

    /// Whether each open item still has an option. The choice must be taken back in either case.
    fn choose(&mut self, option: u32) -> bool {
        let matrix = Rc::clone(&self.matrix);
        let items = matrix.options.get(option);
        for &item in items.iter().filter(|&&item| matrix.is_required(item)) {
            let Link { previous, next } = self.ring[item as usize];
            self.ring[previous as usize].next = next;
            self.ring[next as usize].previous = previous;
            self.is_open[item as usize] = false;
        }

        let mut clashing = items.iter().map(|&item| self.columns.get(item));
        let mut remover = Remover {
            matrix: &matrix,
            options: &mut self.options,
            places: &mut self.places,
            live: &mut self.live,
            sizes: &mut self.sizes,
            is_open: &self.is_open,
            forced: &mut self.forced,
        };
        if let Some(draw) = matrix.draw(option) {
            let left = &mut self.stocks[draw.stock as usize];
            *left -= draw.amount;
            let is_too_much = |&&user: &&u32| matrix.draw(user).is_some_and(|it| it.amount > *left);
            let mut users = self.users.get(draw.stock).iter().filter(is_too_much);
            if *left < matrix.largest_draw && !users.all(|&user| remover.remove(user)) {
                return false;
            }
        }
        clashing.all(|column| column.iter().all(|&other| remover.remove(other)))
    }

    /// Gives the work of the choice and of its undoing.
    fn take_back(&mut self, option: u32, live: usize) -> usize {
        let mut work = 0;
        for &revived in &self.options[self.live..live] {
            let items = self.matrix.options.get(revived);
            for &item in items {
                self.sizes[item as usize] += 1;
            }
            work += 4 + 2 * items.len();
        }
        self.live = live;

        for &item in self.matrix.options.get(option).iter().rev() {
            work += self.columns.get(item).len();
            if self.matrix.is_required(item) {
                let Link { previous, next } = self.ring[item as usize];
                self.ring[previous as usize].next = item;
                self.ring[next as usize].previous = item;
                self.is_open[item as usize] = true;
            }
        }
        if let Some(draw) = self.matrix.draw(option) {
            self.stocks[draw.stock as usize] += draw.amount;
        }

        // The search goes on at a node with several options, where no item was forced.
        self.forced.clear();
        work
    }
}

/// The parts of a search that change as options stop being live.
struct Remover<'a> {
    matrix: &'a Matrix,
    options: &'a mut [u32],
    places: &'a mut [u32],
    live: &'a mut usize,
    sizes: &'a mut [u32],
    is_open: &'a [bool],
    forced: &'a mut Vec<u32>,
}

impl Remover<'_> {
    /// Whether each open item of the option has another.
    #[inline(always)]
    fn remove(&mut self, option: u32) -> bool {
        let place = self.places[option as usize];
        if place as usize >= *self.live {
            return true;
        }
        *self.live -= 1;
        let last = std::mem::replace(&mut self.options[*self.live], option);
        self.options[place as usize] = last;
        self.places[last as usize] = place;
        self.places[option as usize] = *self.live as u32;

        let mut is_viable = true;
        for &item in self.matrix.options.get(option) {
            let size = &mut self.sizes[item as usize];
            *size -= 1;
            if *size <= 1 && self.is_open[item as usize] {
                is_viable &= *size == 1;
                self.forced.push(item);
            }
        }
        is_viable
    }
}

impl Lister for Search {
    fn advance(&mut self, turn: &mut Turn) -> Result<Event, Stop> {
        while !turn.is_over() {
            match self.phase {
                Phase::Packed => match self.packed.advance(turn)? {
                    Event::Exhausted => self.phase = Phase::Trying,
                    event => return Ok(event),
                },
                Phase::Entering => {
                    self.phase = Phase::Trying;
                    let (Some(item), work) = self.tightest_item() else { return Ok(Event::Found) };
                    turn.spend(work + self.branch_on(item))?;
                }
                Phase::Trying => match self.try_next() {
                    Some(work) => turn.spend(work)?,
                    None => return Ok(Event::Exhausted),
                },
            }
        }
        Ok(Event::Paused)
    }

    fn solution(&self) -> Vec<u32> {
        let own = self.branches.iter().map(|branch| self.candidates[branch.next - 1]);
        own.chain(self.packed.chosen()).collect()
    }

    fn name(&self) -> &'static str {
        "backtrack"
    }
}
