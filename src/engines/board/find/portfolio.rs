//! All methods for one instance, in a race.
//!
//! The instance is first cut down to its kernel. If two vertices turn out to hold it together, it
//! is replaced by two *parts*, each with a race of its own. Every part must have a Hamiltonian
//! cycle, and those cycles make one of the whole. The parts take turns too, since one may be hard
//! while another is quickly seen to have none.

use std::sync::Arc;

use fastrand::Rng;

use super::instance::Instance;
use super::kernel::Kernel;
use super::links::{Links, UNLINKED, add_link};
use super::merge::{Merged, find_by_merging};
use super::narrow::{Edges, Sweep, Swept};
use super::race::{Race, Share, Turn};
use super::rotate::Rotations;
use super::separators::pieces::Pieces;
use super::separators::{Separation, Separators};
use super::subtours::Subtours;
use crate::budget::{Meter, Stop};
use crate::engines::board::graph::{NONE, Vertex};
use crate::engines::sat::Effort;

/// After a second or two, each core beyond two gets a SAT solver with a seed of its own.
const EFFORT_BEFORE_MORE_SOLVERS: Effort = 50_000_000;
const MOST_MORE_SOLVERS: usize = 30;

/// Merging goes on for a while after each gain, so it is given one part in so many of its balance.
const IDLE_DIVISOR: Effort = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Methods {
    All,
    OnlySat,
}

pub enum Settled {
    Cycle(Vec<Links>),
    NoCycle,
}

pub struct Portfolio {
    methods: Methods,
    seed: u64,
    open_parts: Vec<Part>,
    /// What the finished parts have chosen.
    links: Vec<Links>,
    has_no_cycle: bool,
}

struct Part {
    instance: Arc<Instance>,
    kernel: Arc<Kernel>,
    /// For each vertex, its number in the whole, or `NONE` if it stands for other parts.
    origins: Vec<Vertex>,
    race: Race<Finding>,
    has_more_solvers: bool,
}

enum Finding {
    Cycle(Vec<Links>),
    NoCycle,
    /// Without these two vertices the graph is in pieces.
    Pair([Vertex; 2]),
}

impl Portfolio {
    pub fn new(
        instance: Instance,
        methods: Methods,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let links = vec![UNLINKED; instance.graph.len()];
        let mut portfolio =
            Self { methods, seed, open_parts: Vec::new(), links, has_no_cycle: false };
        let origins = instance.graph.vertices().collect();
        portfolio.add_part(instance, origins, meter)?;
        Ok(portfolio)
    }

    /// Goes on until every part has had rounds of so much effort in all.
    pub fn run(&mut self, effort: Effort, meter: &mut Meter) -> Result<Option<Settled>, Stop> {
        while !self.has_no_cycle {
            let parts = self.open_parts.iter().enumerate();
            let Some((elapsed, index)) = parts.map(|(at, part)| (part.race.elapsed, at)).min()
            else {
                return Ok(Some(Settled::Cycle(std::mem::take(&mut self.links))));
            };
            if elapsed >= effort {
                return Ok(None);
            }

            let part = &mut self.open_parts[index];
            // A seed is meant to give the same tour on any machine.
            if elapsed >= EFFORT_BEFORE_MORE_SOLVERS && self.seed == 0 {
                part.use_spare_cores(meter);
            }
            if let Some(finding) = part.race.round(meter)? {
                let part = self.open_parts.remove(index);
                self.apply(&part, finding, meter)?;
            } else if let Some(shortage) = part.race.shortages().next().flatten() {
                // Without the first SAT solver, the race might never end.
                return Err(shortage);
            }
        }
        Ok(Some(Settled::NoCycle))
    }

