//! Rates one option of a couple: its prospect, and the couple to search to get on with it.
//!
//! An option is a heap and some lands. Once the solved lands have been folded into the heap, the
//! number of unsolved ones decides:
//!
//! | Unsolved lands | The next step |
//! |---|---|
//! | None | None. The option is lost if the heap is empty, and else won |
//! | One | Search it with the heap |
//! | More | Work toward the nimber of the easiest, by trying its likeliest heap |

use std::sync::atomic::Ordering::Relaxed;

use super::expansion::{Child, Expansion, LandRef, Part};
use super::node::{Node, Outcome};
use super::numbers::{ProofNumbers, Prospect};
use super::table::Table;
use crate::engines::spots::forecast::{ByHeap, Forecast, HEAPS, chances_of_sum, likeliest, place};
use crate::engines::spots::nimber::Heap;

/// The bias of an option that the hints show to be a winning move. It is tiny, so that the search
/// keeps to the proof that they come from: following one halfway is dearer than having none.
const HINTED_BIAS: f32 = 1e-4;
/// Each other thread at work in an option adds so many times its bias, which spreads them out.
const BIAS_PER_VISITOR: f32 = 2.0;

/// An option of a couple, which has not yet been found to be won.
#[derive(Clone, Copy)]
pub struct OpenOption {
    /// The move in the land, or `None` for a move that only shrinks the heap.
    pub child: Option<Child>,
    /// The heap after the move, with the child's own folded in.
    pub heap: Heap,
}

pub enum Rating<'a> {
    Settled(Outcome),
    Open(Candidate<'a>),
}

/// An open option as it stands now.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    /// That of the whole option, which includes the step's.
    pub prospect: Prospect,
    /// How much less promising it is than its numbers say.
    pub bias: f32,
    pub step: Step<'a>,
}

/// The couple to search next for an option.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// `None` for the land whose options are being rated.
    pub land: Option<&'a LandRef>,
    pub heap: Heap,
    pub prospect: Prospect,
    pub purpose: Purpose,
    visitors: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The couple is all that is left of the option, so its outcome is the option's.
    Decide,
    /// A harder land waits, so this one needs its nimber, which is probably the heap.
    ProveNimber,
    /// The same, but it looks quicker to show that the heap is not the nimber, and try another.
    ExcludeNimber,
}

/// Rates the options of one land.
pub struct Rater<'a> {
    table: &'a Table,
    own: Unsolved<'a>,
    expansion: &'a Expansion,
}

/// A land whose nimber is not known, and its node if it has one.
#[derive(Clone, Copy)]
struct Unsolved<'a> {
    /// `None` for the land whose options are being rated.
    land: Option<&'a LandRef>,
    forecast: &'a Forecast,
    node: Option<&'a Node>,
}

/// The unsolved lands of an option but the hardest, of which there is at least one.
struct EasierLands<'a> {
    /// The next step for the easiest.
    first_step: Step<'a>,
    /// The work on the next steps for all of them.
    work: f32,
    /// The chances of the xor of their nimbers, and the xor of their likeliest ones.
    chances: ByHeap,
    likeliest: Heap,
    /// Whether those all come from hints.
    is_hinted: bool,
}

impl Candidate<'_> {
    /// What it is thought to take to show that this option is the winning move.
    #[inline]
    pub fn cost(&self) -> f32 {
        self.prospect.numbers.disproof * self.bias
    }
}

impl<'a> Rater<'a> {
    pub fn new(table: &'a Table, node: &'a Node, expansion: &'a Expansion) -> Self {
        let own = Unsolved { land: None, forecast: &expansion.forecast, node: Some(node) };
        Self { table, own, expansion }
    }

    /// That the land plus the heap is lost, before any look at its options.
    pub fn own_chance(&self, heap: Heap) -> f32 {
        self.own.chances()[place(heap)]
    }

    #[inline]
    pub fn rate(&self, option: OpenOption) -> Rating<'a> {
        match option.child {
            // The same land with a smaller heap.
            None => self.own.rate(option.heap),
            Some(child) => self.rate_land_move(option, child),
        }
    }

    /// Sorts the child's lands into the solved ones, the hardest of the others, and the rest.
    #[inline]
    fn rate_land_move(&self, option: OpenOption, child: Child) -> Rating<'a> {
        let mut heap = option.heap;
        let mut hardest = None;
        let mut easier: Option<EasierLands> = None;

        // The parts come easiest first, so each unsolved one is the hardest so far.
        for Part { land, forecast } in self.expansion.parts_of(child) {
            let node = self.table.resolve(self.expansion, land);
            if let Some(nimber) = node.and_then(Node::nimber) {
                heap ^= nimber;
            } else if let Some(last) =
                hardest.replace(Unsolved { land: Some(land), forecast, node })
            {
                let alone = last.as_easier_land();
                easier = Some(match easier {
                    None => alone,
                    Some(before) => before.and(&alone),
                });
            }
        }

        match (hardest, easier) {
            (None, _) => Rating::Settled(Outcome::of(0, heap)),
            (Some(only), None) => only.rate(heap),
            (Some(hardest), Some(easier)) => Rating::Open(easier.beside(hardest, heap)),
        }
    }
}

