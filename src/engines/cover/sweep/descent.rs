//! Listing by a sweep: depth first, with a table of the states from which nothing was found.

use rustc_hash::FxHashSet;

use super::plan::{Plan, State};
use crate::budget::Stop;
use crate::engines::cover::turn::{Event, Lister, Turn};

/// The work of one look-up in the table.
const LOOK_UP: usize = 24;

/// A larger table costs more in waiting for memory than it saves.
const MOST_BYTES: usize = 256 << 20;

pub struct Descent<const W: usize> {
    plan: Plan<W>,
    path: Vec<Node<W>>,
    /// So many nodes at the start of the path have led to a solution.
    fruitful: usize,
    dead: FxHashSet<(u32, State<W>)>,
    most_dead: usize,
}

struct Node<const W: usize> {
    step: usize,
    state: State<W>,
    /// The number of its moves that have been tried. The last of them is on the path.
    tried: usize,
}

impl<const W: usize> Descent<W> {
    pub fn new(plan: Plan<W>, memory: usize) -> Self {
        Self {
            path: Vec::from_iter(plan.start().map(|state| Node { step: 0, state, tried: 0 })),
            fruitful: 0,
            dead: FxHashSet::default(),
            most_dead: memory.min(MOST_BYTES) / (3 * size_of::<(u32, State<W>)>()),
            plan,
        }
    }

    fn retreat(&mut self, is_worth_keeping: bool) {
        let node = self.path.pop().expect("the path has a node to leave");
        if self.fruitful > self.path.len() {
            self.fruitful = self.path.len();
        } else if is_worth_keeping {
            if self.dead.len() >= self.most_dead {
                self.dead.clear();
            }
            self.dead.insert((node.step as u32, node.state));
        }
    }
}

impl<const W: usize> Lister for Descent<W> {
    fn advance(&mut self, turn: &mut Turn) -> Result<Event, Stop> {
        while let Some(node) = self.path.last_mut() {
            if turn.is_over() {
                return Ok(Event::Paused);
            }
            if node.step == self.plan.end() {
                self.fruitful = self.path.len();
                self.retreat(false);
                return Ok(Event::Found);
            }

            let before = node.tried;
            let next = self.plan.moves(node.step)[before..].iter().find_map(|made| {
                node.tried += 1;
                self.plan.after(node.step, &node.state, made)
            });
            turn.spend(LOOK_UP + (node.tried - before) * W)?;
            match next {
                // A state in which no move fits is as quickly tried again as looked up.
                None => self.retreat(before > 0),
                Some((step, state)) if self.dead.contains(&(step as u32, state)) => {}
                Some((step, state)) => self.path.push(Node { step, state, tried: 0 }),
            }
        }
        Ok(Event::Exhausted)
    }

    fn solution(&self) -> Vec<u32> {
        self.path.iter().map(|node| self.plan.moves(node.step)[node.tried - 1].option).collect()
    }

    fn name(&self) -> &'static str {
        "frontier"
    }
}
