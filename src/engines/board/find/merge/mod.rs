//! Ring merging: a Hamiltonian cycle from a cycle cover, by joining its cycles into one.
//!
//! # Idea
//!
//! A *cycle cover*, or 2-factor, is a set of edges with exactly two at every vertex. Its edges are
//! called *links*, and its cycles *rings*. A Hamiltonian cycle is a cover with one ring. That is
//! hard to find, but some cover is easy, and the rings of a board lie side by side in many places.
//!
//! 1. **Cover** the graph, by augmenting paths. If there is no cover, there is no tour.
//! 2. **Patch** rings together, wherever a link of each can give way to two edges between them.
//! 3. When none can, **shake** the cover: force in an edge between two rings, mend the cover round
//!    it, and patch again. Go back if that leaves more rings.
//!
//! The longest ring soon has nearly all vertices, and the others are *strays*. On a large board the
//! shaking is done in a **focus**, a small graph that has only their surroundings. A huge board starts
//! with a ring in each of its **tiles**, which keeps the time in proportion to its size.
//!
//! # Invariant
//!
//! From step 1 on, the links are a whole cover between any two operations. Each patch leaves one
//! ring fewer, and no shake that is kept leaves more, except in a focus, which counts its long
//! rings as one. Whenever one ring is left, it is a Hamiltonian cycle. But the method may stall,
//! and that proves nothing.
//!
//! # Example
//!
//! ```text
//! e === a --- b === f                   e === a === b === f
//! ‖     ‖     ‖     ‖     is patched    ‖     |     |     ‖
//! g === c --- d === h        into       g === c === d === h
//! ```
//!
//! Links are drawn double. The two rings give up the links `ac` and `bd`, and take the unused
//! edges `ab` and `cd`.
//!
//! # Source
//!
//! Joining the cycles of a cover by exchanges is known as subtour patching, from heuristics for the
//! travelling salesman. The shaking and the focus, in this form, are this project's own.
//!
//! # Files, in the order to read them
//!
//! | File | Job |
//! |---|---|
//! | `../instance` | The input: a graph whose Hamiltonian cycles stand for tours |
//! | `../links`, `../cover` | Covers, and step 1 |
//! | `rings` | Which ring each vertex is on |
//! | `patch`, `shake` | Steps 2 and 3 |
//! | `focus` | The strays' surroundings as a cover of their own |
//! | `tiles`, `by_tiles` | A huge board in pieces, and their rings |

mod by_tiles;
mod focus;
mod patch;
mod rings;
mod shake;
mod tiles;

use fastrand::Rng;

use super::cover::{Cover, Covering, complete_cover, find_cover};
use super::instance::Instance;
use super::links::Links;
use crate::budget::{Meter, Stop};
use crate::engines::sat::Effort;
use focus::Focus;
pub use patch::patch;
pub use rings::Rings;
use shake::{EFFORT_PER_SEARCH_STEP, Shaker};

/// Each shake takes a pass over the graph. Up to this size that is cheap enough without a focus.
const MOST_VERTICES_WITHOUT_FOCUS: usize = 5000;

/// Beyond this size the cache is too small for a whole board, and its last strays get costly.
const MOST_VERTICES_WITHOUT_TILES: usize = 50_000;

/// What a tile may spend on shakes that gain nothing. Each stray that it leaves may cost a pass
/// over the whole board.
const EFFORT_FOR_A_TILE: Effort = 1_000_000;

/// How many moves from the strays each focus reaches. A small one is cheap and mends most of them,
/// and a larger one is made only round those that are left.
const FOCUS_RADII: [usize; 5] = [3, 12, 48, 128, 256];

/// What a cover and its patching cost, besides the searches.
const EFFORT_PER_VERTEX: Effort = 10;
const EFFORT_PER_EDGE: Effort = 1;

pub enum Merged {
    Cycle(Vec<Links>),
    /// There is no cover, and so no Hamiltonian cycle.
    NoCover,
    /// It got no further, after so much effort.
    Stalled(Effort),
}

/// Goes on while it gains ground, and for the given effort besides.
pub fn find_by_merging(
    instance: &Instance,
    seed: u64,
    effort: Effort,
    meter: &mut Meter,
) -> Result<Merged, Stop> {
    let graph = &instance.graph;
    let setup =
        EFFORT_PER_VERTEX * graph.len() as Effort + EFFORT_PER_EDGE * graph.edge_count() as Effort;
    let start = if seed == 0 && graph.len() > MOST_VERTICES_WITHOUT_TILES {
        Cover::new(graph, by_tiles::link(instance, merge_tile, meter)?)
    } else {
        Cover::empty(graph)
    };
    let mut cover = match complete_cover(instance, start, seed, meter)? {
        Covering::Found(cover) => cover,
        Covering::Impossible => return Ok(Merged::NoCover),
        Covering::Undecided { steps } => {
            return Ok(Merged::Stalled(setup + EFFORT_PER_SEARCH_STEP * steps));
        }
    };
    let mut rings = patch(&mut cover, meter)?;

    let spent = setup + EFFORT_PER_SEARCH_STEP * cover.search_steps();
    let mut shaker = Shaker { effort, spent, random: Rng::with_seed(seed) };
    if graph.len() > MOST_VERTICES_WITHOUT_FOCUS {
        rings = shake_in_focus(&mut cover, rings, &mut shaker, meter)?;
    }

    let is_found =
        shaker.until_one_ring(&mut cover, rings, meter, |links| instance.accepts(links))?;
    Ok(if is_found { Merged::Cycle(cover.links) } else { Merged::Stalled(shaker.spent) })
}

fn merge_tile(tile: &Instance, meter: &mut Meter) -> Result<Option<Vec<Links>>, Stop> {
    let Covering::Found(mut cover) = find_cover(tile, 0, meter)? else { return Ok(None) };
    let rings = patch(&mut cover, meter)?;
    let mut shaker = Shaker { effort: EFFORT_FOR_A_TILE, spent: 0, random: Rng::with_seed(0) };
    shaker.until_one_ring(&mut cover, rings, meter, |_| true)?;
    Ok(Some(cover.links))
}

/// Merges as many strays as it can within their own surroundings, and gives the rings afterwards.
fn shake_in_focus(
    cover: &mut Cover,
    mut rings: Rings,
    shaker: &mut Shaker,
    meter: &mut Meter,
) -> Result<Rings, Stop> {
    for radius in FOCUS_RADII {
        if rings.count() == 1 {
            break;
        }
        let Some(focus) = Focus::around(cover, rings.stray_vertices(), radius, meter)? else {
            break;
        };

        // The result is kept, even if it does not get down to one ring.
        let mut local = focus.cover();
        let local_rings = Rings::of(&local);
        shaker.until_one_ring(&mut local, local_rings, meter, |_| true)?;

        focus.write_back(&local, cover);
        rings = patch(cover, meter)?;
    }
    Ok(rings)
}
