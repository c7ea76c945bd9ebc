//! Home's loop: it takes in the news, brings the top tree up to date, and gives idle threads jobs.

use std::time::Duration;

use itertools::Itertools;

use super::ledger::{Bundle, Ledger};
use super::messages::{Job, Message, Seat};
use super::news::{Backlog, Fact, News};
use super::top_tree::Walk;
use crate::budget::{Budget, Stop};
use crate::engines::shards::{Lead, Nonsense, Trouble, try_at_home, with_workers};
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::search::journal::{Journal, Results};
use crate::engines::spots::search::node::{Couple, Outcome};
use crate::engines::spots::search::prover::{Halt, Prover, Round};
use crate::engines::spots::search::rounds::Searcher;
use crate::engines::spots::search::rules::{Rules, Told};
use crate::engines::spots::search::table::Table;
use crate::host::{Cluster, Mark};

/// What it takes to tell the workers of one node. Home tries for that much longer by itself.
const SECONDS_PER_NODE: f64 = 5e-7;

/// So many facts make one message, when the workers are told all that is known.
const FACTS_PER_MESSAGE: usize = 10_000;

/// A round ends after this time, and what has been solved is saved.
const ROUND_TIME: Duration = Duration::from_secs(1);

/// A walk of the top tree takes about as long for one idle thread as for many. So home waits until
/// one in so many of the jobs that are out has come back.
const WALKS_PER_TURNOVER: usize = 10;

/// What home keeps from one round to the next.
struct Home<'h, 'l> {
    lead: &'h mut Lead<'l>,
    /// The worker of each seat.
    workers: Vec<usize>,
    /// For each seat, what it is at work on.
    bundles: Vec<Option<Bundle>>,
    ledger: Ledger,
    /// The jobs that are done, with the work on each task, until the top tree has taken them in.
    done: Vec<(Bundle, Vec<u32>)>,
    backlog: Backlog,
    told: Told,
}

impl<R: Rules> Searcher<R> {
    /// Whether the couple is lost. `None` if no worker is left before it is settled.
    pub(in super::super) fn is_lost_with_workers(
        &mut self,
        key: &[u8],
        heap: Heap,
        cluster: &dyn Cluster,
        budget: &Budget,
    ) -> Result<Option<bool>, Stop> {
        let telling_time = SECONDS_PER_NODE * self.table.len() as f64;
        match try_at_home(budget, telling_time, |hurried| self.is_lost_here(key, heap, hurried))? {
            None => with_workers(cluster, budget, |lead| self.lead(key, heap, lead, budget)),
            settled => Ok(settled),
        }
    }

    fn lead(
        &mut self,
        key: &[u8],
        heap: Heap,
        lead: &mut Lead,
        budget: &Budget,
    ) -> Result<bool, Trouble> {
        lead.assign(R::KIND);
        let mut home = Home::new(lead);
        for facts in &self.table.nodes().flat_map(Fact::all_of).chunks(FACTS_PER_MESSAGE) {
            budget.check()?;
            home.tell(facts.collect(), &self.rules);
        }

        loop {
            let root = self.enter(key, budget)?;
            if let Some(outcome) = self.table.node(root).outcome(heap) {
                home.finish();
                return Ok(outcome == Outcome::Lost);
            }
            self.save_and_report(key, heap, budget)?;

            let (round, journal) = self.begin_round(u64::MAX, budget);
            let root = Couple { node: round.table.node(root), heap };
            home.run_round(&round, root, journal, budget)?;
        }
    }
}

impl<'h, 'l> Home<'h, 'l> {
    fn new(lead: &'h mut Lead<'l>) -> Self {
        let threads = lead.workers().iter().map(|worker| worker.threads).enumerate();
        let workers = threads.flat_map(|(worker, count)| std::iter::repeat_n(worker, count));
        let workers = workers.collect_vec();
        Self {
            lead,
            bundles: workers.iter().map(|_| None).collect(),
            ledger: Ledger::new(workers.len()),
            workers,
            done: Vec::new(),
            backlog: Backlog::default(),
            told: Told::default(),
        }
    }

