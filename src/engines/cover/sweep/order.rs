//! The order of a sweep: that of the items' numbers, or breadth first if that keeps fewer alive.

use crate::budget::{Budget, Stop};
use crate::engines::cover::lists::Lists;
use crate::engines::cover::matrix::Matrix;

pub struct Order {
    /// The item of each step, and its options. An item that is the first of none has no step.
    pub items: Vec<u32>,
    pub options: Lists,
    /// The first and the last step that has an option with each item.
    pub lives: Vec<Option<[u32; 2]>>,
}

impl Order {
    pub fn best(matrix: &Matrix, budget: &Budget) -> Result<Self, Stop> {
        let given = Self::new(matrix, &Vec::from_iter(0..matrix.required as u32));
        budget.check()?;

        // The last item to be reached lies at an end of the problem (Cuthill and McKee, 1969).
        let columns = matrix.columns();
        let end = breadth_first(matrix, &columns, 0).last().copied();
        let spreading = Self::new(matrix, &breadth_first(matrix, &columns, end.unwrap_or(0)));
        budget.check()?;
        Ok(if 2.0 * spreading.cost() < given.cost() { spreading } else { given })
    }

    fn new(matrix: &Matrix, required: &[u32]) -> Self {
        let mut ranks = vec![u32::MAX; matrix.items];
        for (&item, rank) in required.iter().zip(0..) {
            ranks[item as usize] = rank;
        }
        let first = |option: &[u32]| option.iter().fold(u32::MAX, |a, &b| a.min(ranks[b as usize]));
        let by_rank = Lists::grouped(required.len(), matrix.options.iter().map(first).zip(0..));

        let lives = vec![None; matrix.items];
        let mut order = Self { items: Vec::new(), options: Lists::default(), lives };
        for (options, &item) in by_rank.iter().zip(required).filter(|(all, _)| !all.is_empty()) {
            let step = order.items.len() as u32;
            order.items.push(item);
            order.options.push(options.iter().copied());
            for &touched in options.iter().flat_map(|&option| matrix.options.get(option)) {
                order.lives[touched as usize].get_or_insert([step; 2])[1] = step;
            }
        }
        order
    }

    /// A guess at the number of states, which doubles with every second item that is alive.
    fn cost(&self) -> f64 {
        let mut changes = vec![0; self.items.len()];
        for &[first, last] in self.lives.iter().flatten() {
            changes[first as usize] += 1;
            changes[last as usize] -= 1;
        }

        let mut alive = 0;
        let mut cost = 0.0;
        for change in changes {
            alive += change;
            cost += std::f64::consts::SQRT_2.powi(i32::min(alive, 1900));
        }
        cost
    }
}

/// The required items, each soon after one that it shares an option with.
fn breadth_first(matrix: &Matrix, columns: &Lists, start: u32) -> Vec<u32> {
    let mut is_reached = vec![false; matrix.required];
    let mut is_followed = vec![false; matrix.options.len()];
    let mut queue = Vec::with_capacity(matrix.required);
    let mut reach = |item: u32, queue: &mut Vec<u32>| {
        if matrix.is_required(item) && !std::mem::replace(&mut is_reached[item as usize], true) {
            queue.push(item);
        }
    };

    let mut done = 0;
    for root in [start].into_iter().chain(0..matrix.required as u32) {
        reach(root, &mut queue);
        while let Some(&item) = queue.get(done) {
            done += 1;
            for &option in columns.get(item) {
                if !std::mem::replace(&mut is_followed[option as usize], true) {
                    for &other in matrix.options.get(option) {
                        reach(other, &mut queue);
                    }
                }
            }
        }
    }
    queue
}
