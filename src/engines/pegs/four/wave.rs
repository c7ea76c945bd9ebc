//! The waves of a search on four pegs, as a [`Flood`] of blocks.

use serde::{Deserialize, Serialize};

use super::block::{Block, PAIRS, SMALL_DISCS, WHOLE_BORDER};
use super::expansion::Expansion;
use super::instructions::Instructions;
use super::large_moves::LargeMoves;
use super::small_moves::SmallMoves;
use super::symmetry::Symmetry;
use super::table::{self, BlockTable};
use crate::budget::{Meter, Stop};
use crate::engines::pegs::Peg;
use crate::engines::pegs::flood::{self, BACKWARD, FORWARD, Flood, Flooded, Found, Side, Wave};
use crate::engines::pegs::rules::Routes;
use crate::engines::shards::{Checkpoints, Inbox, Team, Turn, Work};

/// Up to this depth the waves take turns. The meeting then lies at neither end of a long way, and
/// so splits it into two shorter ones.
const ALTERNATING_DEPTH: u64 = 8;

/// With so many, a search of all positions takes seconds.
const FEWEST_DISCS_OF_LARGE_SEARCH: usize = 17;

/// The least that a search of all positions keeps of each at a time.
const BYTES_PER_POSITION: f64 = 1.0 / 50.0;

#[derive(Clone, Serialize, Deserialize)]
pub enum Target {
    Position(Vec<Peg>),
    /// Any position in which peg 0 and one other are empty, so that a still larger disc could leave
    /// peg 0. It is the middle of the plan for a tower with that disc: the second half is the first
    /// backwards, with two pegs exchanged.
    ///
    /// Its wave begins one move short of all those positions, and they are its first layer.
    Cleared,
}

#[derive(Serialize, Deserialize)]
pub struct FourSearch {
    pub routes: Routes,
    pub start: Vec<Peg>,
    /// `None` to reach all that can be reached.
    pub target: Option<Target>,
    pub symmetry: Symmetry,
    /// Each machine picks its own.
    #[serde(skip, default = "Instructions::fastest")]
    pub instructions: Instructions,
}

struct Blocks<'a> {
    search: &'a FourSearch,
    /// For each side. The backward wave has every route reversed.
    moves: [(SmallMoves, LargeMoves); 2],
}

impl Work for FourSearch {
    const KIND: &'static str = "four pegs 1";

    type Answer = Flooded;

    fn is_large(&self) -> bool {
        self.reaches_all() && self.start.len() >= FEWEST_DISCS_OF_LARGE_SEARCH
    }

    fn run(&self, team: &Team, checkpoints: &mut Checkpoints) -> Result<Flooded, Stop> {
        debug_assert!(self.symmetry == Symmetry::None || self.routes.are_all());
        self.reserve(team)?;
        let moves = [self.routes.clone(), self.routes.reversed()].map(|routes| {
            (SmallMoves::new(&routes), LargeMoves::new(&routes, self.large_discs(), self.symmetry))
        });
        flood::run(&Blocks { search: self, moves }, team, checkpoints)
    }
}

impl FourSearch {
    fn large_discs(&self) -> usize {
        self.start.len() - SMALL_DISCS
    }

    fn reaches_all(&self) -> bool {
        self.target.is_none() && self.routes.join_all_positions()
    }

    /// A hopeless search need never start.
    fn reserve(&self, team: &Team) -> Result<(), Stop> {
        let discs = self.start.len();
        match self.target {
            None if self.reaches_all() => {
                let stands_for = if self.symmetry == Symmetry::None { 1.0 } else { 6.0 };
                let bytes = BYTES_PER_POSITION / stands_for * 4f64.powi(discs as i32);
                team.reserve(bytes, || format!("a search of all 4^{discs} positions"))
            }
            Some(Target::Cleared) => {
                // As an estimate, a block for each way to put the large discs on one pair.
                let bytes = size_of::<Block>() as f64 * 2f64.powi(self.large_discs() as i32);
                team.reserve(bytes, || "a search from every middle position".to_owned())
            }
            _ => Ok(()),
        }
    }
}

