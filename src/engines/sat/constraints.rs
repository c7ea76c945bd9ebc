//! Counting and parity, as clauses.
//!
//! A few literals are constrained directly, with a clause for each subset that matters. Many would
//! have too many subsets, so they go through a chain of new variables.

use itertools::Itertools;

use super::Sat;
use super::backend::Backend;
use super::literal::Literal;

/// "At most 2 of 8" takes 56 clauses, and the number grows with the cube.
const MOST_FOR_DIRECT_UPPER_BOUND: usize = 8;

/// "At least 2 of n" takes n clauses of n - 1 literals.
const MOST_FOR_DIRECT_LOWER_BOUND: usize = 64;

impl<B: Backend + ?Sized> Sat<B> {
    /// For a small `count` of at least 1.
    pub fn require_at_most(&mut self, count: usize, literals: &[Literal]) {
        debug_assert!(count > 0);
        if literals.len() > MOST_FOR_DIRECT_UPPER_BOUND {
            self.sequential_counter(count, literals);
            return;
        }
        for one_is_false in literals.iter().map(|&literal| !literal).combinations(count + 1) {
            self.require(one_is_false);
        }
    }

    /// For a `count` of 1 or 2.
    pub fn require_exactly(&mut self, count: usize, literals: &[Literal]) {
        debug_assert!(count == 1 || count == 2);
        self.require_at_most(count, literals);
        self.require(literals.iter().copied());
        if count == 2 {
            self.require_at_least_two(literals);
        }
    }

    /// An odd number of the literals hold.
    pub fn require_odd(&mut self, literals: &[Literal]) {
        let parity = literals.iter().copied().reduce(|a, b| self.exclusive_or(a, b));
        self.require(parity);
    }

    /// At most `count` hold, by the encoding of Sinz (2005). After each literal, `reached[k]` is
    /// forced if more than k have held so far.
    fn sequential_counter(&mut self, count: usize, literals: &[Literal]) {
        let mut before: Vec<Literal> = Vec::new();
        for &literal in literals {
            let reached = (0..count.min(before.len() + 1)).map(|_| self.variable()).collect_vec();
            self.require([!literal, reached[0]]);

            for (k, &earlier) in before.iter().enumerate() {
                self.require([!earlier, reached[k]]);
                // Past `count` there is no variable to force, and so the clause forbids it.
                let one_more = reached.get(k + 1).copied();
                self.require([!earlier, !literal].into_iter().chain(one_more));
            }
            before = reached;
        }
    }

    fn require_at_least_two(&mut self, literals: &[Literal]) {
        if literals.len() <= MOST_FOR_DIRECT_LOWER_BOUND {
            let all_but_one = literals.len().saturating_sub(1);
            for one_is_true in literals.iter().copied().combinations(all_but_one) {
                self.require(one_is_true);
            }
            return;
        }

        // Some literal is a second one: it holds along with an earlier one.
        let mut any_before = literals[0];
        let mut seconds = Vec::new();
        for &literal in &literals[1..] {
            let is_second = self.variable();
            let any_so_far = self.variable();
            self.require([!is_second, literal]);
            self.require([!is_second, any_before]);
            self.require([!any_so_far, any_before, literal]);
            seconds.push(is_second);
            any_before = any_so_far;
        }
        self.require(seconds);
    }

    /// A new variable that holds if just one of the two does.
    fn exclusive_or(&mut self, a: Literal, b: Literal) -> Literal {
        let sum = self.variable();
        for clause in [[!a, !b, !sum], [a, b, !sum], [a, !b, sum], [!a, b, sum]] {
            self.require(clause);
        }
        sum
    }
}
