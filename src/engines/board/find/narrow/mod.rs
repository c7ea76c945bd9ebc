//! A frontier sweep that finds one Hamiltonian cycle of a narrow graph, or shows that it has none.
//!
//! # Idea
//!
//! A *table* stands for a set of edges. Its *frontier* is the vertices that have edges both in the
//! set and outside it. The table lists the *states* that a cycle could leave there: which of those
//! vertices have no edge of the set, which have two, and which are the two ends of a path.
//!
//! Each edge starts as a table of its own. A *join* makes one table of two, by trying their states
//! against each other. The sweep that counts tours only ever adds edges to one table. Here the
//! joins form any tree, so the graph may branch: it need only have a small treewidth.
//!
//! # Invariant
//!
//! A table has every state of a choice among its edges that takes the forced ones, gives each
//! vertex behind the frontier two, and closes no cycle, but for states that can be seen to lead
//! nowhere. So an empty table proves that there is no Hamiltonian cycle, unless its own join has
//! closed one. A sweep that is not for a proof also leaves out states that others can stand for.
//! Each state remembers one pair that it came from, and that gives the cycle's edges.
//!
//! # Source
//!
//! This is the plain dynamic programme on a tree decomposition. Ziobro and Pilipczuk (2018) found
//! it enough for most narrow graphs in "Finding Hamiltonian cycle in graphs of bounded treewidth".
//!
//! | File | Job |
//! |---|---|
//! | `frontier` | The edges, and the frontier of a set of them |
//! | `orders`, `plan` | Orders of the vertices; the joins that follow from one, and their cost |
//! | `state`, `join` | States, and which of them others can stand for; one join |

mod frontier;
mod join;
mod orders;
mod plan;
mod state;

use fastrand::Rng;

use super::race::{Balance, Turn};
use crate::budget::{Meter, Stop};
use crate::engines::board::graph::Vertex;
use crate::engines::sat::Effort;
pub use frontier::Edges;
pub use join::Mark;
use join::{Join, Origin, Table};
use plan::Plan;

/// What an order and its plan cost.
const PLANNING_EFFORT_PER_EDGE: Effort = 60;

/// Planning goes on until the best plan costs less than so many times the planning so far.
const WORTH_MORE_PLANNING: f64 = 8.0;
const MOST_PLANS: u64 = 24;

/// If the first so many orders are all too wide, the graph is taken to be.
const PLANS_TO_FIND_ONE: u64 = 2;

/// A plan that is guessed to cost more would take hours.
const HOPELESS_COST: f64 = 1e13;

/// The sweep retires if a table grows beyond this.
const MOST_STATES: usize = 8_000_000;

/// The edges are tables `0..n`, and each join makes the next.
pub type TableId = usize;

pub enum Swept {
    /// The edges of a Hamiltonian cycle, but for the forced ones.
    Cycle(Vec<[Vertex; 2]>),
    /// The table of the last join is empty.
    NoCycle,
}

pub struct Sweep {
    edges: Edges,
    /// The vertices whose edges it takes.
    region: Vec<Vertex>,
    /// Whether the tables are kept after use.
    keeps_tables: bool,
    random: Rng,
    plans_tried: u64,
    plan: Option<Plan>,
    /// The result of each join so far.
    tables: Vec<Table>,
    origins: Vec<Vec<Origin>>,
    join: Option<Join>,
}

impl Sweep {
    /// A sweep of the whole graph.
    pub fn new(edges: Edges, seed: u64) -> Self {
        let region = edges.graph.vertices().filter(|&at| edges.graph.degree(at) > 0).collect();
        Self {
            edges,
            region,
            keeps_tables: false,
            random: Rng::with_seed(seed),
            plans_tried: 0,
            plan: None,
            tables: Vec::new(),
            origins: Vec::new(),
            join: None,
        }
    }

    /// A sweep of the edges at some vertices, whose tables can be read afterwards.
    pub fn for_proof(edges: Edges, region: Vec<Vertex>) -> Self {
        Self { region, keeps_tables: true, ..Self::new(edges, 0) }
    }

