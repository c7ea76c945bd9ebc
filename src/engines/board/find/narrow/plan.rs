//! The joins that follow from an order of the vertices, and a guess at their cost.
//!
//! For each vertex in turn, all tables that have one of its edges are joined, the smallest first.

use itertools::Itertools;

use super::TableId;
use super::frontier::{Edges, Frontier, MOST_WIDTH};
use super::join::MOST_SLOTS;
use crate::budget::{Meter, Stop};
use crate::common::order::Order;
use crate::common::union_find::UnionFind;
use crate::engines::board::graph::Vertex;

/// What it costs to make a state, in units of about ten nanoseconds.
const COST_PER_STATE: f64 = 8.0;

/// Of all that a frontier could hold, real graphs reach about this power.
const REACHED_POWER: f64 = 0.8;

pub struct Plan {
    pub joins: Vec<[TableId; 2]>,
    pub cost: f64,
}

/// A table before it is made.
#[derive(Default)]
struct Draft {
    id: TableId,
    frontier: Frontier,
    states: f64,
}

impl Plan {
    /// `None` if a frontier gets too wide.
    pub fn new(edges: &Edges, order: &[Vertex], meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let mut plan = Self { joins: Vec::new(), cost: 0.0 };
        let of_edge = |id: TableId| {
            let states = if edges.is_forced[id] { 1.0 } else { 2.0 };
            Draft { id, frontier: Frontier::of_edge(edges, id), states }
        };
        // Each set of edges has its table at its root.
        let mut drafts: Vec<Draft> = (0..edges.list.len()).map(of_edge).collect();
        let mut sets = UnionFind::new(drafts.len());
        let incidence = incidence(edges);

        for &vertex in order {
            meter.poll()?;
            let roots = incidence[vertex as usize].iter().map(|&edge| sets.root(edge));
            let mut roots = roots.sorted_unstable().dedup().collect_vec();
            roots.order_by(|&a, &b| drafts[a].states.total_cmp(&drafts[b].states));

            for (&earlier, &next) in roots.iter().tuple_windows() {
                let operands = [sets.root(earlier), next].map(|at| std::mem::take(&mut drafts[at]));
                let Some(joined) = plan.add_join(edges, operands) else { return Ok(None) };
                sets.unite(earlier, next);
                drafts[sets.root(next)] = joined;
            }
        }
        Ok(Some(plan))
    }

    fn add_join(&mut self, edges: &Edges, [first, second]: [Draft; 2]) -> Option<Draft> {
        let union = first.frontier.union(&second.frontier);
        let slots = union.members.len();
        let frontier = union.advanced(edges);
        if slots > MOST_SLOTS || frontier.members.len() > MOST_WIDTH {
            return None;
        }

        // About half the pairs fail at each vertex that both frontiers have.
        let shared = first.frontier.members.len() + second.frontier.members.len() - slots;
        let pairs = first.states * second.states / f64::from(1_u32 << (shared / 2));
        self.cost += COST_PER_STATE * (first.states + second.states + pairs);

        let id = edges.list.len() + self.joins.len();
        self.joins.push([first.id, second.id]);
        let states = (first.states * second.states).min(capacity(edges, &frontier));
        Some(Draft { id, frontier, states })
    }
}

/// About how many states a frontier has, once many edges lie behind it.
fn capacity(edges: &Edges, frontier: &Frontier) -> f64 {
    let mut patterns = 1.0;
    let mut ends = 0.0;
    for member in &frontier.members {
        let own = i64::from(member.forced)..=i64::from(member.edges.min(2));
        let degrees = own.filter(|degree| edges.degrees(member).contains(degree)).collect_vec();
        patterns *= degrees.len().max(1) as f64;
        if degrees.contains(&1) {
            ends += 1.0 / degrees.len() as f64;
        }
    }
    let pairings: f64 = (1..=ends as u32).rev().skip(1).step_by(2).map(f64::from).product();
    (patterns * pairings).powf(REACHED_POWER)
}

/// Each vertex's edges, by their index.
fn incidence(edges: &Edges) -> Vec<Vec<usize>> {
    let mut incidence = vec![Vec::new(); edges.graph.len()];
    for (index, &edge) in edges.list.iter().enumerate() {
        for end in edge {
            incidence[end as usize].push(index);
        }
    }
    incidence
}
