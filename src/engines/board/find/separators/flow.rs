//! The fewest vertices that part two places of a graph, by augmenting paths (Menger's theorem).
//!
//! Each vertex has an *entrance* and an *exit*, with room for one path between them. When no more
//! paths fit, the cut is the vertices whose entrance can still be reached, but not their exit.

use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{Graph, NONE, Vertex};

/// Each vertex of a cut takes a search of the graph, and a large cut is seldom of use.
const MOST_CUT: usize = 8;

/// Twice a vertex for its entrance, and 1 more for its exit.
type Door = u32;

struct Flow<'a> {
    graph: &'a Graph,
    sources: Vec<Vertex>,
    is_sink: Vec<bool>,
    /// For each vertex on a path, the one before it.
    previous: Vec<Vertex>,
    /// For each door that the last search reached, the one that it came from.
    parents: Vec<Door>,
}

/// Between the `size` vertices nearest to each centre. `None` if those touch, or the cut is large.
pub fn least_cut(
    graph: &Graph,
    centres: [Vertex; 2],
    size: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let (sources, _) = ball(graph, centres[0], size);
    let (_, is_sink) = ball(graph, centres[1], size);
    let touches_sink = |source: &Vertex| {
        graph.neighbours(*source).iter().chain([source]).any(|&near| is_sink[near as usize])
    };
    if sources.iter().any(touches_sink) {
        return Ok(None);
    }

    let previous = vec![NONE; graph.len()];
    let mut flow = Flow { graph, sources, is_sink, previous, parents: vec![NONE; 2 * graph.len()] };
    for _ in 0..=MOST_CUT {
        match flow.search(meter)? {
            Some(last) => flow.augment(last),
            None => return Ok(Some(flow.cut())),
        }
    }
    Ok(None)
}

/// The vertices as a list and as a table.
fn ball(graph: &Graph, centre: Vertex, size: usize) -> (Vec<Vertex>, Vec<bool>) {
    let mut is_member = vec![false; graph.len()];
    is_member[centre as usize] = true;
    let mut members = vec![centre];

    for index in 0..size {
        let Some(&vertex) = members.get(index) else { break };
        for &next in graph.neighbours(vertex) {
            if members.len() < size && !std::mem::replace(&mut is_member[next as usize], true) {
                members.push(next);
            }
        }
    }
    (members, is_member)
}

fn entrance(vertex: Vertex) -> Door {
    2 * vertex
}

fn exit(vertex: Vertex) -> Door {
    2 * vertex + 1
}

impl Flow<'_> {
    /// The exit from which one more path can step into the sink.
    fn search(&mut self, meter: &mut Meter) -> Result<Option<Door>, Stop> {
        self.parents.fill(NONE);
        let mut queue: Vec<Door> = self.sources.iter().copied().map(exit).collect();
        for &source in &self.sources {
            self.parents[entrance(source) as usize] = entrance(source);
            self.parents[exit(source) as usize] = exit(source);
        }

        let mut done = 0;
        while let Some(&door) = queue.get(done) {
            meter.poll()?;
            done += 1;
            let vertex = door / 2;
            let previous = self.previous[vertex as usize];
            let mut reach = |next: Door| {
                if self.parents[next as usize] == NONE {
                    self.parents[next as usize] = door;
                    queue.push(next);
                }
            };

            // A path that is there already can be followed backwards, which reroutes it.
            if door == entrance(vertex) {
                reach(exit(if previous == NONE { vertex } else { previous }));
                continue;
            }
            if previous != NONE {
                reach(entrance(vertex));
            }
            for &next in self.graph.neighbours(vertex) {
                if self.is_sink[next as usize] {
                    return Ok(Some(door));
                }
                reach(entrance(next));
            }
        }
        Ok(None)
    }

    fn augment(&mut self, mut door: Door) {
        while self.parents[door as usize] != door {
            let parent = self.parents[door as usize];
            let vertex = door / 2;
            if door == entrance(vertex) {
                self.previous[vertex as usize] =
                    if parent == exit(vertex) { NONE } else { parent / 2 };
            }
            door = parent;
        }
    }

    fn cut(&self) -> Vec<Vertex> {
        let is_reached = |door: Door| self.parents[door as usize] != NONE;
        let vertices = self.graph.vertices();
        vertices.filter(|&at| is_reached(entrance(at)) && !is_reached(exit(at))).collect()
    }
}