    pub fn run(&mut self, balance: &mut Balance, meter: &mut Meter) -> Result<Turn<Swept>, Stop> {
        while self.wants_another_plan() {
            if !balance.affords(self.planning_effort()) {
                return Ok(Turn::Paused);
            }
            self.try_plan(meter)?;
        }
        if self.plan.as_ref().is_none_or(|plan| plan.cost > HOPELESS_COST) {
            return Ok(Turn::Retired);
        }
        self.make_joins(balance, meter)
    }

    fn planning_effort(&self) -> Effort {
        PLANNING_EFFORT_PER_EDGE * self.edges.list.len() as Effort
    }

    fn wants_another_plan(&self) -> bool {
        let Some(plan) = &self.plan else { return self.plans_tried < PLANS_TO_FIND_ONE };
        let spent = (self.plans_tried * self.planning_effort()) as f64;
        self.plans_tried < MOST_PLANS && plan.cost > WORTH_MORE_PLANNING * spent
    }

    fn try_plan(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let make_order =
            if self.plans_tried.is_multiple_of(2) { orders::by_degree } else { orders::by_growth };
        self.plans_tried += 1;

        if let Some(order) = make_order(&self.edges.graph, &self.region, &mut self.random, meter)?
            && let Some(plan) = Plan::new(&self.edges, &order, meter)?
            && self.plan.as_ref().is_none_or(|best| plan.cost < best.cost)
        {
            self.plan = Some(plan);
        }
        Ok(())
    }

    fn operands(&self, join: usize) -> Option<[TableId; 2]> {
        self.plan.as_ref()?.joins.get(join).copied()
    }

    fn make_joins(
        &mut self,
        balance: &mut Balance,
        meter: &mut Meter,
    ) -> Result<Turn<Swept>, Stop> {
        while let Some(operands) = self.operands(self.tables.len()) {
            let mut join = match self.join.take() {
                Some(join) => join,
                None => {
                    let tables = operands.map(|id| self.take_table(id));
                    Join::new(&self.edges, tables, balance, meter)?
                }
            };
            if let Some(origin) = join.run(balance, meter)? {
                return Ok(Turn::Found(Swept::Cycle(self.trace(operands, origin))));
            }
            if join.len() > MOST_STATES {
                break;
            }
            if !join.is_finished() {
                self.join = Some(join);
                return Ok(Turn::Paused);
            }

            let (table, origins) = join.finish(!self.keeps_tables);
            self.tables.push(table);
            self.origins.push(origins);
            if self.origins.last().is_some_and(Vec::is_empty) {
                return Ok(Turn::Found(Swept::NoCycle));
            }
        }
        Ok(Turn::Retired)
    }

    fn take_table(&mut self, id: TableId) -> Table {
        match id.checked_sub(self.edges.list.len()) {
            None => Table::of_edge(&self.edges, id),
            Some(join) if self.keeps_tables => self.tables[join].clone(),
            Some(join) => std::mem::take(&mut self.tables[join]),
        }
    }

    /// The free edges that were chosen for these states of two tables.
    fn trace(&self, operands: [TableId; 2], origin: Origin) -> Vec<[Vertex; 2]> {
        let mut chosen = Vec::new();
        let mut waiting: Vec<(TableId, u32)> = operands.into_iter().zip(origin).collect();
        while let Some((id, state)) = waiting.pop() {
            match id.checked_sub(self.edges.list.len()) {
                Some(join) => {
                    let operands = self.operands(join).expect("the join was made");
                    waiting.extend(operands.into_iter().zip(self.origins[join][state as usize]));
                }
                None if state == join::TAKEN && !self.edges.is_forced[id] => {
                    chosen.push(self.edges.list[id]);
                }
                None => {}
            }
        }
        chosen
    }

    /// The joins that the last one rests on, in order: each with its own id, its operands and its
    /// result. Only for a sweep that keeps its tables.
    pub fn needed_joins(&self) -> Vec<(TableId, [TableId; 2], &Table)> {
        let first_join = self.edges.list.len();
        let mut needed = Vec::new();
        let mut waiting = vec![first_join + self.tables.len() - 1];
        while let Some(id) = waiting.pop() {
            if let Some(join) = id.checked_sub(first_join) {
                let operands = self.operands(join).expect("the join was made");
                needed.push((id, operands, &self.tables[join]));
                waiting.extend(operands);
            }
        }
        needed.sort_unstable_by_key(|&(id, ..)| id);
        needed
    }
}
