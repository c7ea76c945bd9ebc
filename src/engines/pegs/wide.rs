//! Breadth-first search on shards under any rules, with a string of bytes for each position.
//!
//! It gives distances and the sizes of layers, and no plan. So it need not keep all that it has
//! reached: where every move can be taken back, a frontier leads only to its own layer, the one
//! before and the next (Korf, Zhang, Thayer and Hohwald's frontier search).

use serde::{Deserialize, Serialize};

use super::clearing::{self, LowerBound};
use super::flood::{self, BACKWARD, FORWARD, Flood, Flooded, Found, Side, Wave};
use super::space::{PegSpace, stacks};
use super::{Pegs, frame_stewart};
use crate::budget::{Meter, Stop};
use crate::common::hash::spread;
use crate::engines::search::{StringSet, Successors};
use crate::engines::shards::{Checkpoints, Inbox, Outbox, Team, Turn, Work, carry_out};

/// With fewer, layers are many and thin, and the plain search is quicker.
pub const FEWEST_PEGS: usize = 4;

/// A state's shard does not depend on so many of the smallest kinds of disc, if at least as many
/// others as [`FEWEST_SPREADING_KINDS`] are left. They make most moves, which then need no message.
const MOST_LOCAL_KINDS: usize = 4;
const FEWEST_SPREADING_KINDS: usize = 6;

#[derive(Serialize, Deserialize)]
pub struct WideSearch {
    /// For each side.
    spaces: [PegSpace; 2],
    is_reversible: bool,
    /// The bytes from 1 to this one have no say in a state's shard.
    local_kinds: u8,
    aim: Aim,
}

#[derive(Serialize, Deserialize)]
enum Aim {
    /// To reach all that can be reached, which may be known to be so many positions.
    Layers(Option<f64>),
    Goal,
    /// A [cleared](clearing) position that is nearer than so many moves.
    Clearing {
        moves: u64,
        bound: LowerBound,
    },
}

/// One shard's part of a wave.
#[derive(Default)]
pub struct Layers {
    /// The layer before the frontier, and all earlier ones if some move cannot be taken back.
    older: StringSet,
    frontier: StringSet,
    next: StringSet,
}

/// The same while the frontier is being read.
struct Next<'a> {
    known: [&'a StringSet; 2],
    next: &'a mut StringSet,
}

#[derive(Default)]
struct Scratch {
    successors: Successors,
    folded: Vec<u8>,
}

/// How many positions lie at each distance. There may be known to be so many in `all`.
pub fn layers(pegs: &Pegs, all: Option<f64>, meter: &Meter) -> Result<Vec<u64>, Stop> {
    let search = WideSearch::new(pegs, meter, |_| Aim::Layers(all))?;
    Ok(carry_out(&search, meter.budget())?.sizes)
}

/// `None` if there is no way. The start must not be the goal.
pub fn distance(pegs: &Pegs, meter: &Meter) -> Result<Option<u64>, Stop> {
    let search = WideSearch::new(pegs, meter, |_| Aim::Goal)?;
    let Flooded { waves: [forward, backward], common, .. } = carry_out(&search, meter.budget())?;
    Ok(common.map(|_| forward.depth + backward.depth))
}

/// The fewest moves that clear a tower from peg 0, with all routes open. Frame and Stewart's plan
/// has a way, so only a shorter one is looked for.
pub fn clearing_distance(tower: &Pegs, meter: &Meter) -> Result<u64, Stop> {
    let known = frame_stewart(tower.discs() + 1, tower.stacks.len()) / 2u8;
    let moves = u64::try_from(known).unwrap_or(u64::MAX);
    let aim = |space: &PegSpace| Aim::Clearing { moves, bound: LowerBound::new(space) };

    let Flooded { waves, common, .. } =
        carry_out(&WideSearch::new(tower, meter, aim)?, meter.budget())?;
    Ok(common.map_or(moves, |_| waves[FORWARD].depth))
}

impl WideSearch {
    fn new(pegs: &Pegs, meter: &Meter, aim: impl FnOnce(&PegSpace) -> Aim) -> Result<Self, Stop> {
        let routes = &pegs.rules.routes;
        let space = PegSpace::new(pegs, meter)?;
        let is_reversible = *routes == routes.reversed();
        let local_kinds =
            space.kinds().saturating_sub(FEWEST_SPREADING_KINDS).min(MOST_LOCAL_KINDS) as u8;
        Ok(Self { spaces: space.both_ways(routes), is_reversible, local_kinds, aim: aim(&space) })
    }

    fn start(&self) -> &[u8] {
        &self.spaces[FORWARD].start
    }

    #[inline]
    fn shard_key(&self, state: &[u8]) -> u64 {
        let add = |key: u64, &byte: &u8| {
            let is_local = byte.wrapping_sub(1) < self.local_kinds;
            if is_local { key } else { key.wrapping_add(1).rotate_left(9) ^ u64::from(byte) }
        };
        let key = spread(state.iter().fold(0, add));
        key ^ key >> 32
    }

