//! Chooses the next tasks, by a walk of the top tree.
//!
//! The aim is to hand out what one thread would come to anyway. So the walk starts as df-pn does.
//! Where it hands out a couple, or finds one that is out already, it supposes that this will end as
//! expected, and goes on to the next option. Its *need* is the chance that the option is still
//! wanted then. After a likely winning move that is small, and among the options of a couple that
//! looks lost it is nearly 1. The walk turns back where the need is too small, and only if that
//! leaves threads idle is it made again with a lower bar.
//!
//! Under misère play, many couples that look lost turn out to be won, and one thread never gets to
//! their dearer options. So there the need also falls with an option's cost beside the best one's.

use rustc_hash::FxHashSet;

use super::ledger::{self, Bundle, Ledger};
use super::messages::Task;
use crate::common::stack::with_stack;
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::search::expansion::Expansion;
use crate::engines::spots::search::node::{Couple, Node};
use crate::engines::spots::search::numbers::ProofNumbers;
use crate::engines::spots::search::prover::{Halt, Prover};
use crate::engines::spots::search::rules::Rules;
use crate::engines::spots::search::selection::Choice;

/// The bar of each pass of a walk. Below the last, a task costs home more time than it saves.
const LEAST_NEEDS: [f32; 3] = [0.5, 0.2, 0.05];

/// A task's least expansions grow by this part of what it has had before.
const LEAST_GROWTH: f32 = 0.05;

/// A task counts so many times its expected expansions toward a full bundle. It may take far more,
/// and a job that runs out of expansions brings its last tasks back untouched.
const WORK_MARGIN: f32 = 4.0;

/// Prospects can displace each other in a node, and so send a walk back and forth for ever. After
/// so many returns it heeds no threshold.
const MOST_RETURNS: u32 = 1000;

pub struct Walk<'w, 'r, 'a, R: Rules> {
    prover: &'w mut Prover<'r, 'a, R>,
    ledger: &'w mut Ledger,
    wanted: usize,
    bundles: Vec<Bundle>,
    /// The first that still takes tasks.
    open: usize,
    least_need: f32,
    /// The couples that have given all the tasks that are needed enough.
    exhausted: FxHashSet<(*const Node, Heap)>,
    returns: u32,
}

enum Visit {
    /// The couple is settled, or has reached its thresholds. So the one above must choose again.
    Changed,
    /// It has nothing more to hand out, or nothing more is wanted.
    Exhausted,
}

impl<'w, 'r, 'a, R: Rules> Walk<'w, 'r, 'a, R> {
    pub fn new(prover: &'w mut Prover<'r, 'a, R>, ledger: &'w mut Ledger, wanted: usize) -> Self {
        let exhausted = FxHashSet::default();
        let bundles = Vec::new();
        Self { prover, ledger, wanted, bundles, open: 0, least_need: 0.0, exhausted, returns: 0 }
    }

    /// Up to as many bundles as are wanted. Those that were made before a halt are given too.
    pub fn bundles(mut self, root: Couple<'a>) -> (Vec<Bundle>, Result<(), Halt>) {
        let mut visit = self.pass(root, LEAST_NEEDS[0]);
        if let Ok(Visit::Exhausted) = visit {
            self.ledger.adjust_grain(self.wanted, self.bundles.len());
        }
        for &least_need in &LEAST_NEEDS[1..] {
            if matches!(visit, Ok(Visit::Exhausted)) && !self.is_done() {
                visit = self.pass(root, least_need);
            }
        }
        // Home is about to wait for a job, so there must be one.
        if matches!(visit, Ok(Visit::Exhausted)) && self.ledger.tasks_out() == 0 {
            visit = self.pass(root, 0.0);
        }
        (self.bundles, visit.map(drop))
    }

    fn pass(&mut self, root: Couple<'a>, least_need: f32) -> Result<Visit, Halt> {
        self.least_need = least_need;
        self.exhausted.clear();
        let visit = self.visit(root, 1.0, ProofNumbers::INFINITE);
        // More doubtful tasks are for threads that would be idle, and not to fill a bundle.
        self.open = self.bundles.len();
        visit
    }

