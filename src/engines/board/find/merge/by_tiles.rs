//! Links a huge board tile by tile, with one ring in each where that is easy.
//!
//! The work for a tile does not depend on the size of the board, and all cores share it. Rings of
//! tiles lie side by side all along their borders, so they are then easy to patch.
//!
//! A tile may have no cover, mostly since a hole leaves a cell at its corner with too few moves.
//! Then it leaves its weakest cells out, and those are linked later, as on any board.

use itertools::Itertools;

use super::tiles::{Tiles, surplus};
use crate::budget::{Meter, Stop};
use crate::engines::board::find::instance::Instance;
use crate::engines::board::find::links::{Links, UNLINKED};
use crate::engines::board::graph::{Graph, NONE, Vertex};
use crate::engines::shards::map_jobs;

/// How many of its weakest cells a tile leaves out, try after try.
const LEFT_OUT: [usize; 4] = [0, 1, 4, 16];

/// A small graph's links, in a cover with as few rings as are easily had.
pub type Merge = fn(&Instance, &mut Meter) -> Result<Option<Vec<Links>>, Stop>;

/// A partial cover, which is empty for a graph that has no tiles.
pub fn link(instance: &Instance, merge: Merge, meter: &mut Meter) -> Result<Vec<Links>, Stop> {
    let mut links = vec![UNLINKED; instance.graph.len()];
    let Some(tiles) = Tiles::of(instance, meter)? else { return Ok(links) };
    let mut places = vec![NONE; instance.graph.len()];
    for (&vertex, place) in tiles.members.iter().flat_map(|members| members.iter().zip(0..)) {
        places[vertex as usize] = place;
    }

    let budget = meter.budget();
    let link_tile = |meter: &mut Meter, tile: usize| {
        let members = &tiles.members[tile];
        let graph = Graph::build(members.len(), meter, |place, targets| {
            let neighbours = instance.graph.neighbours(members[place as usize]).iter();
            let inside = neighbours.filter(|&&next| tiles.tile_of[next as usize] as usize == tile);
            targets.extend(inside.map(|&next| places[next as usize]));
        })?;
        link_most(&instance.part(graph, members), merge, meter)
    };
    let all = map_jobs(budget, tiles.members.len(), true, || budget.meter(), link_tile)?;

    for (members, own) in tiles.members.iter().zip(all) {
        for (&vertex, local) in members.iter().zip(own).filter(|&(_, local)| local != UNLINKED) {
            links[vertex as usize] = local.map(|place| members[place as usize]);
        }
    }
    Ok(links)
}

/// The links of a tile, in which a vertex has two or none.
fn link_most(tile: &Instance, merge: Merge, meter: &mut Meter) -> Result<Vec<Links>, Stop> {
    let mut links = vec![UNLINKED; tile.graph.len()];
    for count in LEFT_OUT {
        let kept = without_weakest(tile, count);
        if kept.len() < 3 {
            break;
        }
        let found = if kept.len() == tile.graph.len() {
            merge(tile, meter)?
        } else {
            merge(&tile.part(tile.graph.induced(&kept, meter)?, &kept), meter)?
        };
        if let Some(found) = found {
            for (&vertex, own) in kept.iter().zip(found) {
                links[vertex as usize] = own.map(|place| kept[place as usize]);
            }
            break;
        }
    }
    Ok(links)
}

/// Without so many cells that have the fewest moves, and as many more as even the colours out.
fn without_weakest(tile: &Instance, count: usize) -> Vec<Vertex> {
    let mut kept = tile.graph.vertices().collect_vec();
    let mut leave_out = |count: usize, is_candidate: &dyn Fn(Vertex) -> bool| {
        let candidates = kept.iter().copied().filter(|&vertex| is_candidate(vertex));
        let weakest =
            candidates.k_smallest_by_key(count, |&at| (tile.graph.degree(at), at)).collect_vec();
        kept.retain(|vertex| !weakest.contains(vertex));
        tile.colours.as_ref().map(|colours| surplus(colours, &kept))
    };

    if let Some((more, colours)) = leave_out(count, &|_| true).zip(tile.colours.as_ref()) {
        leave_out(more.unsigned_abs() as usize, &|vertex| colours[vertex as usize] == (more > 0));
    }
    kept
}