impl<'a> Unsolved<'a> {
    /// The option has come down to this land and a heap.
    #[inline]
    fn rate(self, heap: Heap) -> Rating<'a> {
        if let Some(outcome) = self.node.and_then(|node| node.outcome(heap)) {
            return Rating::Settled(outcome);
        }
        let step = self.step(heap, Purpose::Decide);
        let bias = step.bias(self.has_hint(heap));
        Rating::Open(Candidate { prospect: step.prospect, bias, step })
    }

    #[inline]
    fn as_easier_land(&self) -> EasierLands<'a> {
        let chances = self.chances();
        let likeliest = match self.node {
            Some(node) => node.open_heap_near(node.hint().unwrap_or(likeliest(&chances))),
            None => likeliest(&chances),
        };

        let mut first_step = self.step(likeliest, Purpose::ProveNimber);
        let ProofNumbers { proof, disproof } = first_step.prospect.numbers;
        let by_another_heap = proof + self.forecast.work();
        if by_another_heap < disproof {
            first_step.purpose = Purpose::ExcludeNimber;
        }

        let work = disproof.min(by_another_heap);
        EasierLands { first_step, work, chances, likeliest, is_hinted: self.has_hint(likeliest) }
    }

    #[inline]
    fn step(self, heap: Heap, purpose: Purpose) -> Step<'a> {
        let searched = self.node.and_then(|node| node.prospect(heap));
        let prospect = searched
            .unwrap_or_else(|| Prospect::fresh(self.forecast, heap, self.chances()[place(heap)]));

        let visitors = self.node.map_or(0, |node| node.visitors.load(Relaxed));
        Step { land: self.land, heap, prospect, purpose, visitors }
    }

    /// Of each nimber. A hint counts as certain, until it is refuted.
    #[inline]
    fn chances(self) -> ByHeap {
        let Some(node) = self.node else { return self.forecast.chances(0) };
        match node.hint().filter(|&hint| node.outcome(hint).is_none()) {
            Some(hint) => std::array::from_fn(|heap| f32::from(heap == place(hint))),
            None => self.forecast.chances(node.excluded()),
        }
    }

    #[inline]
    fn has_hint(self, nimber: Heap) -> bool {
        self.node.and_then(Node::hint) == Some(nimber)
    }
}

impl<'a> EasierLands<'a> {
    #[inline]
    fn and(self, other: &Self) -> Self {
        Self {
            first_step: self.first_step,
            work: self.work + other.work,
            chances: chances_of_sum(&self.chances, &other.chances),
            likeliest: self.likeliest ^ other.likeliest,
            is_hinted: self.is_hinted && other.is_hinted,
        }
    }

    /// The whole option. The hardest land's heap is not known yet, so only its forecast can count.
    #[inline]
    fn beside(self, hardest: Unsolved, heap: Heap) -> Candidate<'a> {
        let own = hardest.chances();
        let is_matched = |sum: usize| self.chances[sum] * own[place(sum as Heap ^ heap)];
        let chance = (0..HEAPS).map(is_matched).sum();

        let likely_heap = heap ^ self.likeliest;
        let numbers =
            Prospect::fresh(hardest.forecast, likely_heap, chance).numbers.plus(self.work);
        let bias = self.first_step.bias(self.is_hinted && hardest.has_hint(likely_heap));
        Candidate { prospect: Prospect { numbers, chance }, bias, step: self.first_step }
    }
}

impl Step<'_> {
    /// Whether both are for the same option.
    pub fn is(self, other: Self) -> bool {
        self.land.map(std::ptr::from_ref) == other.land.map(std::ptr::from_ref)
            && self.heap == other.heap
    }

    /// That of the option which it is for. That `is_hinted` if the hints alone make it lost.
    #[inline]
    fn bias(&self, is_hinted: bool) -> f32 {
        let crowding = 1.0 + BIAS_PER_VISITOR * f32::from(self.visitors);
        if is_hinted { HINTED_BIAS * crowding } else { crowding }
    }
}
