//! Simple undirected graphs, and what one walk through them tells.

use crate::budget::{Meter, Stop};

pub type Vertex = u32;

/// No vertex; also the distance to one that cannot be reached.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// Where each vertex's neighbours start in `targets`, and one more for the end.
    starts: Vec<usize>,
    targets: Vec<Vertex>,
}

impl Graph {
    /// `list` appends the neighbours of a vertex, in order and each once.
    pub fn build(
        len: usize,
        meter: &mut Meter,
        mut list: impl FnMut(Vertex, &mut Vec<Vertex>),
    ) -> Result<Self, Stop> {
        let mut graph = Self { starts: Vec::with_capacity(len + 1), targets: Vec::new() };
        graph.starts.push(0);
        for vertex in 0..len as Vertex {
            meter.poll()?;
            list(vertex, &mut graph.targets);
            graph.starts.push(graph.targets.len());
        }
        Ok(graph)
    }

    /// Loops and repeats are left out.
    pub fn from_edges(len: usize, edges: &[[Vertex; 2]], meter: &mut Meter) -> Result<Self, Stop> {
        let mut arcs: Vec<_> =
            edges.iter().filter(|[a, b]| a != b).flat_map(|&[a, b]| [(a, b), (b, a)]).collect();
        arcs.sort_unstable();
        arcs.dedup();
        let mut arcs = arcs.into_iter().peekable();
        Self::build(len, meter, |vertex, targets| {
            targets.extend(
                std::iter::from_fn(|| arcs.next_if(|arc| arc.0 == vertex)).map(|arc| arc.1),
            );
        })
    }

    /// `keep` must not depend on the order of its arguments.
    pub fn filtered(
        &self,
        meter: &mut Meter,
        keep: impl Fn(Vertex, Vertex) -> bool,
    ) -> Result<Self, Stop> {
        Self::build(self.len(), meter, |a, targets| {
            targets.extend(self.neighbours(a).iter().filter(|&&b| keep(a, b)))
        })
    }

    /// The graph on these vertices, which are in order, numbered by their places.
    pub fn induced(&self, members: &[Vertex], meter: &mut Meter) -> Result<Self, Stop> {
        let mut places = vec![NONE; self.len()];
        for (&member, place) in members.iter().zip(0..) {
            places[member as usize] = place;
        }
        Self::build(members.len(), meter, |place, targets| {
            let neighbours = self.neighbours(members[place as usize]).iter();
            targets.extend(neighbours.map(|&next| places[next as usize]).filter(|&at| at != NONE));
        })
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    pub fn edge_count(&self) -> usize {
        self.targets.len() / 2
    }

    /// Each once, smaller end first.
    pub fn edges(&self) -> impl Iterator<Item = [Vertex; 2]> {
        self.vertices()
            .flat_map(|a| self.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
    }

    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.targets[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    pub fn degree(&self, vertex: Vertex) -> usize {
        self.neighbours(vertex).len()
    }

    #[inline]
    pub fn has_edge(&self, a: Vertex, b: Vertex) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }

    /// The fewest moves from `start` to each vertex.
    pub fn distances(&self, start: Vertex, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut distances = vec![NONE; self.len()];
        let mut queue = std::collections::VecDeque::from([start]);
        distances[start as usize] = 0;
        while let Some(vertex) = queue.pop_front() {
            meter.poll()?;
            for &next in self.neighbours(vertex) {
                if distances[next as usize] == NONE {
                    distances[next as usize] = distances[vertex as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        Ok(distances)
    }

    /// Two colours such that every edge joins both, if the graph is connected and has them.
    pub fn colouring(&self, meter: &mut Meter) -> Result<Option<Vec<bool>>, Stop> {
        let distances = self.distances(0, meter)?;
        let colours: Vec<bool> = distances.iter().map(|distance| distance % 2 == 1).collect();
        let is_proper = !distances.contains(&NONE)
            && self.edges().all(|[a, b]| colours[a as usize] != colours[b as usize]);
        Ok(is_proper.then_some(colours))
    }

    /// A vertex without which a connected graph falls apart, by Hopcroft and Tarjan's low points.
    pub fn cut_vertex(&self, meter: &mut Meter) -> Result<Option<Vertex>, Stop> {
        let mut depths = vec![NONE; self.len()];
        let mut reached = 1;
        let mut stack: Vec<(Vertex, usize, u32)> = vec![(0, 0, 0)];
        depths[0] = 0;
        while let Some((vertex, tried, low)) = stack.pop() {
            meter.poll()?;
            if let Some(&next) = self.neighbours(vertex).get(tried) {
                stack.push((vertex, tried + 1, low.min(depths[next as usize])));
                if depths[next as usize] == NONE {
                    depths[next as usize] = stack.len() as u32;
                    stack.push((next, 0, NONE));
                    reached += 1;
                }
            } else if let Some((parent, _, parents_low)) = stack.last_mut() {
                let is_cut = if *parent == 0 {
                    reached < self.len()
                } else {
                    low >= depths[*parent as usize]
                };
                if is_cut {
                    return Ok(Some(*parent));
                }
                *parents_low = low.min(*parents_low);
            }
        }
        Ok(None)
    }
}
