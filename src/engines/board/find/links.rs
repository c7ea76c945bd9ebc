//! A set of edges with at most two at each vertex. An edge of the set is called a *link*.

use crate::engines::board::graph::{NONE, Vertex};

/// The two vertices that one is linked to, in no order. `NONE` stands for a missing link.
pub type Links = [Vertex; 2];

pub const UNLINKED: Links = [NONE; 2];

/// The vertices of one ring, from `start` on and away from its neighbour `behind`.
pub fn follow(links: &[Links], start: Vertex, behind: Vertex) -> impl Iterator<Item = Vertex> {
    let step = move |&(behind, at): &(Vertex, Vertex)| {
        let [first, second] = links[at as usize];
        debug_assert!(behind == first || behind == second, "both ends know of a link");

        // Whichever of the two is not behind.
        let next = first ^ second ^ behind;
        (next != start).then_some((at, next))
    };
    std::iter::successors(Some((behind, start)), step).map(|(_, at)| at)
}

/// Both ends must lack a link.
pub fn add_link(links: &mut [Links], [a, b]: [Vertex; 2]) {
    replace_link(links, a, NONE, b);
    replace_link(links, b, NONE, a);
}

/// Changes one end only.
#[inline]
pub fn replace_link(links: &mut [Links], vertex: Vertex, old: Vertex, new: Vertex) {
    let own = &mut links[vertex as usize];
    debug_assert!(own.contains(&old));
    own[usize::from(own[0] != old)] = new;
}

/// How many more the vertex can take.
#[inline]
pub fn missing(links: Links) -> usize {
    links.iter().filter(|&&link| link == NONE).count()
}

/// The links of a ring through all vertices, in this order.
pub fn of_ring(ring: &[Vertex]) -> Vec<Links> {
    let mut links = vec![UNLINKED; ring.len()];
    for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        add_link(&mut links, [a, b]);
    }
    links
}