    fn apply(&mut self, part: &Part, finding: Finding, meter: &mut Meter) -> Result<(), Stop> {
        match finding {
            Finding::NoCycle => self.has_no_cycle = true,
            Finding::Pair(pair) => self.split(part, pair, meter)?,
            Finding::Cycle(links) => {
                for (own, &a) in links.iter().zip(&part.origins) {
                    for b in own.map(|next| part.origins[next as usize]) {
                        if a < b && b != NONE {
                            add_link(&mut self.links, [a, b]);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn split(&mut self, part: &Part, pair: [Vertex; 2], meter: &mut Meter) -> Result<(), Stop> {
        let all: Vec<Vertex> = part.instance.graph.vertices().collect();
        let mut pieces = Pieces::without(&part.instance.graph, &all, pair.into(), meter)?;
        // A forced path between the two is a third piece, though the kernel has it as an edge.
        if pieces.count() > 2 {
            self.has_no_cycle = true;
            return Ok(());
        }

        for mut members in pieces.halves(&all) {
            members.extend(pair);
            members.sort_unstable();
            let origins = members.iter().map(|&member| part.origins[member as usize]);
            let half = part.instance.half(&members, pair, meter)?;
            self.add_part(half, origins.chain([NONE]).collect(), meter)?;
        }
        Ok(())
    }

    fn add_part(
        &mut self,
        mut instance: Instance,
        origins: Vec<Vertex>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // On a folded board every edge counts for the parity, so none can be put aside.
        let kernel = if instance.case.needs_odd() {
            Some(Kernel::untouched(&instance.graph))
        } else {
            Kernel::of(&instance.graph, meter)?
        };
        let Some(kernel) = kernel.map(Arc::new) else {
            self.has_no_cycle = true;
            return Ok(());
        };
        instance.graph = Arc::new(kernel.remaining(&instance.graph, meter)?);

        let instance = Arc::new(instance);
        let mut part =
            Part { instance, kernel, origins, race: Race::new(), has_more_solvers: false };
        part.enter_sat(0);
        if self.methods == Methods::All {
            part.enter_structure(self.seed, meter)?;
            part.enter_local_searches(self.seed);
        }
        self.open_parts.push(part);
        Ok(())
    }
}

impl Part {
    fn enter_sat(&mut self, seed: u32) {
        let mut subtours = Subtours::new(self.instance.clone(), self.kernel.clone(), seed);
        let share = if seed == 0 { Share::Whole } else { Share::Double };
        self.race.enter("sat", share, move |balance, meter| {
            let turn = subtours.run(balance, meter)?;
            Ok(turn.map(|cycle| cycle.map_or(Finding::NoCycle, Finding::Cycle)))
        });
    }

    /// One core is for the first solver, and one for all other methods.
    fn use_spare_cores(&mut self, meter: &Meter) {
        if !std::mem::replace(&mut self.has_more_solvers, true) {
            let spare = meter.budget().use_threads().saturating_sub(2).min(MOST_MORE_SOLVERS);
            for seed in 1..=spare as u32 {
                self.enter_sat(seed);
            }
        }
    }

    /// The sweep and the search for separators. Neither knows of parity, so on a folded board they
    /// serve only to refute.
    fn enter_structure(&mut self, seed: u64, meter: &mut Meter) -> Result<(), Stop> {
        let (instance, kernel) = (self.instance.clone(), self.kernel.clone());
        let graph = kernel.contracted(meter)?;
        let members = graph.vertices().filter(|&vertex| kernel.needs(vertex) > 0).collect();
        let can_split = !instance.case.needs_odd();

        let is_forced = |[a, b]: [Vertex; 2]| kernel.mates[a as usize] == b;
        let mut sweep = Sweep::new(Edges::new(graph.clone(), kernel.open, is_forced), seed);
        self.race.enter("frontier", Share::Whole, move |balance, meter| {
            Ok(sweep.run(balance, meter)?.filter_map(|swept| match swept {
                Swept::Cycle(edges) => {
                    let links = kernel.links_with(edges);
                    instance.accepts(&links).then_some(Finding::Cycle(links))
                }
                Swept::NoCycle => Some(Finding::NoCycle),
            }))
        });

        let mut separators = Separators::new(Arc::new(graph), members, 0, seed);
        self.race.enter("connectivity", Share::Half, move |balance, meter| {
            Ok(separators.run(balance, meter)?.filter_map(|separation| match separation {
                Separation::TooManyPieces(_) => Some(Finding::NoCycle),
                Separation::Halves { pair, .. } => can_split.then_some(Finding::Pair(pair)),
            }))
        });
        Ok(())
    }

    fn enter_local_searches(&mut self, seed: u64) {
        let instance = self.instance.clone();
        let mut random = Rng::with_seed(seed);
        self.race.enter("cycle-cover", Share::Whole, move |balance, meter| {
            while balance.left() > 0 {
                let effort = balance.left() / IDLE_DIVISOR;
                match find_by_merging(&instance, random.u64(1..), effort, meter)? {
                    Merged::Cycle(links) => return Ok(Turn::Found(Finding::Cycle(links))),
                    Merged::NoCover => return Ok(Turn::Found(Finding::NoCycle)),
                    Merged::Stalled(spent) => balance.spend(spent),
                }
            }
            Ok(Turn::Paused)
        });

        let instance = self.instance.clone();
        let mut rotations = Rotations::new(self.kernel.clone(), seed);
        self.race.enter("rotations", Share::Whole, move |balance, meter| {
            let turn = rotations.run(balance, meter)?;
            Ok(turn.filter_map(|links| instance.accepts(&links).then_some(Finding::Cycle(links))))
        });
    }
}
