//! The lines that a written move may mean.

use std::ops::ControlFlow;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Written;
use crate::budget::{Meter, Stop};
use crate::engines::spots::plain::{Boundary, Catalogue, Corner, Line, Position, Region};
use crate::engines::spots::surface::Cut;

/// Every line that fits what is written. `~k` is not applied.
pub fn candidates(
    position: &Position,
    written: &Written,
    meter: &mut Meter,
) -> Result<Vec<Line>, Stop> {
    let mut found = Vec::new();
    for (region, ends) in places(position, written) {
        for course in position.courses(region, ends) {
            for line in sidings(position, course, &written.cut_off, meter)? {
                let flow = position.for_each_turning(&line, &mut |line| {
                    found.push(line.clone());
                    meter.poll().map_or_else(ControlFlow::Break, ControlFlow::Continue)
                });
                flow.break_value().map_or(Ok(()), Err)?;
            }
        }
    }
    Ok(found)
}

/// One of the lines for each different game, by that game's entry in the catalogue.
pub fn readings(
    position: &Position,
    lines: Vec<Line>,
    catalogue: &mut Catalogue,
    meter: &mut Meter,
) -> Result<IndexMap<Vec<usize>, Line>, Stop> {
    let mut found = IndexMap::new();
    for line in lines {
        meter.poll()?;
        found.entry(catalogue.game(&position.after(&line))).or_insert(line);
    }
    Ok(found)
}

pub fn one_for_each_game(
    position: &Position,
    lines: Vec<Line>,
    meter: &mut Meter,
) -> Result<Vec<Line>, Stop> {
    if lines.len() < 2 {
        return Ok(lines);
    }
    Ok(readings(position, lines, &mut Catalogue::default(), meter)?.into_values().collect())
}

/// As `~k` counts them: the lines that stand for the different `games`, and then all others.
pub fn in_pick_order<'a>(games: &'a [Line], lines: &'a [Line]) -> impl Iterator<Item = &'a Line> {
    games.iter().chain(lines.iter().filter(|line| !games.contains(line)))
}

pub fn touches(position: &Position, boundary: &Boundary, number: u32) -> bool {
    boundary.iter().any(|&id| position.spot(id).number == number)
}

pub fn borders(position: &Position, region: &Region, number: u32) -> bool {
    region.boundaries.iter().any(|boundary| touches(position, boundary, number))
}

/// The regions and corners where a line between the two spots can run.
pub fn places(position: &Position, written: &Written) -> Vec<(usize, [Corner; 2])> {
    let mut places = Vec::new();
    for (index, region) in position.regions.iter().enumerate() {
        if written.witness.is_some_and(|witness| !borders(position, region, witness)) {
            continue;
        }
        let on = |number: u32| {
            (0..region.boundaries.len())
                .filter(move |&at| touches(position, &region.boundaries[at], number))
        };
        let number =
            |corner: Corner| position.spot(region.boundaries[corner.boundary][corner.index]).number;
        let is_named = |ends: &[Corner; 2]| {
            ends.map(number) == written.ends || [ends[1], ends[0]].map(number) == written.ends
        };
        let pairs = itertools::iproduct!(on(written.ends[0]), on(written.ends[1]));
        places.extend(
            pairs
                .flat_map(|(a, b)| position.end_pairs(region, a, b))
                .filter(is_named)
                .map(|ends| (index, ends)),
        );
    }
    places.sort_unstable();
    places.dedup();
    places
}

/// The lines with the listed spots on one side, and all unlisted boundaries on the other.
fn sidings(
    position: &Position,
    line: Line,
    cut_off: &[u32],
    meter: &mut Meter,
) -> Result<Vec<Line>, Stop> {
    if !matches!(line.cut, Some(Cut::Separating(..))) {
        return Ok(if cut_off.is_empty() { vec![line] } else { Vec::new() });
    }
    let boundaries = &position.regions[line.region].boundaries;
    let listed_on = |index: usize| {
        let numbers = boundaries[index].iter().map(|&id| position.spot(id).number);
        numbers.filter(|number| cut_off.binary_search(number).is_ok())
    };
    let others = (0..boundaries.len()).filter(|&index| index != line.ends[0].boundary);
    let (listed, unlisted): (Vec<usize>, Vec<usize>) =
        others.partition(|&index| listed_on(index).next().is_some());
    if cut_off.is_empty() && unlisted.is_empty() {
        return Ok(vec![line]);
    }
    // Off the plane a spot can lie on two boundaries of a region, and listing it does not say which
    // is meant.
    let homes = listed
        .iter()
        .chain([&line.ends[0].boundary])
        .flat_map(|&index| listed_on(index).unique())
        .counts();
    let doubtful =
        listed.iter().copied().filter(|&index| listed_on(index).all(|number| homes[&number] > 1));
    let mut lines = Vec::new();
    for left_out in doubtful.powerset() {
        meter.poll()?;
        let inside = listed.iter().copied().filter(|index| !left_out.contains(index)).collect();
        let outside = unlisted.iter().copied().merge(left_out).collect();
        for (beyond, side) in [(outside, line.region), (inside, position.regions.len())] {
            let line = Line { beyond, ..line.clone() };
            let after = position.after(&line);
            let reached: FxHashSet<u32> = after.regions[side]
                .boundaries
                .iter()
                .flatten()
                .map(|&id| after.spot(id).number)
                .collect();
            lines.extend(cut_off.iter().all(|number| reached.contains(number)).then_some(line));
        }
    }
    Ok(lines)
}
