//! Discs, where they may go, and on what they may lie.

use itertools::iproduct;
use serde::{Deserialize, Serialize};

use super::errors::Clash;
use super::{Hop, Peg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Disc {
    pub size: u64,
    /// An index into the rules' colours.
    pub colour: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stacking {
    #[default]
    Size,
    Colour,
    Magnetic,
    Free,
}

/// For each two pegs, whether a disc may go from the first to the second.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Routes(Vec<Vec<bool>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub names: Vec<String>,
    /// In order, with the empty name first. Magnetic discs have "n" and "s".
    pub colours: Vec<String>,
    pub routes: Routes,
    pub stacking: Stacking,
    pub capacity: Option<Vec<usize>>,
}

/// A to Z, then AA, AB and so on.
pub fn peg_name(index: usize) -> String {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    (index / 26).checked_sub(1).map(letter).into_iter().chain([letter(index)]).collect()
}

impl Routes {
    pub fn new(pegs: usize, allows: impl Fn(usize, usize) -> bool) -> Self {
        Self(
            (0..pegs)
                .map(|from| (0..pegs).map(|to| from != to && allows(from, to)).collect())
                .collect(),
        )
    }

    pub fn pegs(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn allows(&self, from: Peg, to: Peg) -> bool {
        self.0[usize::from(from)][usize::from(to)]
    }

    pub fn hops(&self) -> impl Iterator<Item = Hop> {
        let pegs = 0..self.pegs() as Peg;
        iproduct!(pegs.clone(), pegs).filter(|&(from, to)| self.allows(from, to)).map(Hop::from)
    }

    pub fn are_all(&self) -> bool {
        self.hops().count() == self.pegs() * (self.pegs() - 1)
    }

    /// The peg that is joined both ways to all others, if there are no further routes.
    pub fn star_centre(&self) -> Option<Peg> {
        let pegs = 0..self.pegs() as Peg;
        let is_centre = |&centre: &Peg| {
            let mut pairs = iproduct!(pegs.clone(), pegs.clone()).filter(|(from, to)| from != to);
            pairs.all(|(from, to)| self.allows(from, to) == (from == centre || to == centre))
        };
        pegs.clone().find(is_centre)
    }

    pub fn reversed(&self) -> Self {
        Self::new(self.pegs(), |from, to| self.0[to][from])
    }

    /// The pegs that a lone disc can get to.
    pub fn reach(&self, start: Peg) -> Vec<Peg> {
        let mut reached = vec![start];
        let mut is_reached = vec![false; self.pegs()];
        is_reached[usize::from(start)] = true;

        let mut done = 0;
        while let Some(&from) = reached.get(done) {
            let mut is_new = |to: Peg| !std::mem::replace(&mut is_reached[usize::from(to)], true);
            reached
                .extend((0..self.pegs() as Peg).filter(|&to| self.allows(from, to) && is_new(to)));
            done += 1;
        }
        reached
    }

    /// By induction on the largest disc, connected routes on three pegs or more lead from any
    /// position to any other.
    pub fn join_all_positions(&self) -> bool {
        self.pegs() > 2
            && [self, &self.reversed()].iter().all(|routes| routes.reach(0).len() == self.pegs())
    }
}

impl Rules {
    pub fn label(&self, disc: Disc) -> String {
        format!("{}{}", disc.size, self.colours[usize::from(disc.colour)])
    }

    pub fn name(&self, peg: Peg) -> &str {
        &self.names[usize::from(peg)]
    }

    pub fn room(&self, peg: Peg) -> usize {
        self.capacity.as_ref().map_or(usize::MAX, |capacity| capacity[usize::from(peg)])
    }

    /// The disc as it is after a move.
    pub fn moved(&self, disc: Disc) -> Disc {
        if self.stacking == Stacking::Magnetic {
            Disc { colour: 3 - disc.colour, ..disc }
        } else {
            disc
        }
    }

    /// Why the disc may not lie on the other.
    pub fn clash(&self, disc: Disc, below: Disc) -> Option<Clash> {
        match self.stacking {
            Stacking::Free => None,
            _ if below.size < disc.size => Some(Clash::Smaller),
            Stacking::Colour if disc.colour == below.colour && disc.colour != 0 => {
                Some(Clash::SameColour)
            }
            Stacking::Magnetic if disc.colour != below.colour => Some(Clash::Repelled),
            _ => None,
        }
    }
}
