//! Breadth-first search on shards, from one end or from both.
//!
//! A *layer* is the set of positions at one distance from where a *wave* began, and its newest layer
//! is its *frontier*. A wave grows by a layer in each round of the shards, which send each other the
//! positions that the frontier leads to. How positions are kept is up to a [`Flood`].
//!
//! With a target, a second wave comes back from there. One wave advances at a time, and its new
//! layer is compared with what the other has reached. The waves had nothing in common before, so no
//! way is shorter than the sum of their depths, and any common position lies on a shortest way. The
//! least of them is taken, so that the result does not depend on the number of shards.
//!
//! Waves keep no parents, so that position is all that is learnt about the way. For a *plan*, which
//! lists the moves, `pegs::searches` searches again on each side of it.

mod checkpoint;
mod rules;

use serde::{Deserialize, Serialize};

use crate::budget::{Meter, Stop};
use crate::engines::shards::{Checkpoints, Shards, Team, Turn};
pub use rules::{BACKWARD, FORWARD, Flood, Found, Side, Wave};

/// A member's part of a layer that takes no more effort than this is too small to share among its
/// threads.
const MOST_EFFORT_FOR_ONE_THREAD: u64 = 2000;

/// How a search stands, and at its end what it has found.
#[derive(Serialize, Deserialize)]
pub struct Flooded {
    pub waves: [Wave; 2],
    /// Those of the forward wave's layers.
    pub sizes: Vec<u64>,
    /// The position where it has ended. `None` if a wave has reached all that it can.
    pub common: Option<Vec<u8>>,
}

struct Search<'a, F: Flood> {
    flood: &'a F,
    team: &'a Team<'a>,
    shards: Shards<'a, [F::Table; 2]>,
    /// The wave that posted the messages which are waiting.
    last: Side,
}

/// Runs the search to its end. Every member of the team does.
pub fn run<F: Flood>(
    flood: &F,
    team: &Team,
    checkpoints: &mut Checkpoints,
) -> Result<Flooded, Stop> {
    let mut search =
        Search { flood, team, shards: Shards::new(team, flood.shards()), last: FORWARD };
    let mut standing = match checkpoints.resumed()? {
        Some(standing) => {
            checkpoint::load(flood, &mut search.shards, checkpoints)?;
            standing
        }
        None => search.begin()?,
    };
    let mut reached: u64 = standing.sizes.iter().sum();

    loop {
        let side = flood.next_side(&standing.waves);
        let wave = &mut standing.waves[side];
        let Found { positions, effort, common } = search.advance(side, *wave)?;
        *wave = Wave { depth: wave.depth + 1, effort };
        if positions == 0 || common.is_some() {
            return Ok(Flooded { common, ..standing });
        }

        if side == FORWARD {
            standing.sizes.push(positions);
            reached += positions;
        }
        if let Some(all) = flood.positions() {
            team.budget.set_fraction(reached as f64 / all);
        }
        if checkpoints.is_due()? {
            // No message may be on its way.
            search.round(FORWARD, true, |_, _, _| Ok(()))?;
            checkpoint::save(flood, &search.shards, &standing, checkpoints)?;
        }
    }
}

impl<F: Flood> Search<'_, F> {
    fn begin(&mut self) -> Result<Flooded, Stop> {
        let flood = self.flood;
        for side in [FORWARD, BACKWARD] {
            self.round(side, false, |turn, _, meter| flood.begin(side, turn, meter))?;
        }
        Ok(Flooded { waves: Default::default(), sizes: vec![1], common: None })
    }

    /// Adds the next layer to a wave.
    fn advance(&mut self, side: Side, wave: Wave) -> Result<Found, Stop> {
        let flood = self.flood;
        let is_large = wave.effort > MOST_EFFORT_FOR_ONE_THREAD * self.team.size() as u64;
        let parts = self.round(side, is_large, |turn, opposite, meter| {
            flood.grow(side, wave.depth + 1, turn, opposite, meter)
        })?;
        Ok(self.team.share(parts.into_iter().sum::<Found>())?.into_iter().sum())
    }

    /// Each shard takes in the waiting messages. Then `work` has a turn with one wave's table, and
    /// sees the other's. Both waves divide the keys in the same way, so that is all that it needs.
    fn round<T: Send>(
        &mut self,
        side: Side,
        is_large: bool,
        work: impl Fn(Turn<F::Table>, &F::Table, &mut Meter) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let flood = self.flood;
        let last = std::mem::replace(&mut self.last, side);
        self.shards.round(is_large, |Turn { state, inbox, outbox }, meter| {
            flood.receive(&mut state[last], inbox, meter)?;
            let [state, opposite] = state.get_disjoint_mut([side, 1 - side]).expect("they differ");
            work(Turn { state, inbox, outbox }, opposite, meter)
        })
    }
}
