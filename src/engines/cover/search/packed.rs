//! The same search on a sub-problem with so few options that a set of them is a few words.
//!
//! A choice removes its clashes with one mask, an item's size is a count of bits, and nothing needs
//! undoing.

use std::array;

use crate::budget::Stop;
use crate::engines::cover::matrix::{Draw, Matrix};
use crate::engines::cover::turn::{Event, Turn};

const WORDS: usize = 8;
const NO_COLUMN: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Set([u64; WORDS]);

pub struct Packed {
    /// The number in the matrix of each option, what it clashes with, and its draw.
    options: Vec<u32>,
    clashes: Vec<Set>,
    draws: Vec<Option<Draw>>,
    /// What is left of each stock, and the options that draw on it.
    stocks: Vec<(u32, Set)>,

    /// The options of the items that there are, and which of those columns each item has.
    columns: Vec<Set>,
    column_of: Vec<u32>,
    /// The columns of the open items, for one branch after the other.
    open: Vec<u32>,
    branches: Vec<Branch>,
}

#[derive(Clone, Copy)]
struct Branch {
    live: Set,
    untried: Set,
    width: u32,
    chosen: Option<u32>,
    /// Its part of `open`.
    start: usize,
    end: usize,
}

impl Set {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn has(&self, member: usize) -> bool {
        self.0[member / 64 % WORDS] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    fn toggle(&mut self, member: usize) {
        self.0[member / 64] ^= 1 << (member % 64);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let bit = self.0[word].trailing_zeros() as usize;
        self.0[word] &= self.0[word] - 1;
        Some(64 * word + bit)
    }
}

impl Packed {
    pub const CAPACITY: usize = 64 * WORDS;

    pub fn new(items: usize) -> Self {
        Self {
            options: Vec::new(),
            clashes: Vec::new(),
            draws: Vec::new(),
            stocks: Vec::new(),
            columns: Vec::new(),
            column_of: vec![NO_COLUMN; items],
            open: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// Starts on these options, among which each open item has one. Gives the work that it took.
    pub fn load(&mut self, matrix: &Matrix, live: &[u32], stocks: &[u32]) -> usize {
        self.options.clear();
        self.options.extend(live);
        self.options.sort_unstable();

        let mut items = self.fill_columns(matrix);
        self.clashes.clear();
        self.clashes.extend(self.options.iter().map(|&option| {
            let columns = matrix.options.get(option).iter().map(|&it| self.column_of[it as usize]);
            columns.fold(Set::default(), |all, column| all.or(self.columns[column as usize]))
        }));
        self.fill_stocks(matrix, stocks);

        items.sort_unstable();
        self.open.clear();
        for item in items {
            let column = std::mem::replace(&mut self.column_of[item as usize], NO_COLUMN);
            self.open.extend(matrix.is_required(item).then_some(column));
        }

        let columns = self.open.iter().map(|&column| self.columns[column as usize]);
        let untried = columns.min_by_key(|column| column.len()).expect("an item is open");
        let (live, width, end) = (Set([u64::MAX; WORDS]), untried.len(), self.open.len());
        self.branches.push(Branch { live, untried, width, chosen: None, start: 0, end });
        32 * self.options.len()
    }

    /// Gives the items that got a column.
    fn fill_columns(&mut self, matrix: &Matrix) -> Vec<u32> {
        let mut items = Vec::with_capacity(self.columns.len());
        self.columns.clear();
        for (member, &option) in self.options.iter().enumerate() {
            for &item in matrix.options.get(option) {
                let column = &mut self.column_of[item as usize];
                if *column == NO_COLUMN {
                    *column = self.columns.len() as u32;
                    self.columns.push(Set::default());
                    items.push(item);
                }
                self.columns[*column as usize].toggle(member);
            }
        }
        items
    }

    fn fill_stocks(&mut self, matrix: &Matrix, stocks: &[u32]) {
        self.stocks.clear();
        self.stocks.extend(stocks.iter().map(|&left| (left, Set::default())));
        self.draws.clear();
        for (member, &option) in self.options.iter().enumerate() {
            let draw = matrix.draw(option);
            if let Some(draw) = draw {
                self.stocks[draw.stock as usize].1.toggle(member);
            }
            self.draws.push(draw);
        }
    }

    pub fn advance(&mut self, turn: &mut Turn) -> Result<Event, Stop> {
        while let Some(branch) = self.branches.last_mut() {
            if turn.is_over() {
                return Ok(Event::Paused);
            }
            if let Some(draw) = branch.chosen.take().and_then(|it| self.draws[it as usize]) {
                self.stocks[draw.stock as usize].0 += draw.amount;
            }
            let Some(option) = branch.untried.pop() else {
                self.branches.pop();
                continue;
            };

            let mut live = branch.live.without(self.clashes[option]);
            if let Some(draw) = self.draws[option] {
                let (left, users) = &mut self.stocks[draw.stock as usize];
                let Some(rest) = left.checked_sub(draw.amount) else { continue };
                *left = rest;
                if rest == 0 {
                    live = live.without(*users);
                }
            }
            branch.chosen = Some(option as u32);

            let (start, end) = (branch.start, branch.end);
            turn.spend(8 + end - start)?;
            if self.enter(option, live, start, end) {
                return Ok(Event::Found);
            }
        }
        Ok(Event::Exhausted)
    }

    /// Branches on the items in `open[start..end]` that the option leaves, unless one of them is
    /// stuck. Gives whether it leaves none.
    #[inline(always)]
    fn enter(&mut self, option: usize, live: Set, start: usize, end: usize) -> bool {
        if self.open.len() < 2 * end - start {
            self.open.resize(2 * end - start, 0);
        }
        let (before, after) = self.open.split_at_mut(end);

        // A size and its place in one word, so that the least is found without a jump.
        let mut least = u64::MAX;
        let mut kept = 0;
        for &index in &before[start..] {
            let column = &self.columns[index as usize];
            let is_covered = column.has(option);
            let size = column.and(live).len() | u32::from(is_covered) << 31;
            if size == 0 {
                return false;
            }
            least = least.min(u64::from(size) << 32 | kept as u64);
            after[kept] = index;
            kept += usize::from(!is_covered);
        }
        if kept == 0 {
            return true;
        }

        let untried = self.columns[after[least as u32 as usize] as usize].and(live);
        let width = (least >> 32) as u32;
        self.branches.push(Branch {
            live,
            untried,
            width,
            chosen: None,
            start: end,
            end: end + kept,
        });
        false
    }

    /// By their numbers in the matrix.
    pub fn chosen(&self) -> impl Iterator<Item = u32> {
        self.branches.iter().filter_map(|branch| Some(self.options[branch.chosen? as usize]))
    }

    /// For each branch, how many of how many options have been begun.
    pub fn progress(&self) -> impl Iterator<Item = (usize, usize)> {
        self.branches.iter().map(|it| ((it.width - it.untried.len()) as usize, it.width as usize))
    }
}