    /// Goes on until the root is settled, the table needs room, or it is time to save.
    fn run_round<'a, R: Rules>(
        &mut self,
        round: &Round<'a, R>,
        root: Couple<'a>,
        journal: &mut Journal,
        budget: &Budget,
    ) -> Result<(), Trouble> {
        let Round { rules, table, .. } = *round;
        let prover = &mut Prover::new(round, budget);
        let end = budget.host().now() + ROUND_TIME;
        let mut own = Results::default();

        let mut result = Ok(());
        while result.is_ok() && self.backlog.enter(table, |fact| fact.record(rules, journal)) {
            let (bundles, walked) = match self.take_in_done(prover, table) {
                Ok(()) => self.walk(prover, root),
                Err(halt) => (Vec::new(), Err(halt)),
            };
            // Home solves lands too, and a job's keys may need new terms.
            let results = prover.take_results();
            self.tell(Fact::of_solved(&results).collect(), rules);
            own.append(results);
            self.hand_out(bundles);

            result = match walked {
                Err(Halt::Stopped(stop)) => Err(stop.into()),
                Ok(()) if !root.is_settled() => self.listen(rules),
                _ => break,
            };
            if budget.host().now() >= end {
                break;
            }
        }
        journal.add(rules, &own);
        result
    }

    /// Brings the couples above the jobs that are done up to date, from the bottom.
    fn take_in_done<'a, R: Rules>(
        &mut self,
        prover: &mut Prover<'_, 'a, R>,
        table: &'a Table,
    ) -> Result<(), Halt> {
        let mut above = Vec::new();
        for (bundle, work) in self.done.drain(..) {
            let add_work =
                |key: &[u8], expansions: u32| table.get(key).map(|node| node.add_work(expansions));
            for (task, &expansions) in bundle.tasks.iter().zip(&work) {
                add_work(&task.key, expansions);
            }
            for (key, _) in &bundle.above {
                add_work(key, work.iter().sum());
            }
            self.ledger.remove(&bundle);
            above.extend(bundle.above);
        }

        // Of a couple that is above several jobs, the last mention comes after all that it leads to.
        let top_first = above.iter().rev().unique().collect_vec();
        for (key, heap) in top_first.into_iter().rev() {
            if let Some(node) = table.get(key) {
                prover.reconsider(Couple { node, heap: *heap })?;
            }
        }
        Ok(())
    }

    fn walk<'a, R: Rules>(
        &mut self,
        prover: &mut Prover<'_, 'a, R>,
        root: Couple<'a>,
    ) -> (Vec<Bundle>, Result<(), Halt>) {
        let idle = self.bundles.iter().filter(|bundle| bundle.is_none()).count();
        if idle == 0 {
            return (Vec::new(), Ok(()));
        }
        Walk::new(prover, &mut self.ledger, idle).bundles(root)
    }

    fn hand_out(&mut self, bundles: Vec<Bundle>) {
        let most_expansions = self.ledger.most_expansions();
        let idle = self.bundles.iter_mut().enumerate().filter(|(_, held)| held.is_none());
        for ((seat, held), bundle) in idle.zip(bundles) {
            let job = Job { seat, tasks: bundle.tasks.clone(), most_expansions };
            self.lead.send(self.workers[seat], &Message::Job(job).letter());
            self.lead.budget.mark(Mark::Handed { seat });
            *held = Some(bundle);
        }
    }

    fn tell(&mut self, facts: Vec<Fact>, rules: &impl Rules) {
        let news = News::new(facts, rules, &mut self.told);
        if !news.is_empty() {
            self.lead.send_to_all(&Message::News(news).letter());
        }
    }

    /// Waits until enough jobs are done, and reads all else that has come.
    fn listen(&mut self, rules: &impl Rules) -> Result<(), Trouble> {
        debug_assert!(self.ledger.tasks_out() > 0, "an open root has a task");
        let awaited = self.bundles.iter().flatten().count().div_ceil(WALKS_PER_TURNOVER);
        loop {
            let waiting = if self.done.len() < awaited {
                Some(self.lead.receive()?)
            } else {
                self.lead.receive_waiting()?
            };
            let Some((worker, letter)) = waiting else { return Ok(()) };

            match Message::of(&letter)? {
                Message::News(news) => self.backlog.add(worker, news, rules),
                Message::Done { seat, work } => {
                    self.lead.budget.mark(Mark::Returned { seat });
                    let bundle = self.take_back(seat)?;
                    self.done.push((bundle, work));
                }
                Message::Job(_) | Message::Finish => return Err(Stop::io(Nonsense).into()),
            }
        }
    }

    fn take_back(&mut self, seat: Seat) -> Result<Bundle, Stop> {
        self.bundles.get_mut(seat).and_then(Option::take).ok_or_else(|| Stop::io(Nonsense))
    }

    /// Waits for each worker's last report. The answer is known, so no trouble matters any more.
    fn finish(self) {
        self.lead.send_to_all(&Message::Finish.letter());
        let mut awaited = self.lead.workers().len();
        while awaited > 0
            && let Ok((_, letter)) = self.lead.receive()
        {
            awaited -= usize::from(matches!(Message::of(&letter), Ok(Message::Finish)));
        }
    }
}
