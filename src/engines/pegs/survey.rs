//! All the positions that can be reached.

use super::four::Symmetry;
use super::plain::tower;
use super::searches::four_for;
use super::space::PegSpace;
use super::{Pegs, Plain, Stacks, wide};
use crate::budget::{Meter, Stop};
use crate::engines::search;

/// The least that the plain search keeps of each.
const BYTES_PER_POSITION: f64 = 24.0;

pub struct PositionGraph {
    /// The start is first.
    pub positions: Vec<Stacks>,
    pub moves: Vec<[usize; 2]>,
}

/// How many positions lie at each distance.
pub fn layers(pegs: &Pegs, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
    meter.budget().set_method("search");
    let routes = &pegs.rules.routes;
    let plain = Plain::of(pegs);
    if let Some(plain) = &plain
        && let Some(four) = four_for(plain, plain.discs.len())
    {
        if routes.are_all() && tower(&plain.start).is_some() {
            return four.layers(&vec![0; plain.discs.len()], Symmetry::OtherPegs, meter);
        }
        return four.layers(&plain.start, Symmetry::None, meter);
    }

    let discs = pegs.discs();
    let reaches_all = plain.is_some() && routes.join_all_positions();
    let all = reaches_all.then(|| (routes.pegs() as f64).powi(discs as i32));
    if routes.pegs() >= wide::FEWEST_PEGS {
        return wide::layers(pegs, all, meter);
    }

    // If every position will be reached, a hopeless search need never start.
    if let Some(positions) = all {
        let what = || format!("a search of all {}^{discs} positions", routes.pegs());
        meter.budget().reserve(BYTES_PER_POSITION * positions, what)?;
    }
    let space = PegSpace::new(pegs, meter)?;
    search::layers(&mut space.clone(), &space.start, meter)
}

pub fn graph(pegs: &Pegs, meter: &mut Meter) -> Result<PositionGraph, Stop> {
    meter.budget().set_method("search");
    let space = PegSpace::new(pegs, meter)?;
    let graph = search::graph(&mut space.clone(), &space.start, meter)?;

    let mut positions = Vec::new();
    for state in graph.states.iter() {
        meter.poll()?;
        positions.push(space.decode(state));
    }
    Ok(PositionGraph { positions, moves: graph.moves })
}
