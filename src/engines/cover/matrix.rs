//! An exact cover problem.

use super::lists::Lists;
use crate::budget::{Budget, Stop};

/// Items are numbered from 0, the required ones first. Options are numbered as they are added.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub(super) required: usize,
    pub(super) items: usize,
    pub(super) options: Lists,
    /// Whether the items are numbered along a board, which is good for a sweep.
    pub(super) is_along_board: bool,
    /// Supplies that options share, such as three equal pieces. None has to be used up.
    pub(super) stocks: Vec<u32>,
    /// While a stock has this much, every option can draw on it.
    pub(super) largest_draw: u32,
    /// One for each option, unless there are no stocks.
    draws: Vec<Option<Draw>>,
}

/// What an option takes from a stock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    pub stock: u32,
    /// At least 1, and no more than the whole stock.
    pub amount: u32,
}

impl Matrix {
    pub fn new(required: usize, optional: usize) -> Self {
        Self {
            required,
            items: required + optional,
            options: Lists::default(),
            is_along_board: false,
            stocks: Vec::new(),
            largest_draw: 0,
            draws: Vec::new(),
        }
    }

    /// Its items must differ, and one of them must be required.
    pub fn add(&mut self, option: &[u32]) {
        self.add_drawing(option, None);
    }

    pub(super) fn add_drawing(&mut self, option: &[u32], draw: Option<Draw>) {
        debug_assert!(option.iter().any(|&item| self.is_required(item)));
        self.options.push(option.iter().copied());
        if !self.stocks.is_empty() {
            self.largest_draw = self.largest_draw.max(draw.map_or(0, |draw| draw.amount));
            self.draws.push(draw);
        }
    }

    #[inline]
    pub(super) fn is_required(&self, item: u32) -> bool {
        (item as usize) < self.required
    }

    #[inline]
    pub(super) fn draw(&self, option: u32) -> Option<Draw> {
        self.draws.get(option as usize).copied().flatten()
    }

    /// With the options in this order, and with a new number for each item.
    pub(super) fn reordered(&self, options: &[u32], items: &[u32]) -> Self {
        let mut lists = Lists::default();
        for &option in options {
            lists.push(self.options.get(option).iter().map(|&item| items[item as usize]));
        }
        let draws = options.iter().filter_map(|&option| self.draws.get(option as usize));
        Self {
            options: lists,
            draws: draws.copied().collect(),
            stocks: self.stocks.clone(),
            ..*self
        }
    }

    /// The options of each item.
    pub(super) fn columns(&self) -> Lists {
        Lists::grouped(self.items, self.options.pairs())
    }

    /// A measure of the work that one pass over the problem takes.
    pub(super) fn size(&self) -> usize {
        self.items + self.options.entry_count()
    }

    /// Asks for the memory that a method needs at its start.
    pub(super) fn reserve(&self, budget: &Budget) -> Result<(), Stop> {
        const BYTES_PER_ENTRY: f64 = 24.0;
        let what = || format!("a search among {} options", self.options.len());
        budget.reserve(BYTES_PER_ENTRY * self.size() as f64, what)
    }
}
