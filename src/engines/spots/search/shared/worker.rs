//! A worker's loop: each thread takes in the news, does a job, and tells all what it has found.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use super::messages::{Job, Message, Task};
use super::news::{Backlog, Fact, News};
use crate::budget::{Budget, Stop, lock};
use crate::common::hash::short_hash;
use crate::engines::shards::{Assignment, Nonsense, Post, Service};
use crate::engines::spots::search::node::Couple;
use crate::engines::spots::search::numbers::ProofNumbers;
use crate::engines::spots::search::prover::{Halt, Prover, Round};
use crate::engines::spots::search::rounds::{LATER_ROUND_OPTIONS, Searcher};
use crate::engines::spots::search::rules::{Rules, Told};
use crate::host::Mark;

/// A thread that waits for a job looks this often whether the round is over.
const PATIENCE: Duration = Duration::from_millis(10);

/// What the threads share, from one round to the next.
struct Worker<'a> {
    post: &'a Post<'a>,
    inbox: Mutex<Inbox>,
    told: Mutex<Told>,
    budget: &'a Budget,
}

#[derive(Default)]
struct Inbox {
    backlog: Backlog,
    jobs: VecDeque<Job>,
    is_finished: bool,
}

/// What a worker needs to take part in the search of a game.
pub const fn service<R: Rules + Default>() -> Service {
    Service { kind: R::KIND, run: serve::<R> }
}

fn serve<R: Rules + Default>(post: &Post, _: Assignment, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let mut searcher = Searcher::new(R::default());
    let worker = Worker { post, inbox: Mutex::default(), told: Mutex::default(), budget };

    while !lock(&worker.inbox).is_finished {
        searcher.make_room(budget)?;
        let (round, _) = searcher.begin_round(LATER_ROUND_OPTIONS, budget);
        budget.on_threads(budget.threads(), || {
            let result = worker.work(&round);
            round.end();
            result
        })?;
    }
    // Home need not wait until the table has been freed.
    post.report(budget);
    post.send(post.home(), &Message::Finish.letter());
    Ok(Vec::new())
}

impl Worker<'_> {
    /// One thread's jobs, until the round is over.
    fn work<R: Rules>(&self, round: &Round<R>) -> Result<(), Stop> {
        let prover = &mut Prover::new(round, self.budget);
        while let Some(job) = self.next_job(round)? {
            self.budget.mark(Mark::Taken { seat: job.seat });
            self.do_job(&job, prover, round)?;
        }
        Ok(())
    }

    /// Waits for one, with all news in the table. `None` if the round is over first.
    fn next_job<R: Rules>(&self, round: &Round<R>) -> Result<Option<Job>, Stop> {
        let inbox = &mut *lock(&self.inbox);
        while !round.is_over() && !inbox.is_finished && inbox.backlog.enter(round.table, |_| ()) {
            let patience = if inbox.jobs.is_empty() { PATIENCE } else { Duration::ZERO };
            match self.post.receive(patience)? {
                Some((sender, letter)) => inbox.add(sender, Message::of(&letter)?, round.rules)?,
                None if inbox.jobs.is_empty() => {}
                None => return Ok(inbox.jobs.pop_front()),
            }
        }
        Ok(None)
    }

    /// What the end of the round leaves undone goes back to home, like all that is unfinished.
    fn do_job<'a, R: Rules>(
        &self,
        job: &Job,
        prover: &mut Prover<'_, 'a, R>,
        round: &Round<'a, R>,
    ) -> Result<(), Stop> {
        let mut work = Vec::new();
        let mut facts = Vec::new();
        let mut left = job.most_expansions;

        for task in &job.tasks {
            let node =
                round.table.intern(short_hash(&task.key), &task.key).map(|id| round.table.node(id));
            let attempt = node.ok_or(Halt::RoundOver).and_then(|node| {
                let couple = Couple { node, heap: task.heap };
                let result = do_task(couple, task, left, prover);
                facts.push(Fact::of(couple));
                result
            });
            match attempt {
                Ok(expansions) => {
                    work.push(expansions);
                    left = left.saturating_sub(expansions);
                }
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::RoundOver | Halt::Overtaken { .. }) => round.end(),
            }
            if left == 0 || round.is_over() {
                break;
            }
        }

        let results = prover.take_results();
        facts.extend(Fact::of_solved(&results).chain(results.unsolved().map(Fact::of)));
        self.budget.mark(Mark::Done { seat: job.seat });
        let told = &mut *lock(&self.told);
        self.post
            .send_to_all(&Message::News(News::new(facts, round.rules, told)).letter(), self.budget);
        self.post.send(self.post.home(), &Message::Done { seat: job.seat, work }.letter());
        Ok(())
    }
}

/// Gives the expansions that it has taken.
fn do_task<'a, R: Rules>(
    couple: Couple<'a>,
    task: &Task,
    most: u32,
    prover: &mut Prover<'_, 'a, R>,
) -> Result<u32, Halt> {
    let first = prover.attempt(couple, ProofNumbers::INFINITE, task.least_expansions.min(most))?;
    Ok(first + prover.attempt(couple, task.thresholds, most.saturating_sub(first))?)
}

impl Inbox {
    fn add(&mut self, sender: usize, message: Message, rules: &impl Rules) -> Result<(), Stop> {
        match message {
            Message::News(news) => self.backlog.add(sender, news, rules),
            Message::Job(mut job) => {
                for task in &mut job.tasks {
                    self.backlog.translate(sender, &mut task.key, rules);
                }
                self.jobs.push_back(job);
            }
            Message::Finish => self.is_finished = true,
            Message::Done { .. } => return Err(Stop::io(Nonsense)),
        }
        Ok(())
    }
}
