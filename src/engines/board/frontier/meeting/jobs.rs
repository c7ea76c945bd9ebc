//! Lists the pairs of patterns that fit together at the boundary.
//!
//! A symmetry maps the cycles with one pattern one to one onto those with its image. So of each
//! *orbit*, a pattern and all its images, only the least gets a job, which counts for all of them.

use std::ops::Range;

use itertools::Itertools;

use crate::budget::{Meter, Stop};
use crate::engines::board::frontier::division::{Divided, Division};
use crate::engines::board::frontier::pattern::{
    DIGIT_BITS, FULL, Pattern, Slot, at_slot, digit, ends,
};
use crate::engines::board::frontier::pattern_sets::{self, Patterns};
use crate::engines::board::frontier::plan::{BoundarySymmetry, Plan};
use crate::engines::shards::{Team, map_jobs};

const DIGITS_PER_BYTE: u8 = 8 / DIGIT_BITS;

/// Patterns are sifted so many at a time.
const PATTERNS_PER_BLOCK: usize = 1 << 14;

/// Side 0's pattern, with the digits of the vertices whose degrees are settled earliest as the
/// highest. Jobs with close keys need few groups between them, and so make a small pass.
pub type JobKey = u64;

/// One independent piece of the count.
pub struct Job {
    pub key: JobKey,
    /// Each side's pattern after its lazy steps, in its own slots.
    pub(super) patterns: [Pattern; 2],
    /// How many pairs of patterns it counts for.
    pub(super) orbit_size: u32,
}

impl Job {
    /// In proportion to its groups' states, which roughly double with each path end.
    pub(super) fn guessed_size(&self) -> u64 {
        1 << ends(self.patterns[0]).count_ones()
    }
}

/// This member's jobs, in the order of their keys. `stored` has each side's possible patterns,
/// ready for its lazy steps. It involves all members.
pub fn jobs(plan: &Plan, stored: &[Divided<Patterns>; 2], team: &Team) -> Result<Vec<Job>, Stop> {
    let budget = team.budget;
    let after_lazy_steps = |side: usize| {
        let mut steps = plan.sides[side].lazy.iter();
        let start = stored[side].part.to_vec();
        steps.try_fold(start, |all, step| pattern_sets::after(step, &all, budget))
    };
    let symmetries = plan.symmetries.iter().map(|symmetry| PatternMap::of(symmetry, plan));
    let symmetries = symmetries.collect_vec();

    // Side 1 is asked for the complement of each pattern of side 0 that is the least of its orbit.
    let complements = least_complements(plan, &after_lazy_steps(0)?, &symmetries, team)?;
    let asked = Divided::anyhow(complements).under(stored[1].division.as_ref(), team)?;
    let found = pattern_sets::intersection(&after_lazy_steps(1)?, &asked);
    // Jobs differ vastly in weight, and only a hash of all digits evens that out.
    let found = stored[1].with(found.into()).under(Some(&Division::by_hash(team)), team)?;

    let backwards = plan.boundary.iter().map(|&[first, second]| [second, first]).collect_vec();
    let to_first_side = PatternMap::moving(&backwards).complementing(&backwards);
    let lowest_digit_first = plan.boundary.iter().rev().zip(0..);
    let to_key = lowest_digit_first.map(|(slots, place)| [slots[0], place]).collect_vec();
    let to_key = PatternMap::moving(&to_key);

    let job = |&second: &Pattern| {
        let first = to_first_side.apply(second);
        let orbit_size = orbit_size_if_least(first, &symmetries).expect("only such were asked for");
        Job { key: to_key.apply(first), patterns: [first, second], orbit_size }
    };
    Ok(found.iter().map(job).sorted_unstable_by_key(|job| job.key).collect())
}

/// Those with keys in a range.
pub fn within(jobs: &[Job], keys: Range<JobKey>) -> &[Job] {
    let index = |bound: JobKey| jobs.partition_point(|job| job.key < bound);
    &jobs[index(keys.start)..index(keys.end)]
}

/// One side's patterns of the jobs.
pub fn patterns(jobs: &[Job], side: usize) -> Divided<Patterns> {
    let patterns = jobs.iter().map(|job| job.patterns[side]).sorted_unstable();
    Divided::anyhow(patterns.collect_vec().into())
}

fn least_complements(
    plan: &Plan,
    first_side: &[Pattern],
    symmetries: &[PatternMap],
    team: &Team,
) -> Result<Patterns, Stop> {
    let budget = team.budget;
    let to_second_side = PatternMap::moving(&plan.boundary).complementing(&plan.boundary);
    let blocks = first_side.chunks(PATTERNS_PER_BLOCK).collect_vec();

    let sift = |meter: &mut Meter, block: usize| {
        meter.poll()?;
        let is_least = |&&pattern: &&Pattern| orbit_size_if_least(pattern, symmetries).is_some();
        let least = blocks[block].iter().filter(is_least);
        Ok(least.map(|&pattern| to_second_side.apply(pattern)).sorted_unstable().collect())
    };
    let sets = map_jobs(budget, blocks.len(), blocks.len() > 1, || budget.meter(), sift)?;
    Ok(pattern_sets::union_of_many(&sets, budget)?.into())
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
