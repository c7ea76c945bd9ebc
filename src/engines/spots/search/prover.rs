//! One thread of the search. [`Prover::df_pn`] is the loop at its heart.
//!
//! All threads start at the same root and share the table. Nothing hands out work: an option looks
//! dearer for each thread that is in it, so they spread out by themselves. When one thread settles
//! a couple that others are still below, they are *overtaken*, and climb back to it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::expander::{Expanded, Expander};
use super::expansion::Expansion;
use super::forecaster::Forecaster;
use super::journal::Results;
use super::node::{Couple, Node, Outcome};
use super::numbers::ProofNumbers;
use super::rating::Step;
use super::rules::Rules;
use super::selection::{Choice, OpenOptions, Selection};
use super::table::Table;
use crate::budget::{Budget, Meter, Stop, lock};
use crate::common::stack::with_stack;
use crate::engines::spots::forecast::network::Network;

/// A couple is noted in the store once more after every so many expansions below its land. Less
/// work than that is lost with the process. The notes take a few bytes for each expansion.
const WORK_PER_NOTE: u32 = 32;
/// Prospects can displace each other in a node, and so send a thread back and forth for ever. After
/// so many steps without a gain it heeds no threshold, and goes down until it has made one.
const MOST_IDLE_STEPS: u32 = 1000;

/// What the threads of a round share.
pub struct Round<'a, R> {
    pub rules: &'a R,
    network: &'a Network,
    pub table: &'a Table,
    /// Stamps expansions, so that the stale ones can be told.
    number: u32,
    quota: Quota,
    is_over: AtomicBool,
    /// Counts the couples that were settled while another thread was below their nodes.
    overtakings: AtomicU32,
}

/// A round ends when either of these is used up, or the table is full, or the root is settled.
#[derive(Clone, Copy)]
pub struct Quota {
    /// The options that each thread may make.
    pub options: u64,
    /// The memory that all cached expansions may take.
    pub expansion_bytes: usize,
}

impl<'a, R> Round<'a, R> {
    pub fn new(
        rules: &'a R,
        network: &'a Network,
        table: &'a Table,
        number: u32,
        quota: Quota,
    ) -> Self {
        Self {
            rules,
            network,
            table,
            number,
            quota,
            is_over: AtomicBool::new(false),
            overtakings: AtomicU32::new(0),
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }
}

/// Why a thread leaves a couple that is neither settled nor at its thresholds.
pub enum Halt {
    Stopped(Stop),
    RoundOver,
    /// Another thread has settled the couple at this depth of the path.
    Overtaken {
        depth: usize,
    },
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub struct Prover<'r, 'a, R: Rules> {
    round: &'r Round<'a, R>,
    forecaster: Forecaster<'a, R>,
    expander: Expander,
    meter: Meter,
    /// From the root down to the present couple.
    path: Vec<Couple<'a>>,
    /// The round's count when this thread last checked its path.
    overtakings_seen: u32,
    /// Those that this thread has made.
    expansions: u32,
    most_expansions: u32,
    /// Its steps since it last made one, or settled a couple.
    idle_steps: u32,
    results: Results<'a>,
}

impl<'r, 'a, R: Rules> Prover<'r, 'a, R> {
    pub fn new(round: &'r Round<'a, R>, budget: &Budget) -> Self {
        Self {
            round,
            forecaster: Forecaster::new(round.rules, round.network, budget),
            expander: Expander::default(),
            meter: budget.meter(),
            path: Vec::new(),
            overtakings_seen: 0,
            expansions: 0,
            most_expansions: u32::MAX,
            idle_steps: 0,
            results: Results::default(),
        }
    }

    /// Searches until the root is settled or the round is over, and ends the round for all.
    pub fn run(&mut self, root: Couple<'a>) -> Result<(), Stop> {
        let result = self.visit(root, ProofNumbers::INFINITE);
        debug_assert!(self.path.is_empty());

        self.round.end();
        match result {
            Err(Halt::Stopped(stop)) => Err(stop),
            _ => Ok(()),
        }
    }

    /// What it has found since the last call.
    pub fn take_results(&mut self) -> Results<'a> {
        std::mem::take(&mut self.results)
    }

    /// Searches a couple until it is settled, reaches its thresholds or has taken about so many
    /// expansions. Gives how many it has taken.
    pub fn attempt(
        &mut self,
        couple: Couple<'a>,
        thresholds: ProofNumbers,
        most: u32,
    ) -> Result<u32, Halt> {
        let before = self.expansions;
        self.most_expansions = before.saturating_add(most);
        self.visit(couple, thresholds)?;
        Ok(self.expansions - before)
    }

    /// Runs [`Self::df_pn`] on the couple, and lets the other threads know that this one is there.
    fn visit(&mut self, couple: Couple<'a>, thresholds: ProofNumbers) -> Result<(), Halt> {
        let own_depth = self.path.len();
        self.path.push(couple);
        couple.node.visitors.fetch_add(1, Relaxed);

        let expansions_before = self.expansions;
        let result = with_stack(|| self.df_pn(couple, thresholds));
        self.count_work(couple, self.expansions - expansions_before);

        let has_company = couple.node.visitors.fetch_sub(1, Relaxed) > 1;
        self.path.pop();
        if couple.is_settled() {
            self.leave_settled(couple.node, has_company);
        }
        match result {
            Err(Halt::Overtaken { depth }) if depth == own_depth => Ok(()),
            other => other,
        }
    }

