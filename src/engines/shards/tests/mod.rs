//! Shards and teams, and the [`Trial`] on which the engines test their own shared work.

mod shelves;
mod threads;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::*;
use crate::budget::{Budget, Limits, Stop, lock};
use crate::host::Member;
use shelves::Shelved;
use threads::{Threads, racing_budget};

/// A run whose clock races: no question stays at home, and checkpoints come thick and fast.
pub struct Trial {
    pub budget: Budget,
    pub cluster: Arc<Threads>,
    pub store: Arc<Shelved>,
}

impl Trial {
    /// With up to five unequal workers. Some or all are lost, each within so many calls of a link.
    pub fn random(services: &'static [Service], most_calls: usize, random: &mut Rng) -> Self {
        let member =
            |number: usize| Member { address: number.to_string(), threads: 1 + number % 3 };
        let workers: Vec<Member> = (0..random.usize(1..=5)).map(member).collect();
        let fuses = (0..random.usize(..=workers.len())).map(|_| random.usize(1..most_calls));

        let fuses = Arc::new(Mutex::new(fuses.collect()));
        let cluster = Arc::new(Threads { services, left: workers.into(), fuses });
        let store = Arc::new(Shelved::default());
        let budget = racing_budget(Limits {
            cluster: Some(cluster.clone()),
            shelves: Some(Arc::downgrade(&store) as _),
            ..Limits::default()
        });
        Self { budget, cluster, store }
    }

    pub fn nodes_of_workers(&self) -> u64 {
        self.budget.report().unwrap().workers.iter().map(|worker| worker.nodes).sum()
    }
}

fn neighbours(number: u64) -> [u64; 2] {
    [(number * number + 1) % 1009, 3 * number % 1009]
}

/// The layers of a breadth-first search from 1, on at least so many shards.
#[derive(Serialize, Deserialize)]
struct Walk(usize);

impl Work for Walk {
    const KIND: &'static str = "walk";

    type Answer = Vec<BTreeSet<u64>>;

    fn run(&self, team: &Team, _: &mut Checkpoints) -> Result<Self::Answer, Stop> {
        let mut shards: Shards<BTreeSet<u64>> = Shards::new(team, self.0);
        let mut layers = Vec::new();
        loop {
            let new = shards.round(true, |turn, meter| {
                meter.tick()?;
                let sent = turn.inbox.batches().flat_map(|batch| batch.as_chunks().0);
                let start = turn.outbox.is_own(1).then_some(1);
                let arrived = sent.copied().map(u64::from_le_bytes).chain(start);
                let new: Vec<u64> = arrived.filter(|&number| turn.state.insert(number)).collect();
                for neighbour in new.iter().copied().flat_map(neighbours) {
                    turn.outbox.post(neighbour, &neighbour.to_le_bytes());
                }
                Ok(new)
            })?;
            let layer = BTreeSet::from_iter(team.share(new.concat())?.concat());
            if layer.is_empty() {
                return Ok(layers);
            }
            layers.push(layer);
        }
    }
}

#[test]
fn shards_agree_with_one_table_on_any_team() {
    const SERVICES: &[Service] = &[service::<Walk>()];
    let mut seen = BTreeSet::from([1]);
    let mut layer = seen.clone();
    let mut plain = Vec::new();
    while !layer.is_empty() {
        plain.push(layer.clone());
        layer = layer.into_iter().flat_map(neighbours).filter(|&n| seen.insert(n)).collect();
    }

    let random = &mut Rng::with_seed(1);
    for count in [1, 2, 7, 64] {
        assert_eq!(carry_out(&Walk(count), &Budget::default()).unwrap(), plain);
        let trial = Trial::random(SERVICES, 100, random);
        assert_eq!(carry_out(&Walk(count), &trial.budget).unwrap(), plain);
    }
}

/// In try `n`, the members in the bits of `n` run out of memory: some before a round, some after.
#[derive(Serialize, Deserialize)]
struct Shortages;

impl Work for Shortages {
    const KIND: &'static str = "shortages";

    /// Each member's failed tries.
    type Answer = Vec<usize>;

    fn run(&self, team: &Team, _: &mut Checkpoints) -> Result<Self::Answer, Stop> {
        team.budget.check()?;
        let attempt = |short: usize| {
            for step in 0..3 {
                if short >> team.rank() & 1 == 1 && (short + team.rank()) % 3 == step {
                    return Err(team.budget.out_of_memory("the numbers"));
                }
                assert!(team.share((short, step))?.iter().all(|&own| own == (short, step)));
            }
            Ok(())
        };
        let tries = (0..1 << team.size()).map(|short| team.together(|| attempt(short)));
        team.share(tries.filter(|result| matches!(result, Err(Stop::Memory(_)))).count())
    }
}

#[test]
fn a_shortage_of_any_members_fails_all_at_the_same_round() {
    const SERVICES: &[Service] = &[service::<Shortages>()];
    let random = &mut Rng::with_seed(2);
    for _ in 0..8 {
        let trial = Trial::random(SERVICES, usize::MAX, random);
        let failures = carry_out(&Shortages, &trial.budget).unwrap();
        let size = lock(&trial.cluster.left).len();
        assert_eq!(failures, vec![(1 << size) - 1; size]);
    }
}