    fn is_done(&self) -> bool {
        self.open == self.wanted
    }

    fn visit(
        &mut self,
        couple: Couple<'a>,
        need: f32,
        limits: ProofNumbers,
    ) -> Result<Visit, Halt> {
        let identity = (std::ptr::from_ref(couple.node), couple.heap);
        if self.exhausted.contains(&identity) {
            return Ok(Visit::Exhausted);
        }

        let first_bundle = self.open;
        let tasks_before = self.ledger.tasks_out();
        let visit = with_stack(|| self.visit_options(couple, need, limits));
        if self.ledger.tasks_out() > tasks_before {
            let bundles = &mut self.bundles[first_bundle..];
            self.ledger.add_above(ledger::name(couple), bundles.len());
            for bundle in bundles {
                bundle.above.push(ledger::name(couple));
            }
        }

        if let Ok(Visit::Exhausted) = visit {
            self.exhausted.insert(identity);
        }
        visit
    }

    fn visit_options(
        &mut self,
        couple: Couple<'a>,
        need: f32,
        thresholds: ProofNumbers,
    ) -> Result<Visit, Halt> {
        let Some(expansion) = self.prover.expansion_unless_settled(couple)? else {
            return Ok(Visit::Changed);
        };
        let mut options = self.prover.options(couple, &expansion);

        'choose: loop {
            let Some(best) = self.prover.choose(couple, &mut options)? else {
                return Ok(Visit::Changed);
            };
            if best.prospect.numbers.reach(thresholds) && self.returns < MOST_RETURNS {
                self.returns += 1;
                return Ok(Visit::Changed);
            }

            // The couple is lost, or else it is won by an option that has not been passed yet.
            let lost = best.prospect.chance;
            let mut none_wins = 1.0;
            for choice in options.in_order(best) {
                let mut need = need * (lost + (1.0 - lost) * none_wins);
                if !R::HAS_SURE_FORECASTS && choice.cost() > best.cost() {
                    need *= best.cost() / choice.cost();
                }
                if need < self.least_need {
                    break;
                }
                match self.follow(couple, &expansion, &choice, need, thresholds)? {
                    Visit::Changed => continue 'choose,
                    Visit::Exhausted if self.is_done() => break,
                    Visit::Exhausted => none_wins *= 1.0 - choice.chance_to_win().min(1.0),
                }
            }
            return Ok(Visit::Exhausted);
        }
    }

    /// Goes down into the couple that an option needs next, or hands that out.
    fn follow(
        &mut self,
        couple: Couple<'a>,
        expansion: &Expansion,
        choice: &Choice,
        need: f32,
        thresholds: ProofNumbers,
    ) -> Result<Visit, Halt> {
        let step = choice.step();
        let next = self.prover.enter_step(couple, expansion, step)?;
        let name = ledger::name(next);
        if self.ledger.is_out(&name) {
            return Ok(Visit::Exhausted);
        }

        let thresholds = choice.step_thresholds(thresholds);
        let ProofNumbers { proof, disproof } = step.prospect.numbers;
        let (expected, past) = (proof.min(disproof), next.node.work() as f32);
        let size = expected.max(past);
        if self.ledger.is_in_top_tree(&name, size) {
            return self.visit(next, need, thresholds);
        }

        let least = self.ledger.least_expansions() + LEAST_GROWTH * past;
        let task =
            Task { key: name.0.clone(), heap: name.1, thresholds, least_expansions: least as u32 };
        self.hand_out(task, WORK_MARGIN * expected.min(least));
        self.ledger.add_task(name, size);
        Ok(Visit::Exhausted)
    }

    fn hand_out(&mut self, task: Task, work: f32) {
        self.bundles.resize_with(self.open + 1, Bundle::default);
        let bundle = &mut self.bundles[self.open];
        bundle.tasks.push(task);
        bundle.work += work.max(1.0);
        self.open += usize::from(bundle.work >= self.ledger.bundle_work());
    }
}
