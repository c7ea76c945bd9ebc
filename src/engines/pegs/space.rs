//! Any puzzle of pegs as a space for the generic search.
//!
//! A state has each stack, bottom first and closed by a 0, with a byte for each kind of disc. So
//! equal discs are interchangeable. A move is legal just if the position after it is, so it can be
//! taken back along the reversed route.

use std::cmp::Ordering;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::errors::SearchError;
use super::{Disc, Hop, Peg, Pegs, Routes, Stacks};
use crate::budget::{Meter, Stop};
use crate::engines::search::{Space, Successors};

#[derive(Clone, Serialize, Deserialize)]
pub struct PegSpace {
    /// The disc for each byte from 1 on.
    kinds: Vec<Disc>,
    /// For each byte, what a move makes of it, and on which bytes that may lie.
    landings: Vec<(u8, Vec<bool>)>,
    hops: Vec<Hop>,
    rooms: Vec<usize>,
    pub start: Vec<u8>,
    pub goal: Vec<u8>,
}

pub fn stacks(state: &[u8]) -> impl Iterator<Item = &[u8]> {
    state[..state.len() - 1].split(|&byte| byte == 0)
}

/// The move between two states.
pub fn hop(before: &[u8], after: &[u8]) -> Hop {
    let peg_that_gets = |change: Ordering| {
        let mut pairs = stacks(after).zip(stacks(before));
        let peg = pairs.position(|(new, old)| new.len().cmp(&old.len()) == change);
        peg.expect("a move takes a disc from one peg to another") as Peg
    };
    [peg_that_gets(Ordering::Less), peg_that_gets(Ordering::Greater)]
}

impl PegSpace {
    pub fn new(pegs: &Pegs, meter: &Meter) -> Result<Self, Stop> {
        let rules = &pegs.rules;
        let kinds = pegs
            .stacks
            .iter()
            .flatten()
            .flat_map(|&disc| [disc, rules.moved(disc)])
            .sorted()
            .dedup()
            .collect_vec();
        if kinds.len() > usize::from(u8::MAX) {
            return Err(Stop::limit(SearchError::TooManyKinds));
        }

        // The successors of a state are made in one step, which cannot be stopped.
        let count = rules.names.len();
        let discs = pegs.discs();
        let most_moves = rules.routes.hops().count().min(discs * count);
        let bytes = most_moves as f64 * (discs + count) as f64;
        meter.budget().reserve(bytes, || format!("a search with {discs} discs on {count} pegs"))?;

        let byte = |disc: Disc| kinds.partition_point(|&kind| kind <= disc) as u8;
        let landing = |&disc: &Disc| {
            let fits = kinds.iter().map(|&below| rules.clash(rules.moved(disc), below).is_none());
            (byte(rules.moved(disc)), [true].into_iter().chain(fits).collect())
        };
        let encode = |stacks: &Stacks| {
            stacks
                .iter()
                .flat_map(|stack| stack.iter().map(|&disc| byte(disc)).chain([0]))
                .collect()
        };
        Ok(Self {
            landings: [(0, Vec::new())].into_iter().chain(kinds.iter().map(landing)).collect(),
            hops: rules.routes.hops().collect(),
            rooms: (0..rules.names.len()).map(|peg| rules.room(peg as Peg)).collect(),
            start: encode(&pegs.stacks),
            goal: encode(&pegs.goal),
            kinds,
        })
    }

    /// This space, and the one in which moves are taken back.
    pub fn both_ways(&self, routes: &Routes) -> [Self; 2] {
        [self.clone(), Self { hops: routes.reversed().hops().collect(), ..self.clone() }]
    }

    /// How many different discs there can be.
    pub fn kinds(&self) -> usize {
        self.kinds.len()
    }

    pub fn decode(&self, state: &[u8]) -> Stacks {
        stacks(state)
            .map(|stack| stack.iter().map(|&byte| self.kinds[usize::from(byte) - 1]).collect())
            .collect()
    }

    /// Adds to `next`.
    #[inline]
    pub fn successors(&self, state: &[u8], next: &mut Successors) {
        // Each peg's closing 0, its top disc or else 0, and whether it has room.
        let mut pegs = SmallVec::<[(usize, u8, bool); 8]>::new();
        let mut first = 0;
        for (stack, &room) in stacks(state).zip(&self.rooms) {
            pegs.push((
                first + stack.len(),
                stack.last().copied().unwrap_or(0),
                stack.len() < room,
            ));
            first += stack.len() + 1;
        }
        next.keeps_repeats = true;
        for hop in &self.hops {
            let [(from, disc, _), (to, below, has_room)] = hop.map(|peg| pegs[usize::from(peg)]);
            let (landing, fits) = &self.landings[usize::from(disc)];
            if disc != 0 && has_room && fits[usize::from(below)] {
                next.states.write(|bytes| {
                    let base = bytes.len();
                    bytes.extend_from_slice(state);
                    let moved = &mut bytes[base..];
                    if from < to {
                        moved[from - 1..to - 1].copy_from_slice(&state[from..to]);
                        moved[to - 1] = *landing;
                    } else {
                        moved[to + 1..from].copy_from_slice(&state[to..from - 1]);
                        moved[to] = *landing;
                    }
                });
            }
        }
    }
}

impl Space for PegSpace {
    type Error = Stop;

    fn expand(&mut self, state: &[u8], next: &mut Successors) -> Result<(), Stop> {
        self.successors(state, next);
        Ok(())
    }

    fn is_goal(&mut self, state: &[u8]) -> Result<bool, Stop> {
        Ok(state == self.goal)
    }
}
