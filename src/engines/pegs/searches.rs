//! Exact searches for one shortest plan, each puzzle by the quickest engine that takes it.

use itertools::Itertools;

use super::clearing::Clearing;
use super::four::{self, Four, Symmetry, Target};
use super::space::{PegSpace, hop};
use super::{Hop, Peg, Pegs, Plain, wide};
use crate::budget::{Meter, Stop};
use crate::engines::search::{self, Path};

fn hops(path: &Path) -> Vec<Hop> {
    path.iter().tuple_windows().map(|(before, after)| hop(before, after)).collect()
}

pub fn any_rules(pegs: &Pegs, meter: &mut Meter) -> Result<Option<Vec<Hop>>, Stop> {
    let space = PegSpace::new(pegs, meter)?;
    let path = search::between(
        &mut space.both_ways(&pegs.rules.routes),
        [&space.start, &space.goal],
        meter,
    )?;
    Ok(path.as_ref().map(hops))
}

/// The engine for four pegs, where it applies and pays.
pub fn four_for(plain: &Plain, discs: usize) -> Option<Four> {
    (plain.rules.names.len() == 4 && four::DISCS.contains(&discs))
        .then(|| Four::new(&plain.rules.routes))
}

/// A search on four pegs finds only one position on a shortest way. So search again on each side of
/// it, until the parts are short. `distance` is the length of the way, if that is known.
fn halving(
    four: &Four,
    plain: &Plain,
    distance: Option<u64>,
    meter: &mut Meter,
) -> Result<Option<Vec<Hop>>, Stop> {
    /// A way of so many moves at most is left to the generic search.
    const SHORT: u64 = 16;
    let plain = plain.clone().trimmed();
    let is_short = distance.is_some_and(|distance| distance <= SHORT);
    if is_short || !four::DISCS.contains(&plain.discs.len()) {
        return any_rules(&plain.pegs(), meter);
    }

    let target = Target::Position(plain.goal.clone());
    let Some(meeting) = four.meet(&plain.start, target, Symmetry::None, meter)? else {
        return Ok(None);
    };
    let first = Plain { goal: meeting.position.clone(), ..plain.clone() };
    let second = Plain { start: meeting.position, ..plain };
    let mut hops = known_way(four, &first, meeting.from_start, meter)?;
    hops.extend(known_way(four, &second, meeting.to_target, meter)?);
    Ok(Some(hops))
}

/// The moves of a way that a search has shown to exist.
fn known_way(
    four: &Four,
    plain: &Plain,
    distance: u64,
    meter: &mut Meter,
) -> Result<Vec<Hop>, Stop> {
    let hops = halving(four, plain, Some(distance), meter)?.expect("a meeting lies on a way");
    debug_assert_eq!(hops.len() as u64, distance);
    Ok(hops)
}

/// `allowance` bounds the states of the generic search for a tower.
pub fn plain_plan(
    plain: &Plain,
    allowance: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Hop>>, Stop> {
    if let Some(transfer) = plain.free_transfer().filter(|_| plain.rules.names.len() > 2) {
        return Ok(
            clear_tower(plain, allowance, meter)?.map(|clearing| mirror(plain, transfer, clearing))
        );
    }
    match four_for(plain, plain.discs.len()) {
        Some(four) => halving(&four, plain, None, meter),
        None => any_rules(&plain.pegs(), meter),
    }
}

/// The length alone, which takes less time and memory than a plan.
pub fn any_distance(pegs: &Pegs, meter: &mut Meter) -> Result<Option<u64>, Stop> {
    if pegs.is_solved() {
        return Ok(Some(0));
    }
    if pegs.stacks.len() >= wide::FEWEST_PEGS {
        return wide::distance(pegs, meter);
    }
    Ok(any_rules(pegs, meter)?.map(|hops| hops.len() as u64))
}

/// The same for plain discs.
pub fn plain_distance(plain: &Plain, meter: &mut Meter) -> Result<Option<u64>, Stop> {
    let discs = plain.discs.len();
    if plain.free_transfer().is_some() && plain.rules.names.len() > 2 {
        // Clear the way for the largest disc, move it, and do the clearing backwards.
        return Ok(clearing_distance(plain, meter)?.map(|moves| 2 * moves + 1));
    }

    let Some(four) = four_for(plain, discs) else { return any_distance(&plain.pegs(), meter) };
    let target = Target::Position(plain.goal.clone());
    Ok(four.meet(&plain.start, target, Symmetry::None, meter)?.map(|meeting| meeting.distance()))
}

/// The length of [`clear_tower`].
fn clearing_distance(plain: &Plain, meter: &mut Meter) -> Result<Option<u64>, Stop> {
    let upper = upper_tower(plain);
    if let Some(four) = four_for(plain, upper.discs.len()) {
        let meeting = four.meet(&upper.start, Target::Cleared, Symmetry::OtherPegs, meter)?;
        return Ok(meeting.map(|meeting| meeting.distance()));
    }
    if plain.rules.names.len() >= wide::FEWEST_PEGS {
        return wide::clearing_distance(&upper.pegs(), meter).map(Some);
    }
    Ok(clear_tower(plain, usize::MAX, meter)?.map(|hops| hops.len() as u64))
}

/// A tower on peg 0, with one disc fewer.
fn upper_tower(plain: &Plain) -> Plain {
    let mut upper = plain.largest(plain.discs.len() - 1);
    upper.start.fill(0);
    upper
}

/// The fewest moves that take all but the largest disc off peg 0 and leave another peg empty. Any
/// plan for the tower has so many before that disc's first move, and read backwards, so many after
/// its last.
fn clear_tower(
    plain: &Plain,
    allowance: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Hop>>, Stop> {
    let mut upper = upper_tower(plain);
    let Some(four) = four_for(plain, upper.discs.len()) else {
        let space = PegSpace::new(&upper.pegs(), meter)?;
        let start = space.start.clone();
        let path = search::cheapest(&mut Clearing::new(space, allowance), &start, meter)?;
        return Ok(path.as_ref().map(hops));
    };

    // Go from meeting to meeting, until one is itself a cleared position.
    let mut clearing = Vec::new();
    let mut symmetry = Symmetry::OtherPegs;
    while let Some(meeting) = four.meet(&upper.start, Target::Cleared, symmetry, meter)? {
        upper.goal = meeting.position;
        clearing.extend(known_way(&four, &upper, meeting.from_start, meter)?);
        if meeting.to_target == 0 {
            return Ok(Some(clearing));
        }
        upper.start = upper.goal.clone();
        symmetry = Symmetry::None;
    }
    Ok(None)
}

/// The clearing, the largest disc's move, and the clearing backwards with the first and last peg
/// exchanged.
fn mirror(plain: &Plain, [from, to]: Hop, clearing: Vec<Hop>) -> Vec<Hop> {
    let pegs = 0..plain.rules.names.len() as Peg;
    let gains = |peg: Peg, side: usize| clearing.iter().filter(|hop| hop[side] == peg).count();
    let empty = pegs.clone().skip(1).find(|&peg| gains(peg, 0) == gains(peg, 1)).unwrap_or(1);
    let mut names = pegs.filter(|&peg| peg != from && peg != to).collect_vec();
    names.insert(0, from);
    names.insert(usize::from(empty), to);
    let first = clearing.iter().map(|hop| hop.map(|peg| names[usize::from(peg)]));
    let swap = |peg: Peg| if peg == from || peg == to { peg ^ from ^ to } else { peg };
    first.clone().chain([[from, to]]).chain(first.rev().map(|[a, b]| [swap(b), swap(a)])).collect()
}
