//! A random local search, for covers whose rings no patch can join.
//!
//! A *shake* forces a *batch* of unused edges into the cover, at most one from each stray ring, and
//! then patches. Both flip an *alternating cycle*, whose edges are by turns unused and links. That
//! of a patch has four edges and always merges. That of a forced edge may have any length, and may
//! merge rings or split them.
//!
//! A shake that leaves more rings is undone, and the batch is halved. Any other is kept, so that
//! the search can wander among equally good covers, and the batch is doubled, up to the number of
//! rings.

use fastrand::Rng;

use super::patch::patch;
use super::rings::Rings;
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::find::cover::Cover;
use crate::engines::board::find::links::Links;
use crate::engines::board::graph::Vertex;
use crate::engines::sat::Effort;

/// How many shakes may gain nothing, even with no effort to spend.
const PATIENCE: u64 = 24;

/// A gain brings the count of those down to this, which earns back all the effort and half the
/// patience.
const MOST_IDLE_AFTER_GAIN: u64 = PATIENCE / 2;

/// What a shake costs: so much for each vertex and for each step of mending, and so much besides.
const EFFORT_PER_VERTEX: Effort = 4;
const EFFORT_PER_SHAKE: Effort = 200;
pub const EFFORT_PER_SEARCH_STEP: Effort = 2;

/// A step of mending looks at one edge, and a batch shares so many for each vertex. For a knight
/// that is about one look at every edge, so mending costs no more than the rest of the shake.
const MENDING_STEPS_PER_VERTEX: usize = 8;

/// However large the batch, each of its edges gets this many.
const FEWEST_MENDING_STEPS: usize = 3000;

/// One shake in so many *stirs*: it may also force edges within a ring, to change its shape.
const SHAKES_PER_STIR: u8 = 4;

pub struct Shaker {
    /// What each call of [`Self::until_one_ring`] may spend on *idle* shakes, which gain nothing.
    pub effort: Effort,
    /// All that it has spent.
    pub spent: Effort,
    pub random: Rng,
}

impl Shaker {
    /// Shakes until there is one ring that is accepted. Gives false if it stalls, and then the cover
    /// is as good as any that it has met.
    pub fn until_one_ring(
        &mut self,
        cover: &mut Cover,
        mut rings: Rings,
        meter: &mut Meter,
        accepts: impl Fn(&[Links]) -> bool,
    ) -> Result<bool, Stop> {
        let mut idle = 0;
        let mut spent_at_gain = self.spent;
        let mut batch = rings.count();

        while rings.count() > 1 || !accepts(&cover.links) {
            if idle >= PATIENCE && self.spent - spent_at_gain >= self.effort {
                return Ok(false);
            }
            let saved = cover.links.clone();
            let shaken = self.shake(cover, &mut rings, batch, meter)?;

            if shaken.count() < rings.count() {
                idle = idle.min(MOST_IDLE_AFTER_GAIN);
                spent_at_gain = self.spent;
            } else {
                idle += 1;
            }
            if shaken.count() <= rings.count() {
                batch = (2 * batch).min(shaken.count());
                rings = shaken;
            } else {
                batch = batch.div_ceil(2);
                cover.links = saved;
            }
        }
        Ok(true)
    }

    /// Forces up to `batch` edges in, patches, and gives the rings afterwards.
    fn shake(
        &mut self,
        cover: &mut Cover,
        rings: &mut Rings,
        batch: usize,
        meter: &mut Meter,
    ) -> Result<Rings, Stop> {
        let steps = FEWEST_MENDING_STEPS.max(MENDING_STEPS_PER_VERTEX * cover.graph.len() / batch);
        let steps_before = cover.search_steps();
        for edge in self.choose_batch(cover, rings, batch) {
            meter.tick()?;
            cover.force(edge, steps, &mut self.random, meter)?;
        }

        self.spent += EFFORT_PER_SHAKE
            + EFFORT_PER_VERTEX * cover.graph.len() as Effort
            + EFFORT_PER_SEARCH_STEP * (cover.search_steps() - steps_before);
        patch(cover, meter)
    }

    /// Random edges to force in, no two of which start from the same ring.
    fn choose_batch(&mut self, cover: &Cover, rings: &mut Rings, size: usize) -> Vec<[Vertex; 2]> {
        // A single ring that was not accepted can only be stirred.
        let stirs = self.random.u8(..SHAKES_PER_STIR) == 0 || rings.count() == 1;
        let mut edges = unused_edges(cover, rings, stirs);
        self.random.mix(&mut edges);

        let mut has_edge = vec![false; rings.label_count()];
        let is_first_of_ring =
            |&[from, _]: &[Vertex; 2]| !std::mem::replace(&mut has_edge[rings.ring_of(from)], true);
        edges.into_iter().filter(is_first_of_ring).take(size).collect()
    }
}

/// Those from a stray ring, or from the only ring. Unless it `stirs`, they lead to another ring.
fn unused_edges(cover: &Cover, rings: &mut Rings, stirs: bool) -> Vec<[Vertex; 2]> {
    let starts =
        if rings.count() == 1 { cover.graph.vertices().collect() } else { rings.stray_vertices() };

    let mut edges = Vec::new();
    for a in starts {
        for &b in cover.graph.neighbours(a) {
            if !cover.is_linked(a, b) && (stirs || rings.ring_of(a) != rings.ring_of(b)) {
                edges.push([a, b]);
            }
        }
    }
    edges
}