impl Blocks<'_> {
    fn begin_at(&self, position: &[Peg], side: Side, turn: Turn<BlockTable>) {
        let (key, index) = encode(position);
        let (_, large_moves) = &self.moves[side];
        if turn.outbox.is_own(large_moves.shard_key(key)) {
            let block = Block::only(index);
            large_moves.send(key, block.borders(), turn.outbox);
            turn.state.insert(key, block);
        }
    }

    /// The cleared positions have all discs on two of pegs 1 to 3, and so make up whole borders.
    /// Each shard posts some of those.
    fn post_cleared(&self, turn: Turn<BlockTable>, meter: &mut Meter) -> Result<(), Stop> {
        let (_, large_moves) = &self.moves[BACKWARD];
        // The three pairs without peg 0 are alike, so under symmetry one stands for them all.
        let pairs = (0..PAIRS.len()).filter(|&pair| !PAIRS[pair].contains(&0));
        let pair_count = if self.search.symmetry == Symmetry::None { 3 } else { 1 };

        for pair in pairs.take(pair_count) {
            for choice in turn.outbox.own_share(1 << large_moves.discs) {
                meter.poll()?;
                let key = key_on_pair(PAIRS[pair], choice, large_moves.discs);
                large_moves.post(key, pair, WHOLE_BORDER, turn.outbox);
            }
        }
        Ok(())
    }
}

impl Flood for Blocks<'_> {
    type Table = BlockTable;

    /// In each round every shard looks for messages from every other, so a small search gets few.
    fn shards(&self) -> usize {
        match self.search.large_discs() {
            0..8 => 1,
            8..10 => 8,
            _ => 64,
        }
    }

    fn positions(&self) -> Option<f64> {
        self.search.target.is_none().then(|| 4f64.powi(self.search.start.len() as i32))
    }

    /// After the first turns, the wave with the smaller frontier goes, since its next layer is
    /// likely to cost less.
    fn next_side(&self, [forward, backward]: &[Wave; 2]) -> Side {
        let is_backward = match self.search.target {
            None => false,
            Some(Target::Position(_)) if forward.depth.min(backward.depth) < ALTERNATING_DEPTH => {
                backward.depth < forward.depth
            }
            // The later layers from all cleared positions are costly, and need not be made at all:
            // a meeting in the first tells which of them is nearest.
            Some(Target::Cleared) if forward.depth == 0 => backward.depth == 0,
            Some(_) => backward.effort < forward.effort,
        };
        if is_backward { BACKWARD } else { FORWARD }
    }

    fn begin(&self, side: Side, turn: Turn<BlockTable>, meter: &mut Meter) -> Result<(), Stop> {
        match (side, &self.search.target) {
            (FORWARD, _) => self.begin_at(&self.search.start, side, turn),
            (_, Some(Target::Position(goal))) => self.begin_at(goal, side, turn),
            (_, Some(Target::Cleared)) => self.post_cleared(turn, meter)?,
            (_, None) => {}
        }
        Ok(())
    }

    fn receive(&self, table: &mut BlockTable, inbox: Inbox, meter: &mut Meter) -> Result<(), Stop> {
        table.receive(inbox, meter)
    }

    fn grow(
        &self,
        side: Side,
        _: u64,
        turn: Turn<BlockTable>,
        opposite: &BlockTable,
        meter: &mut Meter,
    ) -> Result<Found, Stop> {
        let (small_moves, large_moves) = &self.moves[side];
        let opposite = self.search.target.is_some().then_some(opposite);
        Expansion { small_moves, large_moves, opposite }.run(self.search.instructions, turn, meter)
    }

    fn save(
        &self,
        table: &BlockTable,
        keep: &mut dyn FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        table.save(keep)
    }

    fn key_of(&self, entry: &[u8]) -> u64 {
        let (_, large_moves) = &self.moves[FORWARD];
        large_moves.shard_key(table::key_of(entry))
    }

    fn load(&self, table: &mut BlockTable, entry: &[u8], _: &Meter) -> Result<(), Stop> {
        table.load(entry);
        Ok(())
    }
}

/// A position's key and index.
pub fn encode(position: &[Peg]) -> (u64, usize) {
    let number = |pegs: &[Peg]| pegs.iter().rev().fold(0, |high, &peg| high << 2 | u64::from(peg));
    let (small, large) = position.split_at(SMALL_DISCS);
    (number(large), number(small) as usize)
}

/// The key with all large discs on a pair. Bit `i` of `choice` picks the peg of the `i`th.
fn key_on_pair(pair: [usize; 2], choice: usize, large_discs: usize) -> u64 {
    (0..large_discs).map(|disc| (pair[choice >> disc & 1] as u64) << (2 * disc)).sum()
}
