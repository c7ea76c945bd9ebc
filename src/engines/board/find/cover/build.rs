//! Makes a cover from nothing, in two stages.
//!
//! The first goes through the vertices in order. It links each to neighbours that lack a link too,
//! and where there are none, it looks for an augmenting path nearby. Most such paths end at a
//! vertex whose turn is still to come, so few are left behind.
//!
//! Those that still lack a link lie far apart on a large board, and a breadth-first search from
//! each would visit much of it. So in the second stage each search heads straight for the nearest
//! *partner*, a vertex at which it could end.

use fastrand::Rng;

use super::Cover;
use super::augment::{Augmentation, NO_LINK, Strategy};
use crate::budget::{Meter, Stop};
use crate::common::random::Draw;
use crate::engines::board::find::instance::{Instance, Place};
use crate::engines::board::graph::Vertex;

/// The most steps of a search in the first stage: for a knight, the moves of about 50 cells.
const NEARBY_STEPS: usize = 400;

pub enum Covering<'a> {
    Found(Cover<'a>),
    /// There is no cover.
    Impossible,
    /// Only on a graph with odd cycles. Another seed may succeed. The searches took so many steps.
    Undecided {
        steps: u64,
    },
}

struct Builder<'a> {
    instance: &'a Instance,
    cover: Cover<'a>,
    random: Rng,
    /// Whether to link to the first neighbour that lacks a link, and not to a random one.
    takes_first: bool,
}

/// Another seed gives another cover. Seed 0 links the vertices in order, which is the quickest.
pub fn find_cover<'a>(
    instance: &'a Instance,
    seed: u64,
    meter: &mut Meter,
) -> Result<Covering<'a>, Stop> {
    complete_cover(instance, Cover::empty(&instance.graph), seed, meter)
}

/// The same from a partial cover.
pub fn complete_cover<'a>(
    instance: &'a Instance,
    cover: Cover<'a>,
    seed: u64,
    meter: &mut Meter,
) -> Result<Covering<'a>, Stop> {
    let mut builder =
        Builder { instance, cover, random: Rng::with_seed(seed), takes_first: seed == 0 };

    let mut lacking = Vec::new();
    for vertex in instance.graph.vertices() {
        meter.tick()?;
        match builder.fill_nearby(vertex, meter)? {
            Augmentation::Made => {}
            Augmentation::Impossible => return Ok(Covering::Impossible),
            Augmentation::Undecided => lacking.push((vertex, instance.place(vertex))),
        }
    }
    builder.fill_from_afar(lacking, meter)
}

impl<'a> Builder<'a> {
    /// Gives the vertex all its links, without going far.
    #[inline]
    fn fill_nearby(&mut self, vertex: Vertex, meter: &mut Meter) -> Result<Augmentation, Stop> {
        while self.cover.missing_links(vertex) > 0 {
            if let Some(neighbour) = self.lacking_neighbour(vertex) {
                self.cover.link(vertex, neighbour);
                continue;
            }

            let breadth_first = &mut |_, steps| steps as u64;
            let strategy =
                Strategy { most_steps: NEARBY_STEPS, kept: NO_LINK, rank: breadth_first };
            match self.cover.augment(vertex, strategy, meter)? {
                Augmentation::Made => {}
                failure => return Ok(failure),
            }
        }
        Ok(Augmentation::Made)
    }

    #[inline]
    fn lacking_neighbour(&mut self, vertex: Vertex) -> Option<Vertex> {
        let cover = &self.cover;
        let mut lacking = cover
            .graph
            .neighbours(vertex)
            .iter()
            .copied()
            .filter(|&next| cover.missing_links(next) > 0 && !cover.is_linked(vertex, next));
        if self.takes_first {
            lacking.next()
        } else {
            // The least of random keys is a random choice.
            lacking.min_by_key(|_| self.random.u32(..))
        }
    }

    /// Finishes the cover, by searches of any length from the vertices that still lack links.
    fn fill_from_afar(
        mut self,
        mut lacking: Vec<(Vertex, Place)>,
        meter: &mut Meter,
    ) -> Result<Covering<'a>, Stop> {
        let instance = self.instance;
        loop {
            lacking.retain(|&(vertex, _)| self.cover.missing_links(vertex) > 0);
            let Some((source, place)) = self.random.pick(lacking.iter().copied()) else {
                debug_assert!(self.cover.is_whole());
                return Ok(Covering::Found(self.cover));
            };

            // With no partner in sight, the search just spreads out from its source.
            let partners = lacking.iter().filter(|&&(other, _)| can_pair(instance, source, other));
            let places = partners.map(|&(_, place)| place);
            let target =
                places.min_by_key(|&other| squared_distance(place, other)).unwrap_or(place);

            let rank = &mut |vertex, _| squared_distance(instance.place(vertex), target);
            let strategy = Strategy { most_steps: usize::MAX, kept: NO_LINK, rank };
            match self.cover.augment(source, strategy, meter)? {
                Augmentation::Made => {}
                Augmentation::Impossible => return Ok(Covering::Impossible),
                Augmentation::Undecided => {
                    return Ok(Covering::Undecided { steps: self.cover.search_steps() });
                }
            }
        }
    }
}

/// An augmenting path has an odd length, so on a coloured board its ends differ in colour.
#[inline]
fn can_pair(instance: &Instance, source: Vertex, other: Vertex) -> bool {
    match &instance.colours {
        Some(colours) => colours[other as usize] != colours[source as usize],
        None => other != source,
    }
}

#[inline]
fn squared_distance(a: Place, b: Place) -> u64 {
    ((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)) as u64
}
