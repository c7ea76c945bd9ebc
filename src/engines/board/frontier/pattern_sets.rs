//! Sets of patterns, and what steps do to them. Every set is a list in increasing order.
//!
//! There are far fewer patterns than states, so following them alone is a cheap way to learn which
//! groups a layer can have, and which of those will be needed.

use std::ops::Range;
use std::sync::Arc;

use super::pattern::Pattern;
use super::step::{Choice, Step};
use crate::budget::{Budget, Meter, Stop};
use crate::engines::shards::map_jobs;

/// A set that is cheap to clone.
pub type Patterns = Arc<Vec<Pattern>>;

/// The room asked for before a step, as a multiple of the set that it starts from. It is for the
/// new set, which may be larger, in blocks and then whole.
const WORKING_COPIES: usize = 6;

/// A block's work fits into the processor's cache.
const PATTERNS_PER_BLOCK: usize = 8192;

/// The patterns that the step can make of these.
pub fn after(step: &Step, patterns: &[Pattern], budget: &Budget) -> Result<Vec<Pattern>, Stop> {
    union_over_choices(step, patterns, budget, 1, |choice, pattern| {
        (choice.apply(pattern), choice.applies(pattern))
    })
}

/// The patterns that the step can take to one of these.
pub fn before(step: &Step, patterns: &[Pattern], budget: &Budget) -> Result<Vec<Pattern>, Stop> {
    union_over_choices(step, patterns, budget, -1, |choice, pattern| {
        (choice.undo(pattern), choice.source(pattern).is_some())
    })
}

/// Those of the `possible` patterns that the step can take to a `wanted` one.
pub fn leading_to(
    step: &Step,
    possible: &[Pattern],
    wanted: &[Pattern],
    budget: &Budget,
) -> Result<Vec<Pattern>, Stop> {
    in_blocks(possible, budget, |block, meter| {
        let mut cursors = vec![Cursor::new(wanted); step.choices.len()];
        let mut kept = Vec::new();
        for &pattern in within(possible, &block, 0) {
            meter.poll()?;
            let leads_on = step.choices.iter().zip(&mut cursors).any(|(choice, cursor)| {
                choice.applies(pattern) && cursor.find(choice.apply(pattern)).is_some()
            });
            if leads_on {
                kept.push(pattern);
            }
        }
        Ok(kept)
    })
}

pub fn union_of_many(sets: &[Vec<Pattern>], budget: &Budget) -> Result<Vec<Pattern>, Stop> {
    let largest = sets.iter().max_by_key(|set| set.len()).map_or(&[][..], Vec::as_slice);
    in_blocks(largest, budget, |block, meter| {
        union_of_all(sets.iter().map(|set| within(set, &block, 0).to_vec()), meter)
    })
}

/// Makes a set block by block, on all threads. A block is a range of patterns, with a bounded
/// number of the given ones.
fn in_blocks(
    patterns: &[Pattern],
    budget: &Budget,
    make: impl Fn(Range<i128>, &mut Meter) -> Result<Vec<Pattern>, Stop> + Sync,
) -> Result<Vec<Pattern>, Stop> {
    let inner = patterns.iter().step_by(PATTERNS_PER_BLOCK).skip(1).map(|&first| first.into());
    let bounds: Vec<i128> = [0].into_iter().chain(inner).chain([1 << Pattern::BITS]).collect();
    let count = bounds.len() - 1;
    let block = |meter: &mut Meter, index: usize| make(bounds[index]..bounds[index + 1], meter);
    Ok(map_jobs(budget, count, count > 1, || budget.meter(), block)?.concat())
}

/// Those that lie in the range once the shift is added.
fn within<'a>(patterns: &'a [Pattern], range: &Range<i128>, shift: i128) -> &'a [Pattern] {
    let index = |bound: i128| patterns.partition_point(|&at| i128::from(at) + shift < bound);
    &patterns[index(range.start)..index(range.end)]
}

