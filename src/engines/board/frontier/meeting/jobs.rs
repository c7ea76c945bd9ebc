//! Lists the pairs of patterns that fit together at the boundary.
//!
//! A symmetry maps the cycles with one pattern one to one onto those with its image. So of each
//! *orbit*, a pattern and all its images, only the least gets a job, which counts for all of them.

use itertools::Itertools;

use crate::budget::{Budget, Stop};
use crate::engines::board::frontier::pattern::{DIGIT_BITS, FULL, Pattern, Slot, at_slot, digit};
use crate::engines::board::frontier::pattern_sets;
use crate::engines::board::frontier::plan::{BoundarySymmetry, Plan};

const DIGITS_PER_BYTE: u8 = 8 / DIGIT_BITS;

/// One independent piece of the count.
pub struct Job {
    /// Each side's pattern after its lazy steps, in its own slots.
    pub(super) patterns: [Pattern; 2],
    /// How many pairs of patterns it counts for.
    pub(super) orbit_size: u32,
}

/// `stored` has each side's possible patterns before its lazy steps.
pub fn jobs(plan: &Plan, stored: [&[Pattern]; 2], budget: &Budget) -> Result<Vec<Job>, Stop> {
    let after_lazy_steps = |side: usize| {
        let mut steps = plan.sides[side].lazy.iter();
        steps.try_fold(stored[side].to_vec(), |all, step| pattern_sets::after(step, &all, budget))
    };
    let [first, second] = [after_lazy_steps(0)?, after_lazy_steps(1)?];

    let symmetries = plan.symmetries.iter().map(|symmetry| PatternMap::of(symmetry, plan));
    let symmetries = symmetries.collect_vec();
    let to_other_side = PatternMap::moving(&plan.boundary).complementing(&plan.boundary);

    let mut meter = budget.meter();
    let mut jobs = Vec::new();
    for pattern in first {
        meter.poll()?;
        let Some(orbit_size) = orbit_size_if_least(pattern, &symmetries) else { continue };
        let complement = to_other_side.apply(pattern);
        if second.binary_search(&complement).is_ok() {
            jobs.push(Job { patterns: [pattern, complement], orbit_size });
        }
    }
    Ok(jobs)
}

/// The size of the pattern's orbit, unless an image is less than it. By the orbit-stabiliser
/// theorem, that is the number of symmetries over the number that leave the pattern as it is.
#[inline]
fn orbit_size_if_least(pattern: Pattern, symmetries: &[PatternMap]) -> Option<u32> {
    if symmetries.is_empty() {
        return Some(1);
    }

    let mut stabiliser = 0;
    for symmetry in symmetries {
        let image = symmetry.apply(pattern);
        if image < pattern {
            return None;
        }
        stabiliser += usize::from(image == pattern);
    }
    debug_assert!(symmetries.len().is_multiple_of(stabiliser), "they are closed under composition");
    Some((symmetries.len() / stabiliser) as u32)
}

/// Brings jobs together that agree on the vertices whose degrees are settled earliest. Such jobs
/// need few groups between them, and so make a small pass.
pub fn sort_for_passes(plan: &Plan, jobs: &mut [Job]) {
    let lowest_digit_first = plan.boundary.iter().rev().zip(0..);
    let moves = lowest_digit_first.map(|(slots, place)| [slots[0], place]).collect_vec();
    let key = PatternMap::moving(&moves);
    jobs.sort_unstable_by_key(|job| key.apply(job.patterns[0]));
}

/// The patterns that the lazy steps of one side could take to these jobs.
pub fn sources(
    plan: &Plan,
    side: usize,
    jobs: &[Job],
    budget: &Budget,
) -> Result<Vec<Pattern>, Stop> {
    let mut patterns = jobs.iter().map(|job| job.patterns[side]).collect_vec();
    patterns.sort_unstable();
    for step in plan.sides[side].lazy.iter().rev() {
        patterns = pattern_sets::before(step, &patterns, budget)?;
    }
    Ok(patterns)
}

/// Moves the digits of a pattern to other slots, and may then complement them: d becomes 2 - d.
struct PatternMap {
    /// `tables[byte][value]` has the digits of that value of that byte, in their new slots.
    tables: Vec<[Pattern; 256]>,
    /// For a complement: 2 in every new slot, from which the moved digits are subtracted.
    full: Option<Pattern>,
}

impl PatternMap {
    /// Each move is from one slot to another.
    fn moving(moves: &[[Slot; 2]]) -> Self {
        let image = |pattern: Pattern| {
            moves.iter().map(|&[from, to]| at_slot(digit(pattern, from), to)).sum()
        };
        let table = |byte: u8| std::array::from_fn(|value| image((value as Pattern) << (8 * byte)));

        let bytes = moves.iter().map(|&[from, _]| from / DIGITS_PER_BYTE + 1).fold(0, u8::max);
        Self { tables: (0..bytes).map(table).collect(), full: None }
    }

    /// Also complements the digits, wherever these moves end.
    fn complementing(self, moves: &[[Slot; 2]]) -> Self {
        let full = moves.iter().map(|&[_, to]| at_slot(FULL, to)).sum();
        Self { full: Some(full), ..self }
    }

    /// What a symmetry does to side 0's patterns. If it swaps the sides, the moved degrees are
    /// those of side 1, and side 0 has their complement.
    fn of(symmetry: &BoundarySymmetry, plan: &Plan) -> Self {
        let slot = |index: usize| plan.boundary[index][0];
        let images = symmetry.images.iter().enumerate();
        let moves = images.map(|(from, &to)| [slot(from), slot(to)]).collect_vec();

        let map = Self::moving(&moves);
        if symmetry.swaps_sides { map.complementing(&moves) } else { map }
    }

    fn apply(&self, pattern: Pattern) -> Pattern {
        let bytes = self.tables.iter().zip(pattern.to_le_bytes());
        let moved = bytes.map(|(table, byte)| table[usize::from(byte)]).sum();
        self.full.map_or(moved, |full| full - moved)
    }
}
