//! Settles a couple by running the search in rounds.
//!
//! During a round the threads share the table, and it cannot move. Between rounds one thread has it
//! alone, makes room in it, and saves what has been found. Each round starts again at the root,
//! and the proof numbers in the table lead it straight back to where the last one ended. A store
//! keeps those of the couples that took the most work, so the same holds for a new process.

use std::sync::Mutex;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::forecaster::Forecaster;
use super::journal::{Journal, Results};
use super::memory::{make_room_for_expansions, make_room_for_nodes};
use super::node::{Couple, Node, Outcome};
use super::prover::{Prover, Quota, Round};
use super::rules::Rules;
use super::table::Table;
use crate::budget::{Budget, ProofProgress, Stop, lock};
use crate::common::hash::{Id, short_hash};
use crate::engines::spots::forecast::network::Network;
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::records::Note;

/// Rounds are measured in options made, not in seconds, so that a run on one thread repeats
/// exactly. Most searches end within the first, which is not worth a second thread.
const FIRST_ROUND_OPTIONS: u64 = 30_000;
/// About a second, after which the solved positions are saved.
pub(super) const LATER_ROUND_OPTIONS: u64 = 2_000_000;

/// Searches one game, and keeps its table from one question to the next.
pub struct Searcher<R> {
    pub rules: R,
    pub network: Network,
    pub journal: Journal,
    pub table: Table,
    /// How many have been started.
    rounds: u32,
}

impl<R: Rules> Searcher<R> {
    pub fn new(rules: R) -> Self {
        Self {
            rules,
            network: Network::read(R::WEIGHTS),
            journal: Journal::default(),
            table: Table::default(),
            rounds: 0,
        }
    }

    /// Whether the land plus the heap is lost, by this process alone.
    pub(super) fn is_lost_here(
        &mut self,
        key: &[u8],
        heap: Heap,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let mut is_first_round = true;
        loop {
            // Making room may have moved the root, or even forgotten it.
            let root = self.enter(key, budget)?;
            if let Some(outcome) = self.table.node(root).outcome(heap) {
                return Ok(outcome == Outcome::Lost);
            }

            if is_first_round {
                self.run_round(root, heap, 1, FIRST_ROUND_OPTIONS, budget)?;
                is_first_round = false;
            } else {
                let threads = budget.use_threads();
                self.save_and_report(key, heap, budget)?;
                self.run_round(root, heap, threads, LATER_ROUND_OPTIONS, budget)?;
            }
        }
    }

    /// Takes a nimber that an earlier search has proved.
    pub fn assume(&mut self, key: &[u8], nimber: Heap, budget: &Budget) -> Result<(), Stop> {
        let id = self.enter(key, budget)?;
        let node = self.table.node(id);
        self.journal.solved += u64::from(node.nimber().is_none());
        node.set_nimber(nimber);
        Ok(())
    }

    /// Takes what an earlier search has found out about a land that it did not solve.
    pub fn restore(&mut self, note: &Note, budget: &Budget) -> Result<(), Stop> {
        let id = self.enter(note.key, budget)?;
        self.table.node(id).restore(note);
        Ok(())
    }

    /// Takes a nimber that is only expected.
    pub fn hint(&mut self, key: &[u8], nimber: Heap, budget: &Budget) -> Result<(), Stop> {
        let id = self.enter(key, budget)?;
        self.table.node(id).set_hint(nimber);
        Ok(())
    }

    pub fn forecaster(&self, budget: &Budget) -> Forecaster<'_, R> {
        Forecaster::new(&self.rules, &self.network, budget)
    }

    /// What is known of the land so far.
    pub(super) fn known(&self, key: &[u8]) -> Option<&Node> {
        self.table.get(key)
    }

    /// Each thread may make so many `options`. What it solves is kept even if the round is stopped.
    fn run_round(
        &mut self,
        root: Id,
        heap: Heap,
        threads: usize,
        options: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (round, journal) = self.begin_round(options, budget);
        let root = Couple { node: round.table.node(root), heap };
        let results = Mutex::new(Results::default());

        let result = budget.on_threads(threads, || {
            let mut prover = Prover::new(&round, budget);
            let result = prover.run(root);
            lock(&results).append(prover.take_results());
            result
        });
        journal.add(round.rules, &lock(&results));
        result
    }

    /// A round in which each thread may make so many `options`, and where to note what it finds.
    pub(super) fn begin_round(
        &mut self,
        options: u64,
        budget: &Budget,
    ) -> (Round<'_, R>, &mut Journal) {
        self.rounds += 1;
        let expansion_bytes = make_room_for_expansions(&self.table, self.rounds, budget);
        let quota = Quota { options, expansion_bytes };
        (Round::new(&self.rules, &self.network, &self.table, self.rounds, quota), &mut self.journal)
    }

    /// Between two rounds of the search for a couple.
    pub(super) fn save_and_report(
        &mut self,
        key: &[u8],
        heap: Heap,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.journal.save()?;
        budget.set_proof_progress(self.progress(key, heap, budget)?);
        Ok(())
    }

    /// Counts the different options of a couple, and those that are known to be won.
    fn progress(&self, key: &[u8], heap: Heap, budget: &Budget) -> Result<ProofProgress, Stop> {
        let meter = &mut budget.meter();
        let mut options = FxHashSet::<Vec<Vec<u8>>>::default();
        self.rules.for_each_option(&mut self.rules.scratch(budget), key, |lands| {
            options.insert(lands.iter().sorted_unstable().map(<[u8]>::to_vec).collect());
            meter.poll()
        })?;

        let land_moves = options.iter().filter(|lands| self.is_known_won(lands, heap));
        let heap_moves = (0..heap).filter(|&smaller| self.is_known_won(&[key], smaller));
        Ok(ProofProgress {
            options: options.len() + usize::from(heap),
            refuted: land_moves.count() + heap_moves.count(),
            proved: self.journal.solved,
        })
    }

    /// The id of the land's node, which is made if it is missing.
    pub(super) fn enter(&mut self, key: &[u8], budget: &Budget) -> Result<Id, Stop> {
        self.make_room(budget)?;
        Ok(self.table.intern(short_hash(key), key).expect("there is room for one more node"))
    }

    /// For one more node at least.
    pub(super) fn make_room(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.table.is_full() {
            make_room_for_nodes::<R>(&mut self.table, budget)
        } else {
            Ok(())
        }
    }
}