    /// Searches below the couple until it is settled, or one of its numbers reaches its threshold.
    /// What it finds is left in the node.
    fn df_pn(&mut self, couple: Couple<'a>, thresholds: ProofNumbers) -> Result<(), Halt> {
        let Some(expansion) = self.expansion_unless_settled(couple)? else { return Ok(()) };
        let mut options = self.options(couple, &expansion);

        while let Some(choice) = self.choose(couple, &mut options)? {
            self.idle_steps += 1;
            let is_due =
                choice.prospect.numbers.reach(thresholds) && self.idle_steps <= MOST_IDLE_STEPS;
            if is_due || self.expansions >= self.most_expansions {
                break;
            }
            let next = self.enter_step(couple, &expansion, choice.step())?;
            self.visit(next, choice.step_thresholds(thresholds))?;
        }
        Ok(())
    }

    /// Works out the couple's prospect or outcome afresh, without going below it.
    pub fn reconsider(&mut self, couple: Couple<'a>) -> Result<(), Halt> {
        if let Some(expansion) = self.expansion_unless_settled(couple)? {
            self.choose(couple, &mut self.options(couple, &expansion))?;
        }
        if couple.is_settled() {
            self.leave_settled(couple.node, false);
        }
        self.results.laboured.push(couple);
        Ok(())
    }

    pub fn options<'e>(&self, couple: Couple<'e>, expansion: &'e Expansion) -> OpenOptions<'e>
    where
        'a: 'e,
    {
        OpenOptions::new(self.round.table, couple, expansion)
    }

    /// The best option, or `None` if the options settle the couple. Its node is told either.
    #[inline]
    pub fn choose<'e>(
        &mut self,
        couple: Couple<'a>,
        options: &mut OpenOptions<'e>,
    ) -> Result<Option<Choice<'e>>, Halt> {
        self.check_for_halt()?;
        match options.select() {
            Selection::Open(choice) => {
                couple.node.set_prospect(couple.heap, choice.prospect);
                Ok(Some(choice))
            }
            Selection::Settled(outcome) => {
                self.settle(couple, outcome);
                Ok(None)
            }
        }
    }

    fn settle(&mut self, Couple { node, heap }: Couple<'a>, outcome: Outcome) {
        debug_assert!(
            node.outcome(heap).is_none_or(|known| known == outcome),
            "what is proved never changes"
        );
        self.idle_steps = 0;
        match outcome {
            Outcome::Won => node.exclude(1 << heap),
            Outcome::Lost => {
                node.set_nimber(heap);
                self.results.solved.push(node);
            }
        }
    }

    /// A couple that has been noted is noted again once it is settled, or the store has it open.
    #[inline]
    fn count_work(&mut self, couple: Couple<'a>, expansions: u32) {
        let before = couple.node.add_work(expansions);
        let notes_due = before.wrapping_add(expansions) / WORK_PER_NOTE;
        if notes_due > before / WORK_PER_NOTE || (notes_due > 0 && couple.is_settled()) {
            self.results.laboured.push(couple);
        }
    }

    /// Tells any company that it may be overtaken, and frees the expansion unless that company may
    /// still need it for another heap.
    #[inline]
    fn leave_settled(&self, node: &Node, has_company: bool) {
        if has_company {
            self.round.overtakings.fetch_add(1, Relaxed);
        }
        self.round.table.drop_expansion(node, |_| node.nimber().is_some() || !has_company);
    }

    /// The couple that a step leads to. Its node is made if it is missing, and a full table ends the
    /// round.
    pub fn enter_step(
        &self,
        from: Couple<'a>,
        expansion: &Expansion,
        Step { land, heap, .. }: Step,
    ) -> Result<Couple<'a>, Halt> {
        let Some(land) = land else { return Ok(Couple { heap, ..from }) };
        let table = self.round.table;
        let key = expansion.key(land);
        // Finding takes no lock, so it comes first.
        let id = table.find(land.hash, key).or_else(|| table.intern(land.hash, key));
        Ok(Couple { node: table.node(id.ok_or(Halt::RoundOver)?), heap })
    }

    fn check_for_halt(&mut self) -> Result<(), Halt> {
        self.meter.poll()?;
        if self.round.is_over() {
            return Err(Halt::RoundOver);
        }

        // The path is only worth a look if some thread has been overtaken since the last one.
        let overtakings = self.round.overtakings.load(Relaxed);
        if overtakings == self.overtakings_seen {
            return Ok(());
        }
        self.overtakings_seen = overtakings;
        match self.path.iter().position(|couple| couple.is_settled()) {
            Some(depth) => Err(Halt::Overtaken { depth }),
            None => Ok(()),
        }
    }

    /// The cached expansion, or else a new one. `None` if the couple is settled: already, or by
    /// what making the expansion has shown.
    pub fn expansion_unless_settled(
        &mut self,
        couple: Couple,
    ) -> Result<Option<Arc<Expansion>>, Halt> {
        // The lock is held throughout, so that no two threads expand the same land.
        let mut cached = lock(&couple.node.expansion);
        if couple.is_settled() {
            return Ok(None);
        }

        let expansion = match &mut *cached {
            Some(expansion) => expansion,
            None => {
                let Expanded::Open(expansion) = self.expand(couple)? else { return Ok(None) };
                self.round.table.count_expansion(&expansion);
                cached.insert(Arc::new(expansion))
            }
        };
        expansion.last_used.store(self.round.number, Relaxed);
        Ok(Some(Arc::clone(expansion)))
    }

    /// This is the unit of work: the meter counts it as one node, and the quota is checked first.
    #[inline]
    fn expand(&mut self, couple: Couple) -> Result<Expanded, Halt> {
        let Round { table, quota, .. } = *self.round;
        if table.expansion_bytes() > quota.expansion_bytes
            || self.expander.options_made > quota.options
        {
            return Err(Halt::RoundOver);
        }

        self.meter.tick()?;
        self.expansions += 1;
        self.idle_steps = 0;
        Ok(self.expander.expand(&mut self.forecaster, table, couple, &mut self.meter)?)
    }
}