/// All that `image` makes of the patterns, under any choice. It gives a pattern, and whether that
/// one counts. It adds the choice's shift, times the `sign`.
fn union_over_choices(
    step: &Step,
    patterns: &[Pattern],
    budget: &Budget,
    sign: i128,
    image: impl Fn(&Choice, Pattern) -> (Pattern, bool) + Sync,
) -> Result<Vec<Pattern>, Stop> {
    let bytes = WORKING_COPIES as f64 * size_of_val(patterns) as f64;
    budget.reserve(bytes, || "the list of the frontier's patterns".to_owned())?;

    let all = in_blocks(patterns, budget, |block, meter| {
        let images_under = |choice: &Choice| {
            images(within(patterns, &block, sign * choice.shift()), |pattern| {
                image(choice, pattern)
            })
        };
        union_of_all(step.choices.iter().map(images_under), meter)
    })?;
    debug_assert!(all.is_sorted_by(|a, b| a < b), "choices keep patterns in order");
    Ok(all)
}

/// As in a merge sort, only sets of a like size are merged: each on the stack is more than twice as
/// long as the next.
fn union_of_all(
    sets: impl IntoIterator<Item = Vec<Pattern>>,
    meter: &mut Meter,
) -> Result<Vec<Pattern>, Stop> {
    let mut stack: Vec<Vec<Pattern>> = Vec::new();
    for mut set in sets {
        while let Some(top) = stack.pop_if(|top| top.len() <= 2 * set.len()) {
            meter.poll()?;
            set = union(&top, &set);
        }
        stack.push(set);
    }
    // A step with no choices leads nowhere.
    Ok(stack.into_iter().rev().reduce(|all, set| union(&all, &set)).unwrap_or_default())
}

/// A `filter_map` with no branch: an image that does not count is overwritten by the next.
#[inline]
fn images(patterns: &[Pattern], image: impl Fn(Pattern) -> (Pattern, bool)) -> Vec<Pattern> {
    let mut images = vec![0; patterns.len() + 1];
    let mut filled = 0;
    for &pattern in patterns {
        let (next, counts) = image(pattern);
        images[filled] = next;
        filled += usize::from(counts);
    }
    images.truncate(filled);
    images
}

pub fn union(first: &[Pattern], second: &[Pattern]) -> Vec<Pattern> {
    let mut all = Vec::with_capacity(first.len() + second.len());
    let (mut i, mut j) = (0, 0);
    while let (Some(&a), Some(&b)) = (first.get(i), second.get(j)) {
        all.push(a.min(b));
        i += usize::from(a <= b);
        j += usize::from(b <= a);
    }
    all.extend(first[i..].iter().chain(&second[j..]));
    all
}

pub fn intersection(first: &[Pattern], second: &[Pattern]) -> Vec<Pattern> {
    let mut cursor = Cursor::new(second);
    first.iter().copied().filter(|&pattern| cursor.find(pattern).is_some()).collect()
}

/// Looks patterns up in a set, in increasing order, by galloping on from the last one.
#[derive(Clone)]
pub struct Cursor<'a> {
    patterns: &'a [Pattern],
    /// All before this index are less than the last pattern that was sought.
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(patterns: &'a [Pattern]) -> Self {
        Self { patterns, at: 0 }
    }

    /// The pattern's index in the set.
    #[inline]
    pub fn find(&mut self, pattern: Pattern) -> Option<usize> {
        debug_assert!(self.at == 0 || self.patterns[self.at - 1] < pattern, "sought out of order");

        let mut leap = 1;
        while self.patterns.get(self.at + leap - 1).is_some_and(|&other| other < pattern) {
            self.at += leap;
            leap *= 2;
        }

        let last_leap = &self.patterns[self.at..self.patterns.len().min(self.at + leap - 1)];
        self.at += last_leap.partition_point(|&other| other < pattern);
        (self.patterns.get(self.at) == Some(&pattern)).then_some(self.at)
    }
}