    /// Passes the positions that one move leads to on to their shards, one of which is this one.
    fn expand(
        &self,
        side: Side,
        state: &[u8],
        scratch: &mut Scratch,
        next: &mut Next,
        outbox: &mut Outbox,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let Scratch { successors, folded } = scratch;
        successors.states.clear();
        self.spaces[side].successors(state, successors);

        for mut state in successors.states.iter() {
            if let Aim::Clearing { .. } = self.aim {
                folded.clear();
                clearing::fold(state, folded);
                state = folded;
            }
            let key = self.shard_key(state);
            if outbox.is_own(key) {
                next.add(state, meter)?;
            } else {
                outbox.post(key, state);
            }
        }
        Ok(())
    }
}

impl Work for WideSearch {
    const KIND: &'static str = "pegs 1";

    type Answer = Flooded;

    fn run(&self, team: &Team, checkpoints: &mut Checkpoints) -> Result<Flooded, Stop> {
        // If every position will be reached, a hopeless search need never start.
        if let Aim::Layers(Some(positions)) = self.aim {
            let pegs = stacks(self.start()).count();
            let discs = self.start().len() - pegs;
            let bytes_per_position = if self.is_reversible { 4.0 } else { 24.0 };
            let what = || format!("a search of all {pegs}^{discs} positions");
            team.reserve(bytes_per_position * positions, what)?;
        }
        flood::run(self, team, checkpoints)
    }
}

impl Flood for WideSearch {
    type Table = Layers;

    /// Enough to keep a shard's sets in the processor's cache.
    fn shards(&self) -> usize {
        if self.local_kinds == 0 && self.start().len() < 12 { 1 } else { 128 }
    }

    fn positions(&self) -> Option<f64> {
        if let Aim::Layers(all) = self.aim { all } else { None }
    }

    fn next_side(&self, [forward, backward]: &[Wave; 2]) -> Side {
        let is_backward = matches!(self.aim, Aim::Goal) && backward.effort < forward.effort;
        if is_backward { BACKWARD } else { FORWARD }
    }

    fn begin(&self, side: Side, turn: Turn<Layers>, meter: &mut Meter) -> Result<(), Stop> {
        let state = match (side, &self.aim) {
            (FORWARD, _) => self.start(),
            (_, Aim::Goal) => &self.spaces[side].goal,
            _ => return Ok(()),
        };
        if turn.outbox.is_own(self.shard_key(state)) {
            let Layers { older, frontier, next } = turn.state;
            frontier.insert(state, meter)?;
            let next = &mut Next { known: [frontier, older], next };
            self.expand(side, state, &mut Scratch::default(), next, turn.outbox, meter)?;
        }
        Ok(())
    }

    fn receive(&self, layers: &mut Layers, inbox: Inbox, meter: &mut Meter) -> Result<(), Stop> {
        let mut next = Next { known: [&layers.frontier, &layers.older], next: &mut layers.next };
        for state in inbox.batches().flat_map(|batch| batch.chunks_exact(self.start().len())) {
            meter.poll()?;
            next.add(state, meter)?;
        }
        Ok(())
    }

    fn grow(
        &self,
        side: Side,
        depth: u64,
        Turn { state: Layers { older, frontier, next }, outbox, .. }: Turn<Layers>,
        opposite: &Layers,
        meter: &mut Meter,
    ) -> Result<Found, Stop> {
        let last = std::mem::replace(frontier, std::mem::take(next));
        if self.is_reversible {
            *older = last;
        } else {
            for state in last.strings.iter() {
                older.insert(state, meter)?;
            }
        }

        let size = frontier.strings.len() as u64;
        let mut found = Found { positions: size, effort: size, common: None };
        let next = &mut Next { known: [frontier, older], next };
        let scratch = &mut Scratch::default();

        for state in frontier.strings.iter() {
            let (is_end, is_hopeless) = match &self.aim {
                Aim::Layers(_) => (false, false),
                Aim::Goal => (opposite.frontier.find(state).is_some(), false),
                Aim::Clearing { moves, bound } => {
                    let least = depth + u64::from(bound.moves_left(state));
                    (clearing::is_cleared(state), least >= *moves)
                }
            };
            if is_end {
                found.meet_at(state.to_vec());
            } else if !is_hopeless {
                meter.tick()?;
                self.expand(side, state, scratch, next, outbox, meter)?;
            }
        }
        Ok(found)
    }

    /// An entry is a byte for the set, and a state in it.
    fn save(
        &self,
        Layers { older, frontier, next }: &Layers,
        keep: &mut dyn FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for (tag, set) in (0..).zip([older, frontier, next]) {
            let mut entry = vec![tag];
            for state in set.strings.iter() {
                entry.truncate(1);
                entry.extend_from_slice(state);
                keep(&entry)?;
            }
        }
        Ok(())
    }

    fn key_of(&self, entry: &[u8]) -> u64 {
        self.shard_key(&entry[1..])
    }

    fn load(&self, layers: &mut Layers, entry: &[u8], meter: &Meter) -> Result<(), Stop> {
        let Layers { older, frontier, next } = layers;
        [older, frontier, next][usize::from(entry[0])].insert(&entry[1..], meter).map(drop)
    }
}

impl Next<'_> {
    #[inline]
    fn add(&mut self, state: &[u8], meter: &Meter) -> Result<(), Stop> {
        if self.known.iter().all(|layer| layer.find(state).is_none()) {
            self.next.insert(state, meter)?;
        }
        Ok(())
    }
}
